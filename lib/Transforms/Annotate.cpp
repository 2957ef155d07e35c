//===- Annotate.cpp - Attributes for the optimizer ------------------------===//

#include "Host/Carrier.h"
#include "IR/Intrinsics.h"
#include "Target/Legality.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

static bool isAlwaysConstant(const Function &F, unsigned Argument) {
  return all_of(F.users(), [&](const User *U) {
    const auto *Call = dyn_cast<CallBase>(U);
    return Call && Call->getCalledFunction() == &F &&
           isa<ConstantInt>(Call->getArgOperand(Argument));
  });
}

/// Inlining drops the attributes of a function, but keeps those of a call.
static bool copyEmulateAttribute(Function &Callee) {
  bool Changed = false;
  for (User *U : Callee.users()) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call || Call->hasFnAttr(EmulateOption) ||
        !Call->getFunction()->hasFnAttribute(EmulateOption))
      continue;
    Call->addFnAttr(Call->getFunction()->getFnAttribute(EmulateOption));
    Changed = true;
  }
  return Changed;
}

bool nvptx_ext::prepareForOptimizer(Module &M) {
  // Now, before the inliner has spread libdevice's code over the callers.
  bool Changed = adoptLibCalls(M);
  for (const Upgrade &To : getUpgrades())
    if (Function *F = M.getFunction(To.Name))
      Changed |= copyEmulateAttribute(*F);
  for (Function *F : findOurDeclarations(M)) {
    Expected<const IntrinsicInfo &> Info = checkDeclaration(*F);
    if (errorToBool(Info.takeError()))
      continue;
    markPure(*F);
    // Clang takes every function of a CUDA program to be convergent.
    F->setNotConvergent();
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Call->setNotConvergent();
    copyEmulateAttribute(*F);
    // Without immarg, two calls may be merged into one with a variable flag. It
    // would be invalid on a flag that only inlining will make constant.
    for (unsigned Flag : seq<unsigned>(Info->NumSources, F->arg_size())) {
      if (isAlwaysConstant(*F, Flag))
        F->addParamAttr(Flag, Attribute::ImmArg);
      else
        F->addFnAttr(Attribute::NoMerge);
    }
    Changed = true;
  }
  return Changed;
}
