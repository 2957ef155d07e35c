//===- EmulateScaled.cpp - Scales, and the fixed-point format s2f6 --------===//

#include "Convert/Converter.h"

using namespace llvm;
using namespace nvptx_ext;

Elements Converter::convertScaled(const Operation &Op, const Elements &In,
                                  Value *ScaleOperand) {
  Elements Scales = Elements::fromValue(B, UE8M0, ScaleOperand);
  if (std::optional<ConversionPlan> Plan = findNativePlan(Op, Target))
    return runStep(Plan->front(), In, [&](unsigned First, unsigned Lanes) {
      return Scales.extract(B, First, Lanes);
    });

  // The product with a power of two is computed in float, and so rounds only
  // once. The least product of a widening, 2^-143, is exact in float. A product
  // that overflows float, or a quotient that underflows it, does so in the
  // result's format too.
  //
  // To divide, negate the exponent. The code of a NaN, 0xFF, maps to itself.
  if (dividesByScale(Op))
    Scales = map(Scales, UE8M0, [&](Value *Code) {
      return B.CreateAnd(
          B.CreateSub(B.getInt32(2 * getFormatInfo(UE8M0).Bias), Code), 0xFF);
    });
  Elements Products = widen(In, Float), Factors = widen(Scales, Float);
  for (auto [X, Factor] : zip(Products.Words, Factors.Words))
    X = F32.fma(X, Factor, F32.number(-0.0));
  return convert(Op.between(Float, Op.Result), Products);
}

/// The last bit of a float near this number is worth 1/64, as that of an s2f6
/// is. So adding a small value to it leaves the s2f6 code in the low byte.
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

/// Converts to float.
Elements Converter::fromS2F6(const Elements &In, bool Relu) {
  Elements Out{Float, In.Count};
  for (unsigned I : seq(In.Count)) {
    // With the sign bit flipped, the byte is an unsigned code for x + 2.
    Value *Unsigned = B.CreateXor(In.Words[I / 4], 0x80808080);
    Value *Sum = F32.permute(Unsigned, F32.number(S2F6Anchor), 0x7650 + I % 4);
    Value *X = F32.fma(Sum, F32.number(1), F32.number(-S2F6Anchor - 2));
    Out.Words.push_back(Relu ? F32.max(X, F32.number(0)) : X);
  }
  return Out;
}
