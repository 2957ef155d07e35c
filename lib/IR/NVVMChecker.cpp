//===- NVVMChecker.cpp - LLVM's intrinsics against a target ---------------===//

#include "IR/NVVMChecker.h"
#include "IR/NVVMIntrinsics.h"
#include "Target/ConversionPlan.h"
#include "Target/Legality.h"
#include "Target/Wording.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace nvptx_ext;

static bool applies(const NVVMRule &Rule, const CallBase &Call) {
  if (Rule.OnlyUnifiedTextures &&
      Triple(Call.getModule()->getTargetTriple()).getOS() == Triple::NVCL)
    return false;
  if (Rule.Flag.Operand == 0)
    return true;
  const auto *Flag = dyn_cast<ConstantInt>(
      Call.getArgOperand(Call.arg_size() - Rule.Flag.Operand));
  return Flag && Flag->getZExtValue() >= Rule.Flag.Low &&
         Flag->getZExtValue() <= Rule.Flag.High;
}

/// PTX 9.0 calls sm_101 sm_110, and LLVM then ignores the old name's suffix.
static bool hasOutdatedName(const PTXTarget &Target) {
  return Target.Arch && Target.Arch->getSM() == 101 &&
         Target.PTX >= getMinPTXVersion(OffloadArch(110));
}

static PTXTarget asLLVMKnowsIt(PTXTarget Target) {
  if (Target.PTXOfLLVM != 0)
    Target.PTX = std::exchange(Target.PTXOfLLVM, 0);
  return Target;
}

/// The target whose instructions LLVM selects.
static PTXTarget getSelected(PTXTarget Target) {
  Target = asLLVMKnowsIt(Target);
  if (hasOutdatedName(Target))
    Target.Arch = OffloadArch(Target.Arch->getSM());
  // For a name that it does not know, that is the oldest.
  if (!Target.Arch) {
    Target.Arch = OffloadArch(20);
    Target.PTX = std::max(Target.PTX, getMinPTXVersion(*Target.Arch));
  }
  return Target;
}

const NVVMRule *NVVMChecker::findBrokenRule(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isIntrinsic())
    return nullptr;
  auto [Entry, IsNew] = Verdicts.try_emplace(
      {Callee->getIntrinsicID(), Callee->getFunctionType()});
  if (IsNew && isNVVMIntrinsic(*Callee))
    for (const NVVMRule *Rule : findNVVMRules(Callee->getName()))
      Entry->second.push_back({Rule, Rule->Needs.isMetBy(getSelected(Target)) &&
                                         !Rule->Needs.isRemovedFrom(Target)});
  for (auto [Rule, IsMet] : Entry->second)
    if (applies(*Rule, Call))
      return IsMet ? nullptr : Rule;
  return nullptr;
}

Error NVVMChecker::check(const CallBase &Call) {
  // This one is about what the optimizer has left, not about the target.
  if (Call.getIntrinsicID() == Intrinsic::nvvm_texsurf_handle_internal &&
      !isa<GlobalValue>(Call.getArgOperand(0)))
    return makeError("the operand of {0} is not a global; pass a texture, "
                     "surface or sampler by its name",
                     Call.getCalledFunction()->getName());

  const NVVMRule *Rule = findBrokenRule(Call);
  if (!Rule)
    return Error::success();
  StringRef Name = Call.getCalledFunction()->getName();
  if (hasOutdatedName(asLLVMKnowsIt(Target)) && Rule->Needs.isMetBy(Target))
    return makeError("{0} needs the chip's name in PTX {1}, but the target is "
                     "{2}; use -mcpu={3}",
                     Name, formatPTXVersion(Target.PTX), Target.Arch->getName(),
                     OffloadArch(110, Target.Arch->getKind()).getName());
  // What our form of the call needs is never more, and often less.
  if (const Upgrade *Ours = findUpgrade(Name))
    if (const Form *Missing = findMissingForm(Ours->Op, Target))
      return makeError(
          "{0} {1}", Name,
          Missing->Needs.explain(Target, ("-" + EmulateOption).str()));

  std::string Subject =
      (Name + (Rule->Variant.empty() ? "" : " ") + Rule->Variant).str();
  if (Rule->Needs.alternatives().empty())
    return makeError("LLVM {0} cannot compile {1} for any target; {2}",
                     LLVM_VERSION_MAJOR, Subject, Rule->Advice);
  // A removal is about the version that is printed, and all else about LLVM's.
  PTXTarget Failing =
      Rule->Needs.isRemovedFrom(Target) ? Target : asLLVMKnowsIt(Target);
  return makeError("{0} {1}", Subject,
                   Rule->Needs.explain(Failing, Rule->Advice));
}
