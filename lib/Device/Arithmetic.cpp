//===- Arithmetic.cpp - Arithmetic on halves and bfloats ------------------===//

#include "Halves.h"

/// A float has so many more bits that rounding twice gives the same sum or
/// product as rounding once.
EMULATION U16 onFloats2(U16 A, U16 B) {
  return narrow(compute<float>(STEM ".rn.f32", widen(A), widen(B)));
}

EMULATION U16 fmaOnFloats(U16 A, U16 B, U16 C) {
  float X = widen(A), Y = widen(B), Z = widen(C);
  return narrowOnce(compute<float>("fma.rm.f32", X, Y, Z),
                    compute<float>("fma.rp.f32", X, Y, Z));
}

EMULATION U16 changeSignOnFloat(U16 A) {
  return narrowExactly(compute<float>(STEM ".f32", widen(A)));
}

/// Ampere has an fma of bfloats, but no add, sub or mul.
template <typename T> static T computeByFMA(T A, T B) {
  constexpr T One = T(0x3F803F80), MinusOne = T(0xBF80BF80),
              MinusZero = T(0x80008000);
  if (has("add"))
    return compute<T>("fma.rn" LAST_TYPE, A, One, B);
  if (has("sub"))
    return compute<T>("fma.rn" LAST_TYPE, B, MinusOne, A);
  return compute<T>("fma.rn" LAST_TYPE, A, B, MinusZero);
}
EMULATION U16 byFMA16(U16 A, U16 B) { return computeByFMA(A, B); }
EMULATION U32 byFMA32(U32 A, U32 B) { return computeByFMA(A, B); }

template <typename T> static T rectifyFMA(T A, T B, T C) {
  return compute<T>("max.NaN" LAST_TYPE,
                    compute<T>("fma" MODIFIERS LAST_TYPE, A, B, C), T(0));
}
EMULATION U16 fmaWithRelu16(U16 A, U16 B, U16 C) { return rectifyFMA(A, B, C); }
EMULATION U32 fmaWithRelu32(U32 A, U32 B, U32 C) { return rectifyFMA(A, B, C); }

/// ex2 or tanh. The instruction on floats is precise enough that its error and
/// one rounding stay within what the ISA allows for 16 bits.
EMULATION U16 approximateOnFloat(U16 A) {
  float X = widen(A);
  return narrow(has("ex2") ? compute<float>("ex2.approx.ftz.f32", X)
                           : compute<float>("tanh.approx.f32", X));
}

/// tanh(x) = 1 - 2 / (e^2x + 1). That is off by about 2^-21, which is too much
/// for a tiny x, whose tanh is x itself. At 2^-7, both ways have a relative
/// error of at most 2^-14. The ISA allows 2^-11.
EMULATION float approximateTanh(float X) {
  constexpr float TwiceLog2E = 2.88539008F;
  float Size = compute<float>("abs.f32", X);
  float Power = compute<float>("ex2.approx.ftz.f32",
                               compute<float>("mul.rn.f32", Size, TwiceLog2E));
  float Share = compute<float>("rcp.approx.ftz.f32",
                               compute<float>("add.rn.f32", Power, 1.0F));
  float Result = compute<float>("fma.rn.f32", Share, -2.0F, 1.0F);
  return compute<bool>("setp.lt.f32", Size, 0x1p-7F)
             ? X
             : toFloat(toBits(Result) | (toBits(X) & 0x80000000));
}
/// tanh.approx.f32 alone would be too coarse for a half.
EMULATION U16 approximateHalfTanh(U16 A) {
  return narrow(approximateTanh(widen(A)));
}

//===--- Mixed precision --------------------------------------------------===//

/// Without a rounding, ptxas might fuse the sum with a product.
EMULATION float addMixed(U16 A, float B) {
  if (has("rn") || has("rz") || has("rm") || has("rp"))
    return compute<float>(STEM MODIFIERS ".f32", widen(A), B);
  return compute<float>(STEM ".rn" MODIFIERS ".f32", widen(A), B);
}

EMULATION float fmaMixed(U16 A, U16 B, float C) {
  return compute<float>("fma" MODIFIERS ".f32", widen(A), widen(B), C);
}

using TwoFloats = List<float, 2>;

EMULATION TwoFloats addMixedPairs(U32 A, TwoFloats B) {
  return {addMixed(unpack(A)[0], B[0]), addMixed(unpack(A)[1], B[1])};
}

EMULATION TwoFloats fmaMixedPairs(U32 A, TwoFloats B, TwoFloats C) {
  return {
      compute<float>("fma" MODIFIERS ".f32", widen(unpack(A)[0]), B[0], C[0]),
      compute<float>("fma" MODIFIERS ".f32", widen(unpack(A)[1]), B[1], C[1])};
}

/// Rounding toward zero twice is the same as doing so once.
static float truncatedResult(float A, float B) {
  if (!has("ftz"))
    return compute<float>(STEM ".rz.f32", A, B);
  // A result below 2^-14 would be a subnormal half.
  float X = compute<float>(STEM ".rz.ftz.f32", A, B);
  return compute<bool>("setp.lt.f32", compute<float>("abs.f32", X), 0x1p-14F)
             ? toFloat(toBits(X) & 0x80000000)
             : X;
}
EMULATION U32 truncateToPair(TwoFloats A, TwoFloats B) {
  return compute<U32>("cvt.rz" FIRST_TYPE ".f32", truncatedResult(A[1], B[1]),
                      truncatedResult(A[0], B[0]));
}

/// The second factor is rounded to the type of the first, and then the product
/// is.
EMULATION U32 multiplyUnlikePairs(U32 A, U32 B) {
  auto Widen = [](U16 X) {
    return resultIs("f16x2") ? compute<float>("cvt.f32.bf16", X)
                             : compute<float>("cvt.f32.f16", X);
  };
  U32 Rounded = compute<U32>("cvt.rn" FIRST_TYPE ".f32", Widen(unpack(B)[1]),
                             Widen(unpack(B)[0]));
  return compute<U32>("mul.rn" FIRST_TYPE, A, Rounded);
}
