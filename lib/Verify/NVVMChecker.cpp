//===- NVVMChecker.cpp - Calls of LLVM's NVVM intrinsics ------------------===//

#include "Verify/NVVMChecker.h"
#include "IR/Intrinsics.h"
#include "Ops/Registry.h"
#include "Target/Products.h"
#include "Target/Statements.h"
#include "Target/Wording.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace nvptx_ext;

Error nvptx_ext::checkNVVMDeclaration(const Function &F) {
  Intrinsic::ID ID = F.getIntrinsicID();
  SmallVector<Type *> Overloads;
  if (Intrinsic::getIntrinsicSignature(ID, F.getFunctionType(), Overloads))
    return Error::success();
  if (Intrinsic::isOverloaded(ID))
    return makeError("{0} is declared as '{1}', which is no overload of {2}; "
                     "see LLVM's IntrinsicsNVVM.td for its types",
                     F.getName(), *F.getFunctionType(),
                     Intrinsic::getBaseName(ID));
  return makeError("{0} is declared as '{1}'; declare it as '{2}'", F.getName(),
                   *F.getFunctionType(),
                   *Intrinsic::getType(F.getContext(), ID));
}

static Error checkFlag(const Argument &Parameter, const Value *V) {
  StringRef Callee = Parameter.getParent()->getName();
  unsigned Number = Parameter.getArgNo() + 1;
  const auto *Constant = dyn_cast<ConstantInt>(V);
  if (!Constant)
    return makeError("operand {0} of {1} is not a constant; make one call for "
                     "each value, and branch to it",
                     Number, Callee);
  std::optional<ConstantRange> Range = Parameter.getRange();
  if (Range && !Range->contains(Constant->getValue()))
    return makeError("operand {0} of {1} is {2}; use a value from {3} to {4}",
                     Number, Callee, Constant->getSExtValue(),
                     Range->getSignedMin().getSExtValue(),
                     Range->getSignedMax().getSExtValue());
  return Error::success();
}

Error nvptx_ext::checkNVVMOperands(const CallBase &Call) {
  const Function &Callee = *Call.getCalledFunction();
  if (Callee.getAttributes().hasAttrSomewhere(Attribute::ImmArg))
    for (const Argument &Parameter : Callee.args())
      if (Parameter.hasAttribute(Attribute::ImmArg))
        if (Error E =
                checkFlag(Parameter, Call.getArgOperand(Parameter.getArgNo())))
          return E;

  switch (Callee.getIntrinsicID()) {
  case Intrinsic::nvvm_setmaxnreg_dec_sync_aligned_u32:
  case Intrinsic::nvvm_setmaxnreg_inc_sync_aligned_u32:
    if (uint64_t Count =
            cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue();
        Count % 8 != 0)
      return makeError("operand 1 of {0} is {1}; use a multiple of 8",
                       Callee.getName(), Count);
    break;
  default:
    break;
  }
  return Error::success();
}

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

/// The target whose instructions LLVM selects.
static PTXTarget getSelected(PTXTarget Target) {
  Target = Target.asLLVMKnowsIt();
  // LLVM ignores the suffix of a name that the PTX version has replaced.
  if (findNewName(Target))
    Target.Arch = OffloadArch(Target.Arch->getSM());
  // For a name that it does not know, LLVM selects for its oldest target.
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
  // This check needs no target, but must wait until the optimizer has folded
  // the operand.
  if (Call.getIntrinsicID() == Intrinsic::nvvm_texsurf_handle_internal &&
      !isa<GlobalValue>(Call.getArgOperand(0)))
    return makeError("the operand of {0} is not a global; pass a texture, "
                     "surface or sampler by its name",
                     Call.getCalledFunction()->getName());

  const NVVMRule *Rule = findBrokenRule(Call);
  if (!Rule)
    return Error::success();
  StringRef Name = Call.getCalledFunction()->getName();
  if (std::optional<OffloadArch> NewName = findNewName(Target.asLLVMKnowsIt());
      NewName && Rule->Needs.isMetBy(Target))
    return makeError("{0} needs the chip's name in PTX {1}, but the target is "
                     "{2}; use {3}",
                     Name, formatPTXVersion(Target.PTX), Target.Arch->getName(),
                     Target.Words->adviseTarget(NewName->getName()));
  // If we have a form for the call, advise on that: it never needs more than
  // LLVM's, and often less.
  if (const Operation *Ours = findNVVMSynonym(Name))
    if (const Form *Missing = getFamily(*Ours).findMissingForm(*Ours, Target))
      return makeError("{0} {1}", Name,
                       Missing->Needs.explain(Target, Target.Words->Emulation));
  if (const Product *P = findProduct(Name); P && !P->Needs.isMetBy(Target))
    return makeError("{0} {1}", Name,
                     P->Needs.explain(Target, canEmulateProducts(Target)
                                                  ? Target.Words->Emulation
                                                  : ""));

  std::string Subject =
      (Name + (Rule->Variant.empty() ? "" : " ") + Rule->Variant).str();
  if (Rule->Needs.alternatives().empty())
    return makeError("LLVM {0} cannot compile {1} for any target; {2}",
                     LLVM_VERSION_MAJOR, Subject, Rule->Advice);
  // ptxas judges a removal by the printed .version. Whether an instruction is
  // there yet, LLVM judges by its own version.
  PTXTarget Failing =
      Rule->Needs.isRemovedFrom(Target) ? Target : Target.asLLVMKnowsIt();
  bool IsEmulable = canEmulateIntrinsic(Name, Target);
  return makeError("{0} {1}", Subject,
                   Rule->Needs.explain(Failing, IsEmulable
                                                    ? Target.Words->Emulation
                                                    : Rule->Advice.data()));
}
