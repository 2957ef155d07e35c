//===- EmulateScaled.cpp - Scales, and the fixed-point format s2f6 --------===//

#include "Convert/Converter.h"

using namespace llvm;
using namespace nvptx_ext;

/// The product is exact in float wherever it matters. The least is 2^-143; and
/// what a quotient loses to underflow, or either to overflow, the result would.
Elements Converter::convertScaled(const Operation &Op, const Elements &In,
                                  Elements Scales) {
  // The code of the reciprocal. That of a NaN stays what it is.
  if (Op.Result == S2F6)
    Scales = map(Scales, UE8M0, [&](Value *Code) {
      return B.CreateAnd(B.CreateSub(B.getInt32(254), Code), 0xFF);
    });
  Elements Products = widen(In, Float), Factors = widen(Scales, Float);
  for (auto [X, Factor] : zip(Products.Words, Factors.Words))
    X = F32.fma(X, Factor, F32.number(-0.0));
  return convert(Op.between(Float, Op.Result), Products);
}

/// In a float of this size, the last bit is worth that of an s2f6.
static constexpr double S2F6Anchor = 0x1.8p17;

Elements Converter::toS2F6(const Operation &Op, const Elements &In) {
  Elements Sums = map(In, Float, [&](Value *X) {
    X = F32.max(F32.min(X, F32.number(127 / 64.0)),
                F32.number(Op.Relu ? 0 : -2));
    return F32.fma(X, F32.number(1), F32.number(S2F6Anchor));
  });
  Elements Out{S2F6, In.Count};
  for (unsigned I = 0; I < In.Count; I += 4)
    Out.Words.push_back(
        gatherBytes(ArrayRef(Sums.Words).drop_front(I).take_front(4),
                    /*LaneBits=*/32, /*Byte=*/0));
  return Out;
}

/// To float.
Elements Converter::fromS2F6(const Elements &In, bool Relu) {
  Elements Out{Float, In.Count};
  for (unsigned I : seq(In.Count)) {
    // Without its sign, the code is that of the number plus 2.
    Value *Unsigned = B.CreateXor(In.Words[I / 4], 0x80808080);
    Value *Sum = F32.permute(Unsigned, F32.number(S2F6Anchor), 0x7650 + I % 4);
    Value *X = F32.fma(Sum, F32.number(1), F32.number(-S2F6Anchor - 2));
    Out.Words.push_back(Relu ? F32.max(X, F32.number(0)) : X);
  }
  return Out;
}
