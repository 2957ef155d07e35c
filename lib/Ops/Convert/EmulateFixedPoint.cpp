//===- EmulateFixedPoint.cpp - To and from s2f6 ---------------------------===//

#include "Ops/Convert/Converter.h"
#include <cmath>

using namespace llvm;
using namespace nvptx_ext;

/// A float whose last bit is worth that of an s2f6. Adding a small value to it
/// leaves the s2f6 code of that value in the low byte.
static double getS2F6Anchor() {
  return std::ldexp(1.5, getFormatInfo(Float).FractionBits +
                             getFormatInfo(S2F6).LeastExponent);
}

static double getLowestS2F6() {
  return -std::ldexp(1, getFormatInfo(S2F6).MaxExponent);
}

Elements Converter::toS2F6(const Operation &Op, const Elements &In) {
  double Largest =
      -getLowestS2F6() - std::ldexp(1, getFormatInfo(S2F6).LeastExponent);
  Elements Sums = map(In, Float, [&](Value *X) {
    X = F32.max(F32.min(X, F32.number(Largest)),
                F32.number(Op.Relu ? 0 : getLowestS2F6()));
    Value *One = F32.number(1), *Anchor = F32.number(getS2F6Anchor());
    if (Op.Rounding == FPRoundingMode::ROUND_RN)
      return F32.fma(X, One, Anchor);
    // The sum is always positive, so a negative value must round upward.
    return B.CreateSelect(B.CreateIsNeg(X),
                          F32.fma(X, One, Anchor, FPRoundingMode::ROUND_RP),
                          F32.fma(X, One, Anchor, FPRoundingMode::ROUND_RZ));
  });
  return takeBytes(Sums, /*Byte=*/0, S2F6);
}

/// Converts to float.
Elements Converter::fromS2F6(const Elements &In, bool Relu) {
  Elements Out{Float, In.Count};
  for (unsigned I : seq(In.Count)) {
    // With the sign bit flipped, the byte is an unsigned code for the distance
    // from the lowest value.
    Value *Unsigned = B.CreateXor(In.Words[I / 4], 0x80808080);
    Value *Sum =
        F32.permute(Unsigned, F32.number(getS2F6Anchor()), 0x7650 + I % 4);
    Value *X = F32.fma(Sum, F32.number(1),
                       F32.number(getLowestS2F6() - getS2F6Anchor()));
    Out.Words.push_back(Relu ? F32.max(X, F32.number(0)) : X);
  }
  return Out;
}
