//===- MinMax.cpp - min and max of floating-point numbers -----------------===//

#include "Halves.h"

EMULATION float minMaxOfThree(float A, float B, float C) {
  auto Prepare = [](float X) {
    return has("abs") ? compute<float>("abs.f32", X) : X;
  };
  float OfTwo = compute<float>(STEM MODIFIERS ".f32", Prepare(A), Prepare(B));
  return compute<float>(STEM MODIFIERS ".f32", OfTwo, Prepare(C));
}

EMULATION float minMaxWithNaN(float A, float B) {
  float OfNumbers = compute<float>(STEM MODIFIERS ".f32", A, B);
  return compute<bool>("setp.nan.f32", A, B) ? toFloat(0x7FFFFFFF) : OfNumbers;
}

EMULATION U16 minMaxOnFloats(U16 A, U16 B) {
  return narrowExactly(
      compute<float>(STEM MODIFIERS ".f32", widen(A), widen(B)));
}

/// Flushing keeps the order of numbers, so it may come last. Adding -0 changes
/// nothing but a subnormal.
EMULATION U16 minMaxAndFlush(U16 A, U16 B) {
  return compute<U16>("add.rn.ftz.f16",
                      compute<U16>(STEM MODIFIERS ".f16", A, B), U16(0x8000));
}

/// A NaN gets no sign. Adding the mantissa mask sets the sign bit only for a
/// NaN.
template <typename T> static T chooseWithXorSign(T A, T B) {
  T Signs = T(has("f32") ? 0x80000000 : 0x80008000);
  T Mantissas = T(has("f32")   ? 0x007FFFFF
                  : isBFloat() ? 0x007F007F
                               : 0x03FF03FF);
  T Size = compute<T>(STEM MODIFIERS LAST_TYPE, T(A & ~Signs), T(B & ~Signs));
  return Size | ((A ^ B) & ~(Size + Mantissas) & Signs);
}
EMULATION U16 xorSign16(U16 A, U16 B) { return chooseWithXorSign(A, B); }
EMULATION U32 xorSign32(U32 A, U32 B) { return chooseWithXorSign(A, B); }
