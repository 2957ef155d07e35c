//===- ConversionPlan.cpp - A conversion as a chain of forms --------------===//

#include "Target/ConversionPlan.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::isMiniFloat(FormatID Format) {
  const FormatInfo &Info = getFormatInfo(Format);
  return Info.getStorageBits() <= 8 && Info.SemanticsID;
}

bool nvptx_ext::isFP8(FormatID Format) {
  return Format == E4M3 || Format == E5M2;
}

bool nvptx_ext::isExact(FormatID Source, FormatID Result) {
  const FormatInfo &From = getFormatInfo(Source), &To = getFormatInfo(Result);
  return From.getFractionBits() <= To.getFractionBits() &&
         From.getMaxExponent() <= To.getMaxExponent() &&
         From.getLeastExponent() >= To.getLeastExponent();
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
  // What fits a mini float has no infinity, so saturation changes nothing.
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
    // An exact tf32 is a float already.
    bool IsBitMove = IsExact && !Rest.Relu && !Rest.saturates() &&
                     ((Rest.Source == TF32 && Rest.Result == Float) ||
                      (Rest.Source == Float && Rest.Result == TF32));
    if (IsBitMove)
      AddPlan({Rest});
    else if (ConversionStep Step = findStep(Rest); Step.getLeastForm())
      AddPlan(Step);
    if (Rest.Source == Float || Rest.Source == Double ||
        Op.Family != Conversion)
      return Plans;

    bool IsByte = getFormatInfo(Rest.Source).getStorageBits() <= 8;
    FormatID Wider = isMiniFloat(Rest.Source) ? Half : IsByte ? BFloat : Float;
    Operation Widen{Conversion, Rest.Source, Wider, FPRoundingMode::ROUND_RN};
    // Rounding keeps the sign, so relu may come first.
    if (IsByte && Rest.Source != UE8M0)
      std::swap(Widen.Relu, Rest.Relu);
    bool IsFloatCutShort = Rest.Source == BFloat || Rest.Source == TF32;
    Widenings.push_back(IsFloatCutShort ? ConversionStep{Widen}
                                        : findStep(Widen));
    Rest.Source = Wider;
  }
}

std::optional<ConversionPlan>
nvptx_ext::findNativePlan(const Operation &Op, const PTXTarget &Target) {
  for (const ConversionPlan &Plan : getPlans(Op))
    if (all_of(Plan,
               [&](const ConversionStep &S) { return S.isNativeOn(Target); }))
      return Plan;
  return std::nullopt;
}

static bool asksLess(const Form &A, const Form &B) {
  const Requirement::Since &First = A.Needs.alternatives().front();
  const Requirement::Since &Second = B.Needs.alternatives().front();
  return std::pair(First.Arch.getSM(), First.PTX) <
         std::pair(Second.Arch.getSM(), Second.PTX);
}

const Form *nvptx_ext::findMissingForm(const Operation &Op,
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
