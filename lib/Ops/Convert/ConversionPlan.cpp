//===- ConversionPlan.cpp - A conversion as a chain of forms --------------===//

#include "Ops/Convert/ConversionPlan.h"

using namespace llvm;
using namespace nvptx_ext;

FPRoundingMode nvptx_ext::getFinalRounding(const Operation &Op) {
  if (Op.Rounding == FPRoundingMode::NONE)
    return Op.Rounding;
  if (Op.Result == UE8M0 && Op.Rounding != FPRoundingMode::ROUND_RP)
    return FPRoundingMode::ROUND_RZ;
  if (Op.Result == UE5M3 && Op.Rounding == FPRoundingMode::ROUND_RM)
    return FPRoundingMode::ROUND_RZ;
  bool LacksTiesAway =
      Op.Rounding == FPRoundingMode::ROUND_RNA &&
      (Op.Result == UE5M3 || getFormatInfo(Op.Result).IRType.isFloatingPoint());
  return LacksTiesAway || isMiniFloat(Op.Result) ? FPRoundingMode::ROUND_RN
                                                 : Op.Rounding;
}

bool nvptx_ext::keepsNaNPayload(const Operation &Op) {
  return Op.Source == Double &&
         getFormatInfo(Op.Result).IRType.isFloatingPoint();
}

bool nvptx_ext::dividesByScale(const Operation &Op) {
  return getFormatInfo(Op.Result).getStorageBits() <
         getFormatInfo(Op.Source).getStorageBits();
}

/// PTX spells some exact forms with .rn and some with no rounding.
static ConversionStep findStep(Operation Op) {
  if (isExact(Op.Source, Op.Result)) {
    Operation Unrounded = Op;
    Unrounded.Rounding = FPRoundingMode::NONE;
    if (const Form *F = findForm(Unrounded))
      return {Unrounded, F};
  }
  Operation Packed = Op;
  Packed.IsPacked = true;
  return {Op, findForm(Op), findForm(Packed)};
}

Operation nvptx_ext::withFlagsOfPTX(Operation Op) {
  if (Op.Family != Conversion || !isExact(Op.Source, Op.Result))
    return Op;
  Op.Rounding = FPRoundingMode::ROUND_RN;
  // PTX demands .satfinite here. It changes nothing: a source that fits a mini
  // float exactly has no infinity.
  return isMiniFloat(Op.Result) ? Op.withSaturation() : Op;
}

SmallVector<ConversionPlan, 3> nvptx_ext::getPlans(const Operation &Op) {
  Operation Rest = withFlagsOfPTX(Op);
  bool IsExact = isExact(Op.Source, Op.Result);
  SmallVector<ConversionPlan, 3> Plans;
  ConversionPlan Widenings;
  auto AddPlan = [&](const ConversionStep &Last) {
    Plans.emplace_back(Widenings).push_back(Last);
  };
  while (true) {
    // Between tf32 and float, an exact conversion needs no instruction.
    bool IsBitMove = IsExact && !Rest.Relu &&
                     Rest.Saturation == SaturationMode::NONE &&
                     ((Rest.Source == TF32 && Rest.Result == Float) ||
                      (Rest.Source == Float && Rest.Result == TF32));
    if (IsBitMove)
      AddPlan({Rest});
    else if (ConversionStep Step = findStep(Rest); Step.getLeastForm())
      AddPlan(Step);
    // A scale or random bits belong to one form, so only a plain conversion
    // can start with a widening.
    const FormatInfo &From = getFormatInfo(Rest.Source);
    FormatID Wider = From.WidensTo;
    if (Wider == Rest.Source || Op.Family != Conversion)
      return Plans;

    Operation Widen{Conversion, Rest.Source, Wider, FPRoundingMode::ROUND_RN};
    // The widenings of signed bytes have a relu flag. Rounding keeps the sign,
    // so relu may come first.
    if (From.getStorageBits() <= 8 && From.hasSign())
      std::swap(Widen.Relu, Rest.Relu);
    Widenings.push_back(isShortenedFloat(Rest.Source) ? ConversionStep{Widen}
                                                      : findStep(Widen));
    Rest.Source = Wider;
  }
}

std::optional<ConversionPlan> nvptx_ext::findNativePlan(const Operation &Op,
                                                        const PTXTarget &Target,
                                                        unsigned Count) {
  std::optional<ConversionPlan> Shortest;
  for (const ConversionPlan &Plan : getPlans(Op)) {
    if (!all_of(Plan,
                [&](const ConversionStep &S) { return S.isNativeOn(Target); }))
      continue;
    if (Count == 1 || Op.Source == Op.Result || Plan.back().canPackOn(Target))
      return Plan;
    if (!Shortest)
      Shortest = Plan;
  }
  return Shortest;
}

/// Whether \p A came to GPUs before \p B.
static bool asksLess(const Form &A, const Form &B) {
  const Requirement::Since &First = A.Needs.alternatives().front();
  const Requirement::Since &Second = B.Needs.alternatives().front();
  return std::pair(First.Arch.getSM(), First.PTX) <
         std::pair(Second.Arch.getSM(), Second.PTX);
}

const Form *nvptx_ext::findFormMissingFromPlans(const Operation &Op,
                                                const PTXTarget &Target) {
  const Form *Least = nullptr;
  for (const ConversionPlan &Plan : getPlans(Op)) {
    const Form *Most = nullptr;
    for (const ConversionStep &Step : Plan)
      if (!Step.isNativeOn(Target) &&
          (!Most || asksLess(*Most, *Step.getLeastForm())))
        Most = Step.getLeastForm();
    if (!Most)
      return nullptr;
    if (!Least || asksLess(*Most, *Least))
      Least = Most;
  }
  return Least;
}
