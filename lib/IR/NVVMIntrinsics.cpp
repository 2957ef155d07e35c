//===- NVVMIntrinsics.cpp - Checking LLVM's own NVVM intrinsics -----------===//

#include "IR/NVVMIntrinsics.h"
#include "Target/ConversionPlan.h"
#include "Target/Legality.h"
#include "Target/Wording.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::isNVVMIntrinsic(const Function &F) {
  return F.getIntrinsicID() != Intrinsic::not_intrinsic &&
         F.getName().starts_with(NVVMPrefix);
}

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

static bool isConstantString(const Value *V) {
  const auto *Global = dyn_cast<GlobalVariable>(V->stripPointerCasts());
  const auto *Text = Global && Global->hasInitializer()
                         ? dyn_cast<ConstantDataArray>(Global->getInitializer())
                         : nullptr;
  return Text && Text->isCString() && !Text->getAsCString().empty();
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
  case Intrinsic::nvvm_reflect:
    if (!isConstantString(Call.getArgOperand(0)))
      return makeError("the operand of {0} is not a constant string; pass one "
                       "such as \"__CUDA_ARCH\"",
                       Callee.getName());
    break;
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
  auto [Entry, IsNew] =
      Rules.try_emplace({Callee->getIntrinsicID(), Callee->getFunctionType()});
  if (IsNew && isNVVMIntrinsic(*Callee))
    Entry->second = findNVVMRules(Callee->getName());
  for (const NVVMRule *Rule : Entry->second)
    if (applies(*Rule, Call))
      return Rule->Needs.isMetBy(getSelected(Target)) &&
                     !Rule->Needs.isRemovedFrom(Target)
                 ? nullptr
                 : Rule;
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
  return makeError("{0} {1}", Subject,
                   Rule->Needs.explain(Rule->Needs.isRemovedFrom(Target)
                                           ? Target
                                           : asLLVMKnowsIt(Target),
                                       Rule->Advice));
}
