//===- CheckIntrinsics.cpp - Calls of our intrinsics ----------------------===//
//
// LLVM does not know these intrinsics, so its verifier checks none of this.
//
//===----------------------------------------------------------------------===//

#include "IR/Intrinsics.h"
#include "Ops/Registry.h"
#include "Target/Wording.h"
#include "Verify/Checks.h"

using namespace llvm;
using namespace nvptx_ext;

Error nvptx_ext::checkSources(const IntrinsicInfo &Info,
                              ArrayRef<Value *> Sources) {
  Type *First = Sources[0]->getType();
  if (isUnwieldyVector(First))
    return makeError("{0} takes no operand of type '{1}'; use a fixed vector "
                     "of at most {2} elements",
                     Info.Name, *First, MaxVectorLength);
  for (auto [Source, Right] :
       zip(Sources, getIntrinsicType(Info, getTypes(Sources))->params()))
    if (Source->getType() != Right)
      return makeError("{0} takes no operand of type '{1}' here; use '{2}'",
                       Info.Name, *Source->getType(), *Right);
  return Error::success();
}

/// The types that decide the shape of \p F. The first decides its overload.
static ArrayRef<Type *> getGivenTypes(const Function &F) {
  FunctionType *Type = F.getFunctionType();
  return F.arg_empty() ? Type->subtypes() : Type->params();
}

static Error explainType(const Function &F, Type *Source,
                         ArrayRef<const IntrinsicInfo *> Overloads) {
  SmallVector<StringRef> Formats;
  for (const IntrinsicInfo *Info : Overloads) {
    if (Overloads.size() == 1 ||
        Source->getScalarType() == getIRType(Info->Source, F.getContext()))
      return makeError("{0} is declared as '{1}'; declare it as '{2}'",
                       F.getName(), *F.getFunctionType(),
                       *getIntrinsicType(*Info, getGivenTypes(F)));
    Formats.push_back(getFormatInfo(Info->Source).Name);
  }
  return makeError("{0} needs operands of type {1}, or vectors of them, but is "
                   "declared as '{2}'; {3}",
                   F.getName(), listAlternatives(Formats), *F.getFunctionType(),
                   Source->isIntOrIntVectorTy()
                       ? "use srem or urem for integers"
                       : "convert the operands");
}

/// The records of the intrinsic that \p Name names, one for each element type.
static SmallVector<const IntrinsicInfo *> findOverloads(StringRef Name) {
  SmallVector<const IntrinsicInfo *> Overloads;
  for (const IntrinsicInfo &Info : getIntrinsics())
    if (Name.starts_with(Info.Name) && dropSuffix(Name, Info.Name) == Info.Name)
      Overloads.push_back(&Info);
  return Overloads;
}

Expected<const IntrinsicInfo &> nvptx_ext::checkDeclaration(const Function &F) {
  StringRef Name = F.getName();
  SmallVector<const IntrinsicInfo *> Overloads = findOverloads(Name);
  Type *Source = getGivenTypes(F)[0];
  if (Overloads.empty()) {
    StringRef Nearest = findNearestIntrinsic(Name);
    if (Nearest.empty())
      return makeError(
          "unknown intrinsic {0}; neither LLVM {1} nor nvptx-ext has it", Name,
          LLVM_VERSION_MAJOR);
    return makeError("unknown intrinsic {0}; did you mean {1}?", Name, Nearest);
  }
  if (isUnwieldyVector(Source))
    return makeError("{0} needs a fixed vector of at most {1} elements, but "
                     "is declared with '{2}'; call it on parts of the vector",
                     Name, MaxVectorLength, *Source);
  for (const IntrinsicInfo *Info : Overloads)
    if (F.getFunctionType() == getIntrinsicType(*Info, getGivenTypes(F)))
      return *Info;
  return explainType(F, Source, Overloads);
}

/// \p Names are those of the values that the flag \p Name may have.
template <typename Flag>
static Error readFlag(const Use &Operand, StringRef Name,
                      ArrayRef<StringLiteral> Names, Flag &Result) {
  StringRef Callee =
      cast<CallBase>(Operand.getUser())->getCalledOperand()->getName();
  const auto *Constant = dyn_cast<ConstantInt>(Operand);
  if (!Constant)
    return makeError("the {0} flag of {1} is not a constant; make one call for "
                     "each value, and select among the results",
                     Name, Callee);
  if (Constant->getZExtValue() < Names.size()) {
    Result = static_cast<Flag>(Constant->getZExtValue());
    return Error::success();
  }
  SmallVector<std::string> Values;
  for (auto [Value, Meaning] : enumerate(Names))
    Values.push_back(formatv("{0} ({1})", Value, Meaning));
  return makeError("the {0} flag of {1} has the unknown value {2}; the values "
                   "are {3}",
                   Name, Callee, Constant->getSExtValue(),
                   listAlternatives(Values));
}

Expected<Operation> nvptx_ext::checkCall(const CallBase &Call,
                                         const IntrinsicInfo &Info) {
  Operation Op{Info.Family, Info.Source, Info.Result};
  Op.Operator = Info.Operator;
  for (auto [Flag, V] :
       zip_equal(Info.flags(), drop_begin(Call.args(), Info.NumSources)))
    if (Error E =
            Flag.Kind == Slot::Rounding
                ? readFlag(V, "rounding", getRoundingNames(), Op.Rounding)
            : Flag.Kind == Slot::Saturation
                ? readFlag(V, "saturation", getSaturationNames(), Op.Saturation)
                : readFlag(V, "relu", {"false", "true"}, Op.Relu))
      return E;
  if (Error E = checkFlags(Op))
    return E;
  return Op;
}

/// The names of the roundings that make \p Op legal, with \p Relu as its relu
/// flag and with either saturation.
static SmallVector<StringRef> getRoundings(Operation Op, bool Relu) {
  SmallVector<StringRef> Names;
  Op.Relu = Relu;
  for (auto [Value, Name] : enumerate(getRoundingNames())) {
    Op.Rounding = static_cast<FPRoundingMode>(Value);
    if (any_of(seq(getSaturationNames().size()), [&](size_t Saturation) {
          Op.Saturation = static_cast<SaturationMode>(Saturation);
          return getFamily(Op).hasLegalFlags(Op);
        }))
      Names.push_back(Name);
  }
  return Names;
}

Error nvptx_ext::checkFlags(const Operation &Op) {
  if (getFamily(Op).hasLegalFlags(Op))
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

  // Dropping PZO is advised before a change of SATFINITE.
  Operation Legal = Op.withoutPZO();
  if (!getFamily(Op).hasLegalFlags(Legal))
    Legal = Op.with(SaturationMode::SATFINITE, !Op.saturates());
  if (!getFamily(Op).hasLegalFlags(Legal))
    Legal = Legal.withoutPZO();
  return makeError("{0} has no form with {1}saturation {2}; use {3}", Name,
                   Info.hasRoundingFlag() ? Rounding.str() + " and " : "",
                   getSaturationNames()[to_underlying(Op.Saturation)],
                   getSaturationNames()[to_underlying(Legal.Saturation)]);
}

Error nvptx_ext::checkTarget(const Operation &Op, const PTXTarget &Target) {
  const IntrinsicFamily &Family = getFamily(Op);
  if (Family.isNative(Op, Target))
    return Error::success();
  StringRef Emulate = Family.canEmulate() ? Target.Words->Emulation : "";
  if (const Form *F = Family.findMissingForm(Op, Target))
    return makeError("{0} {1}", F->Mnemonic, F->Needs.explain(Target, Emulate));
  if (!Target.Arch)
    return makeError("{0} {1}", Family.describe(Op),
                     explainUnknownTarget(Target));

  auto HasInstruction = [&](const Operation &Other) {
    return Family.isNative(Other, Target) ||
           Family.findMissingForm(Other, Target);
  };
  SmallVector<StringRef> Remedies;
  if (HasInstruction(Op.withSaturation()))
    Remedies.push_back("SATFINITE");
  for (auto [Value, Name] : enumerate(getRoundingNames()))
    if (HasInstruction(Op.withRounding(static_cast<FPRoundingMode>(Value))))
      Remedies.push_back(Name);
  Remedies.push_back(Emulate);
  return makeError("{0} has no PTX instruction on any target; use {1}",
                   Family.describe(Op), listAlternatives(Remedies));
}

Expected<const Form &> nvptx_ext::selectForm(const Operation &Op,
                                             StringRef CarriedError,
                                             const PTXTarget &Target) {
  if (!CarriedError.empty())
    return createStringError(CarriedError);
  if (const Form *F = findForm(Op); F && F->Needs.isMetBy(Target))
    return *F;
  if (!findIntrinsic(Op))
    return makeError("this IR was lowered by another build of nvptx-ext; "
                     "compile it again from its source");
  if (Error E = checkTarget(Op, Target))
    return E;
  // The carrier was built for a target that lacked the operation.
  return makeError("{0} was lowered for another target; pass the same -mcpu "
                   "and -mattr to each run of llc",
                   getFamily(Op).describe(Op));
}
