//===- Legality.cpp - Which operations can be compiled --------------------===//

#include "Target/Legality.h"
#include "Target/ConversionPlan.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::hasLegalFlags(const Operation &Op) {
  if (!Op.converts())
    return findForm(Op);
  if (Op.Family != Conversion)
    return !getPlans(Op).empty();
  if (isExact(Op.Source, Op.Result) && Op.Rounding != FPRoundingMode::NONE &&
      Op.Rounding != FPRoundingMode::ROUND_RN)
    return false;
  // Emulation adds two things to PTX: a double may go wherever a float may, and
  // fp8 need not saturate.
  Operation InPTX = Op;
  if (Op.Source == Double && Op.Result != Float)
    InPTX.Source = Float;
  if (isFP8(Op.Result))
    InPTX.Saturation = SaturationMode::SATFINITE;
  return !getPlans(InPTX).empty();
}

/// The roundings that go with \p Relu and with some saturation.
static SmallVector<StringRef> getRoundings(Operation Op, bool Relu) {
  SmallVector<StringRef> Names;
  Op.Relu = Relu;
  for (auto [Value, Name] : enumerate(getRoundingNames())) {
    Op.Rounding = static_cast<FPRoundingMode>(Value);
    if (any_of(seq(getSaturationNames().size()), [&](size_t Saturation) {
          Op.Saturation = static_cast<SaturationMode>(Saturation);
          return hasLegalFlags(Op);
        }))
      Names.push_back(Name);
  }
  return Names;
}

Error nvptx_ext::checkFlags(const Operation &Op) {
  if (hasLegalFlags(Op))
    return Error::success();
  StringRef Name = getIntrinsic(Op).Name;
  if (Op.Family == Stochastic)
    return makeError("{0} has no form with saturation NONE; use SATFINITE",
                     Name);

  StringRef Rounding = getRoundingNames()[to_underlying(Op.Rounding)];
  SmallVector<StringRef> Plain = getRoundings(Op, /*Relu=*/false);
  if (!is_contained(Plain, Rounding))
    return makeError("{0} has no form with rounding {1}; use {2}", Name,
                     Rounding, listAlternatives(Plain));

  SmallVector<StringRef> WithRelu = getRoundings(Op, /*Relu=*/true);
  if (Op.Relu && !is_contained(WithRelu, Rounding))
    return makeError(
        "{0} has no form with {1} and relu; drop relu{2}", Name, Rounding,
        WithRelu.empty() ? "" : ", or use " + listAlternatives(WithRelu));

  return makeError("{0} has no form with {1} and saturation {2}; use {3}", Name,
                   Rounding, getSaturationNames()[Op.saturates()],
                   getSaturationNames()[!Op.saturates()]);
}

bool nvptx_ext::isNative(const Operation &Op, const PTXTarget &Target) {
  return Op.converts() ? findNativePlan(Op, Target).has_value()
                       : findForm(Op)->Needs.isMetBy(Target);
}

Error nvptx_ext::checkTarget(const Operation &Op, const PTXTarget &Target) {
  if (isNative(Op, Target))
    return Error::success();
  bool IsConversion = Op.converts();
  std::string Emulate = IsConversion ? ("-" + EmulateOption).str() : "";
  if (const Form *F = IsConversion ? findMissingForm(Op, Target) : findForm(Op))
    return makeError("{0} {1}", F->Mnemonic, F->Needs.explain(Target, Emulate));
  if (!Target.Arch)
    return makeError("{0} {1}", describeConversion(Op),
                     explainUnknownTarget(Target));

  return makeError("{0} has no PTX instruction on any target; use {1}{2}",
                   describeConversion(Op),
                   getPlans(Op.withSaturation()).empty() ? "" : "SATFINITE or ",
                   Emulate);
}

std::string nvptx_ext::describeConversion(const Operation &Op) {
  SmallVector<StringRef, 3> Flags;
  if (Op.Rounding != FPRoundingMode::NONE)
    Flags.push_back(getModifier(Op.Rounding).drop_front());
  if (Op.Family == Stochastic)
    Flags.push_back("rs");
  if (Op.Relu)
    Flags.push_back("relu");
  if (Op.saturates())
    Flags.push_back("satfinite");
  if (Op.Family == Scaled)
    Flags.push_back("scaled");
  return formatv("{0} to {1}{2}", getFormatInfo(Op.Source).Name,
                 getFormatInfo(Op.Result).Name,
                 Flags.empty() ? "" : " (" + join(Flags, ", ") + ")");
}
