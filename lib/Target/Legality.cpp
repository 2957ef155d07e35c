//===- Legality.cpp - Which operations can be compiled --------------------===//

#include "Target/Legality.h"
#include "Target/Vocabulary.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

/// The names of the roundings that make \p Op legal, with \p Relu as its relu
/// flag and with either saturation.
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
  const IntrinsicInfo &Info = getIntrinsic(Op);
  StringRef Name = Info.Name;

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

  return makeError("{0} has no form with {1}saturation {2}; use {3}", Name,
                   Info.hasRoundingFlag() ? Rounding.str() + " and " : "",
                   getSaturationNames()[Op.saturates()],
                   getSaturationNames()[!Op.saturates()]);
}

Error nvptx_ext::checkTarget(const Operation &Op, const PTXTarget &Target) {
  if (isNative(Op, Target))
    return Error::success();
  std::string Emulate =
      getFamily(Op).canEmulate() ? getVocabulary().Emulation : "";
  if (const Form *F = findMissingForm(Op, Target))
    return makeError("{0} {1}", F->Mnemonic, F->Needs.explain(Target, Emulate));
  if (!Target.Arch)
    return makeError("{0} {1}", describe(Op), explainUnknownTarget(Target));

  Operation Saturating = Op.withSaturation();
  bool SaturationHelps =
      isNative(Saturating, Target) || findMissingForm(Saturating, Target);
  return makeError("{0} has no PTX instruction on any target; use {1}{2}",
                   describe(Op), SaturationHelps ? "SATFINITE or " : "",
                   Emulate);
}
