//===- Unsupported.cpp - Types and state that GPUs lack -------------------===//

#include "Target/Wording.h"
#include "Transforms/ErrorCall.h"
#include "Transforms/Transforms.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

static bool isUnsupported(const Type *T) {
  T = T->getScalarType();
  return T->isFP128Ty() || T->isX86_FP80Ty() || T->isPPC_FP128Ty();
}

/// Whether \p I does more with a number than to move it or to change its sign.
static bool computes(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    static constexpr Intrinsic::ID OnBits[] = {
        Intrinsic::fabs, Intrinsic::copysign, Intrinsic::is_fpclass,
        Intrinsic::arithmetic_fence};
    return !is_contained(OnBits, Call->getIntrinsicID()) &&
           !Call->getCalledFunction()->isTargetIntrinsic() &&
           !Call->getType()->isVoidTy() &&
           (Call->doesNotAccessMemory() || isa<ConstrainedFPIntrinsic>(Call));
  }
  return I.isBinaryOp() || isa<FCmpInst>(I) ||
         (I.isCast() && !isa<BitCastInst>(I));
}

static Type *findUnsupportedType(const Instruction &I) {
  if (!computes(I) || I.getNumOperands() == 0)
    return nullptr;
  for (Type *T : {I.getOperand(0)->getType(), I.getType()})
    if (isUnsupported(T))
      return T->getScalarType();
  return nullptr;
}

bool nvptx_ext::deferTypeErrors(Module &M) {
  bool Changed = false;
  for (Function &F : M) {
    for (BasicBlock &Block : F) {
      for (Instruction &I : make_early_inc_range(Block)) {
        Type *T = findUnsupportedType(I);
        if (!T)
          continue;
        Changed = true;
        // LLVM compiles what it can fold.
        if (Value *Folded = simplifyInstruction(&I, M.getDataLayout());
            Folded && Folded != &I) {
          I.replaceAllUsesWith(Folded);
          I.eraseFromParent();
          continue;
        }
        const auto *Call = dyn_cast<CallInst>(&I);
        replaceWithError(
            I,
            makeError("{0} cannot be done in {1}, which GPUs lack; use double",
                      Call ? Call->getCalledFunction()->getName()
                           : I.getOpcodeName(),
                      *T));
      }
    }
  }
  return Changed;
}

bool nvptx_ext::deferEnvironmentErrors(Module &M) {
  static constexpr Intrinsic::ID OnEnvironment[] = {
      Intrinsic::set_rounding, Intrinsic::get_fpenv,  Intrinsic::set_fpenv,
      Intrinsic::reset_fpenv,  Intrinsic::get_fpmode, Intrinsic::set_fpmode,
      Intrinsic::reset_fpmode};
  bool Changed = false;
  for (Function &F : M) {
    if (!is_contained(OnEnvironment, F.getIntrinsicID()))
      continue;
    for (User *Call : make_early_inc_range(F.users())) {
      replaceWithError(*cast<Instruction>(Call),
                       makeError("{0} needs a floating-point environment, "
                                 "which GPUs lack; name the "
                                 "rounding in each constrained operation",
                                 F.getName()));
      Changed = true;
    }
  }
  return Changed;
}
