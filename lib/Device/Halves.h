//===- Halves.h - Between floats and numbers of 16 bits ---------*- C++ -*-===//
//
// These work on halves or on bfloats, whichever the statement has.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_HALVES_H
#define NVPTX_EXT_DEVICE_HALVES_H

#include "PTX.h"

inline U32 toBits(float X) { return __builtin_bit_cast(U32, X); }
inline float toFloat(U32 Bits) { return __builtin_bit_cast(float, Bits); }

/// A mov with braces costs nothing, where shifts and masks might.
inline List<U16, 2> unpack(U32 Word) {
  return compute<List<U16, 2>>("mov.b32", Word);
}
inline U32 pack(U16 Low, U16 High) {
  return compute<U32>("mov.b32", List<U16, 2>{Low, High});
}

inline bool isBFloat() { return has("bf16") || has("bf16x2"); }

/// Applies .ftz to a half.
inline U16 flushHalf(U16 X) {
  return has("ftz") && (X & 0x7C00) == 0 ? X & 0x8000 : X;
}

inline float widen(U16 X) {
  return isBFloat() ? toFloat(pack(0, X))
                    : compute<float>("cvt.f32.f16", flushHalf(X));
}

/// Rounds to nearest, and applies .sat and .ftz.
inline U16 narrow(float X) {
  if (isBFloat())
    return compute<U16>("cvt.rn.bf16.f32", X);
  return flushHalf(compute<U16>(
      "cvt.rn.f16.f32", has("sat") ? compute<float>("cvt.sat.f32.f32", X) : X));
}

/// For a number that needs no rounding. Toward zero is the cheapest to emulate.
inline U16 narrowExactly(float X) {
  return isBFloat() ? compute<U16>("cvt.rz.bf16.f32", X)
                    : compute<U16>("cvt.rz.f16.f32", X);
}

/// Takes a result that was rounded down, and the same one rounded up. Choosing
/// the odd one of them prevents double rounding.
inline U16 narrowOnce(float Down, float Up) {
  return narrow(toBits(Down) & 1 ? Down : Up);
}

#endif // NVPTX_EXT_DEVICE_HALVES_H
