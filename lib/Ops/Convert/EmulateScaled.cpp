//===- EmulateScaled.cpp - Conversions with a scale -----------------------===//
//
// Identity: a product with a power of two is exact, unless it overflows or is
// subnormal.
//
// Method: widen, multiply, and convert the product. A scale that all elements
// share is decoded once.
//
// Bound: a product in the result's format is the one rounding. In float, the
// least product of a widening, 2^-143, is exact. A product that overflows, or a
// quotient that is subnormal, is out of the range of the result's format too.
//
// Special cases: a scale of 0xFF is a NaN, and so is each product with it.
//
//===----------------------------------------------------------------------===//

#include "Ops/Convert/Converter.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether the two factors of splitScale reach far enough for \p Op, and their
/// products round no result twice.
static bool canScaleInHalves(const Operation &Op) {
  const FormatInfo &From = getFormatInfo(Op.Source);
  const FormatInfo &To = getFormatInfo(Op.Result);
  const FormatInfo &Halves = getFormatInfo(Half);
  bool OverflowsAll =
      From.LeastExponent + 2 * Halves.MaxExponent > To.MaxExponent;
  return OverflowsAll &&
         (Op.Result == Half || To.LeastExponent - 1 > 1 - Halves.Bias);
}

/// The format in which to multiply \p Count elements.
static FormatID chooseWorkingFormat(const Operation &Op, unsigned Count,
                                    bool IsShared, const PTXTarget &Target) {
  bool Narrows = dividesByScale(Op);
  FormatID Wide = Narrows ? Op.Source : Op.Result;
  if (Wide == BFloat && Target.has(BFloatFMA) &&
      isMiniFloat(Narrows ? Op.Result : Op.Source))
    return BFloat;
  // splitScale only pays if many elements share its work.
  bool Clamps = Narrows || Op.Relu || Op.saturates();
  if (Wide == Half && IsShared && Count >= 8 && canScaleInHalves(Op) &&
      (Clamps ? WordMath::hasModernMinMax(Target) : Target.has(FastHalfFMA)))
    return Half;
  return Float;
}

/// Two words of halves whose product is the scale \p Code, or else as near to
/// it as they reach. The first is 1 until the second is at the end of its
/// range, so only the second product can round a result that is not zero.
std::array<Value *, 2> Converter::splitScale(Value *Code) {
  const FormatInfo &Halves = getFormatInfo(Half);
  auto Clamp = [&](Value *Exponent, int Least) {
    Exponent = B.CreateBinaryIntrinsic(
        Intrinsic::smax, Exponent, B.getInt32(static_cast<uint32_t>(Least)));
    return B.CreateBinaryIntrinsic(Intrinsic::smin, Exponent,
                                   B.getInt32(Halves.MaxExponent));
  };
  Value *Exponent = B.CreateSub(Code, B.getInt32(getFormatInfo(UE8M0).Bias));
  Value *Second = Clamp(Exponent, Halves.LeastExponent);
  Value *First = Clamp(B.CreateSub(Exponent, Second), 1 - Halves.Bias);

  First = B.CreateMul(B.CreateAdd(First, B.getInt32(Halves.Bias)),
                      getMath(Half).bits(1U << Halves.FractionBits));
  if (!Facts.NoNaN)
    First = B.CreateSelect(B.CreateICmpEQ(Code, B.getInt32(0xFF)),
                           getMath(Half).bits(0x7FFF), First);
  // The second may be subnormal, so it is built as a float.
  Second = B.CreateShl(B.CreateAdd(Second, B.getInt32(F32.getBias())),
                       F32.getFractionBits());
  return {First, convert({Conversion, Float, Half, FPRoundingMode::ROUND_RN},
                         Elements{Float, 2, {Second, Second}})
                     .Words[0]};
}

Elements Converter::flushSubnormals(Elements In) {
  WordMath W = getMath(In.Format);
  for (Value *&X : In.Words)
    X = W.flush(X);
  return In;
}

/// \p Scales has one element, or as many as \p In. Only floats can be rounded
/// \p TowardZero.
Elements Converter::multiply(Elements In, const Elements &Scales,
                             bool TowardZero) {
  WordMath W = getMath(In.Format);
  if (In.Format == Half) {
    auto [First, Second] = splitScale(B.CreateAnd(Scales.Words[0], 0xFF));
    for (Value *&X : In.Words)
      X = W.mul(W.mul(X, First), Second);
    return In;
  }
  bool IsShared = Scales.Count == 1;
  Elements Factors =
      widen(IsShared && In.Format == BFloat
                ? Scattered::fromElements(Scales).shuffle({0, 0}).gather(B)
                : Scales,
            In.Format);
  for (auto [I, X] : enumerate(In.Words)) {
    Value *Factor = Factors.Words[IsShared ? 0 : I];
    X = TowardZero ? W.mulTowardZero(X, Factor) : W.mul(X, Factor);
  }
  return In;
}

Elements Converter::convertScaled(const Operation &Op, const Scattered &In,
                                  Elements Scales) {
  bool IsShared = Scales.Count == 1;
  if (std::optional<ConversionPlan> Plan = findNativePlan(Op, Target)) {
    unsigned NumScales = Op.Family == ScaledFTZ ? 1 : 2;
    if (Scales.Count < NumScales)
      Scales = Scattered::fromElements(Scales).shuffle({0, 0}).gather(B);
    auto Run = [&](const Elements &Packed) {
      return runStep(Plan->front(), Packed, [&](unsigned First) {
        return B.CreateZExt(Scales.extract(B, IsShared ? 0 : First, NumScales),
                            B.getInt16Ty());
      });
    };
    return IsShared ? applyInBestOrder(In, Run) : Run(In.gather(B));
  }

  // To divide, negate the exponent: 254 - code is ~(code + 1) in each byte. The
  // code of a NaN, 0xFF, maps to itself.
  bool Narrows = dividesByScale(Op);
  if (Narrows)
    for (Value *&Codes : Scales.Words)
      Codes = B.CreateXor(
          B.CreateAdd(B.CreateAnd(Codes, 0x7F7F7F7F), B.getInt32(0x01010101)),
          B.CreateOr(B.CreateNot(Codes), 0x7F7F7F7F));

  FormatID Working = chooseWorkingFormat(Op, In.getCount(), IsShared, Target);
  Elements Wide = Op.Family == ScaledFTZ
                      ? widen(flushSubnormals(In.gather(B)), Working)
                      : widen(In, Working);
  // Toward zero, a finite quotient must stay finite: only Inf gives ue5m3's
  // NaN.
  Elements Products =
      multiply(Wide, Scales,
               Op.Result == UE5M3 && Op.Rounding == FPRoundingMode::ROUND_RZ);
  return Working == Op.Result
             ? clamp(Op, Products)
             : convert(Op.between(Working, Op.Result), Products);
}
