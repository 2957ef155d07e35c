//===- ConstantFold.cpp - Our operations on constants ---------------------===//

#include "IR/ConstantFold.h"
#include "Host/HostTarget.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include <cmath>

using namespace llvm;
using namespace nvptx_ext;

APFloat nvptx_ext::foldRemainder(APFloat X, APFloat Y, FPRoundingMode Rounding,
                                 bool FlushSubnormals) {
  auto Flush = [&](APFloat &Value) {
    if (FlushSubnormals && Value.isDenormal())
      Value = APFloat::getZero(Value.getSemantics(), Value.isNegative());
  };
  Flush(X);
  Flush(Y);

  if (Rounding == FPRoundingMode::ROUND_RN)
    X.remainder(Y);
  else
    X.mod(Y);

  if (Rounding == FPRoundingMode::ROUND_RP)
    Y.changeSign();
  if (Rounding == FPRoundingMode::ROUND_RP ||
      Rounding == FPRoundingMode::ROUND_RM) {
    if (X.isZero())
      X.copySign(Y);
    else if (X.isNegative() != Y.isNegative())
      X.add(Y, APFloat::rmNearestTiesToEven);
  }
  Flush(X);
  return X;
}

static RoundingMode toAPFloatRounding(FPRoundingMode Rounding) {
  switch (Rounding) {
  case FPRoundingMode::ROUND_RZ:
    return APFloat::rmTowardZero;
  case FPRoundingMode::ROUND_RP:
    return APFloat::rmTowardPositive;
  case FPRoundingMode::ROUND_RM:
    return APFloat::rmTowardNegative;
  case FPRoundingMode::ROUND_RNA:
    return APFloat::rmNearestTiesToAway;
  case FPRoundingMode::NONE:
  case FPRoundingMode::ROUND_RN:
    break;
  }
  return APFloat::rmNearestTiesToEven;
}

/// tf32 lies in the high bits of its storage, and fp6 in the low ones.
static unsigned getPadding(FormatID Format) {
  return Format == TF32 ? getFormatInfo(Float).getFractionBits() -
                              getFormatInfo(TF32).getFractionBits()
                        : 0;
}

static constexpr int UE8M0Bias = 127;

/// APFloat has no way to convert to a format without sign and zero.
static APInt toUE8M0(const APFloat &Value, const Operation &Op) {
  constexpr int NaN = 0xFF;
  if (Value.isNaN() || Value.isZero())
    return APInt(8, Value.isNaN() ? NaN : 0);
  int Exponent = std::min(ilogb(Value), NaN);
  bool RoundsUp = Op.Rounding == FPRoundingMode::ROUND_RP;
  if (RoundsUp && Value.getExactLog2Abs() == INT_MIN)
    ++Exponent;
  bool StaysFinite = Op.saturates() || (!RoundsUp && Value.isFinite());
  return APInt(8, std::clamp(Exponent + UE8M0Bias, 0, NaN - StaysFinite));
}

static APInt toS2F6(APFloat Value) {
  Value = scalbn(Value, 6, APFloat::rmTowardZero);
  // This saturates, but would make 0 of a NaN.
  APSInt Code(8, /*isUnsigned=*/false);
  bool IsExact = false;
  Value.convertToInteger(Code, APFloat::rmNearestTiesToEven, &IsExact);
  return Value.isNaN() ? APInt::getSignedMaxValue(8) : APInt(Code);
}

/// As a double, which holds every value of every format.
static APFloat decode(FormatID Format, const APInt &Bits) {
  if (Format == UE8M0)
    return Bits.isAllOnes()
               ? APFloat::getNaN(APFloat::IEEEdouble())
               : APFloat(std::ldexp(1.0, int(Bits.getZExtValue()) - UE8M0Bias));
  if (Format == S2F6)
    return APFloat(static_cast<double>(Bits.getSExtValue()) / 64);
  const fltSemantics &From = getFormatInfo(Format).getSemantics();
  APFloat Value(
      From, Bits.extractBits(APFloat::getSizeInBits(From), getPadding(Format)));
  bool LosesInfo = false;
  Value.convert(APFloat::IEEEdouble(), APFloat::rmTowardZero, &LosesInfo);
  return Value;
}

std::optional<APInt> nvptx_ext::foldConversion(const Operation &Op,
                                               const APInt &Bits) {
  APFloat Value = decode(Op.Source, Bits);
  if (Op.Relu && Value.isNegative() && !Value.isNaN())
    Value = APFloat::getZero(APFloat::IEEEdouble());
  if (Op.Result == UE8M0)
    return toUE8M0(Value, Op);
  if (Op.Result == S2F6)
    return toS2F6(Value);

  const FormatInfo &Result = getFormatInfo(Op.Result);
  const fltSemantics &To = Result.getSemantics();
  bool LosesInfo = false;
  // All ones but the sign: a NaN, or else the largest value.
  if (Value.isNaN()) {
    if (Result.getStorageBits() > 16 || Op.Source == Op.Result)
      return std::nullopt;
    return APInt::getLowBitsSet(Result.getStorageBits(),
                                APFloat::getSizeInBits(To) - 1);
  }
  APFloat Largest = APFloat::getLargest(To, Value.isNegative());
  Largest.convert(APFloat::IEEEdouble(), APFloat::rmTowardZero, &LosesInfo);
  if (Op.saturates() && abs(Value) > abs(Largest))
    Value = Largest;
  Value.convert(To, toAPFloatRounding(Op.Rounding), &LosesInfo);
  return Value.bitcastToAPInt().zext(Result.getStorageBits())
         << getPadding(Op.Result);
}

static std::optional<APInt> getElementBits(const Value *V, unsigned Index) {
  const auto *C = dyn_cast<Constant>(V);
  if (C && C->getType()->isVectorTy())
    C = C->getAggregateElement(Index);
  if (const auto *Number = dyn_cast_or_null<ConstantFP>(C))
    return Number->getValueAPF().bitcastToAPInt();
  if (const auto *Code = dyn_cast_or_null<ConstantInt>(C))
    return Code->getValue();
  return std::nullopt;
}

static std::optional<APInt> foldElement(const Operation &Op,
                                        const Instruction &I, unsigned Index) {
  std::optional<APInt> X = getElementBits(I.getOperand(0), Index);
  if (!X || Op.Family == Conversion)
    return X ? foldConversion(Op, *X) : std::nullopt;
  std::optional<APInt> Y = getElementBits(I.getOperand(1), Index);
  // Random bits are never a constant but in a test.
  if (!Y || Op.Family == Stochastic)
    return std::nullopt;
  if (Op.Family == Scaled) {
    APFloat Value = decode(Op.Source, *X), Scale = decode(UE8M0, *Y);
    Value = Op.Result == S2F6 ? Value / Scale : Value * Scale;
    return foldConversion(Op.between(Double, Op.Result),
                          Value.bitcastToAPInt());
  }
  const fltSemantics &Semantics = getFormatInfo(Op.Source).getSemantics();
  bool Flush = Op.Source == Float && flushesF32Subnormals(*I.getFunction());
  return foldRemainder({Semantics, *X}, {Semantics, *Y}, Op.Rounding, Flush)
      .bitcastToAPInt();
}

Constant *nvptx_ext::foldOperation(const Operation &Op, const Instruction &I) {
  auto *Vector = dyn_cast<FixedVectorType>(I.getType());
  SmallVector<Constant *> Results;
  for (unsigned Index : seq(Vector ? Vector->getNumElements() : 1)) {
    std::optional<APInt> Bits = foldElement(Op, I, Index);
    if (!Bits)
      return nullptr;
    Results.push_back(ConstantExpr::getBitCast(
        ConstantInt::get(I.getContext(), *Bits), I.getType()->getScalarType()));
  }
  return Vector ? ConstantVector::get(Results) : Results[0];
}
