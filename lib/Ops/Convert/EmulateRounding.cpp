//===- EmulateRounding.cpp - Roundings that no cvt has --------------------===//
//
// Identity: rounding x in one mode equals rounding a nearby x' in another.
//
// Method: compute that x' as a float or a double, and convert it with the
// rounding that PTX has. So the last step is native wherever it can be.
//
// Bound: the result is that of one correct rounding.
//
// Special cases: Inf and NaN reach the last step as Inf and NaN.
//
//===----------------------------------------------------------------------===//

#include "Ops/Convert/Converter.h"

using namespace llvm;
using namespace nvptx_ext;

/// The last bit of a tie is zero, since the result's format is much narrower.
/// Setting that bit moves a tie away from zero, and no other value across one.
static Value *breakTieAway(IRBuilderBase &B, Value *X, FormatID Format) {
  Value *Infinity = B.getInt(
      APFloat::getInf(getFormatInfo(Format).getSemantics()).bitcastToAPInt());
  Value *IsFinite = B.CreateICmpNE(B.CreateAnd(X, Infinity), Infinity);
  return B.CreateOr(X, B.CreateZExt(IsFinite, X->getType()));
}

/// Makes \p X a value of the mini float that \p Op gives, or an overflow.
static Value *roundDirected(IRBuilderBase &B, const WordMath &W, Value *X,
                            const Operation &Op) {
  const FormatInfo &To = getFormatInfo(Op.Result);
  Value *Infinity = W.number(INFINITY);
  if (!Op.saturates()) {
    // A finite value that rounds toward zero cannot overflow.
    Value *Clamped = X;
    if (Op.Rounding != FPRoundingMode::ROUND_RP)
      Clamped = W.min(Clamped, W.number(To.getLargest()));
    if (Op.Rounding != FPRoundingMode::ROUND_RM)
      Clamped = W.max(Clamped, W.number(-To.getLargest()));
    X = B.CreateSelect(W.compare(CmpInst::FCMP_OLT, W.abs(X), Infinity),
                       Clamped, X);
  }
  // Add and subtract a power of two whose ulp is the result's ulp at X.
  Value *Sign = B.CreateAnd(X, W.number(-0.0));
  Value *Binade =
      W.max(B.CreateAnd(X, Infinity), W.number(std::ldexp(1, 1 - To.Bias)));
  Binade =
      B.CreateOr(W.min(Binade, W.number(std::ldexp(1, To.MaxExponent))), Sign);
  double Factor = std::ldexp(1, W.getFractionBits() - To.FractionBits);
  Value *Sum = W.fma(Binade, W.number(Factor), X, Op.Rounding);
  // A difference of zero has lost its sign.
  return B.CreateOr(W.fma(Binade, W.number(-Factor), Sum), Sign);
}

/// ue8m0 ignores the sign, so its downward rounding is that toward zero. Its
/// ties are at 1.5 times a power of two. They round up in both nearest modes,
/// since each significand is 1, which is odd.
static Value *prepareForUE8M0(const WordMath &W, Value *X,
                              FPRoundingMode Rounding) {
  constexpr double JustOverFourThirds = 0x1.555556p0;
  return Rounding == FPRoundingMode::ROUND_RM
             ? X
             : W.mul(X, W.number(JustOverFourThirds));
}

Elements Converter::emulateRounding(const Operation &Op, const Elements &In) {
  if (Op.Source == Double && getFormatInfo(Op.Result).IRType.isInteger())
    return fromDouble(Op, In);
  Elements Wide = Op.Source == Double ? In : widen(In, Float);
  for (Value *&X : Wide.Words) {
    if (Op.Result == UE8M0)
      X = prepareForUE8M0(F32, X, Op.Rounding);
    else if (Op.Rounding == FPRoundingMode::ROUND_RNA)
      X = breakTieAway(B, X, Wide.Format);
    else if (isMiniFloat(Op.Result))
      X = roundDirected(B, F32, X, Op);
  }
  return convert(
      Op.between(Wide.Format, Op.Result).withRounding(getFinalRounding(Op)),
      Wide);
}
