//===- FoldCalls.cpp - Our calls on constants, in the optimizer -----------===//

#include "IR/ConstantFold.h"
#include "IR/Intrinsics.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace nvptx_ext;

/// A malformed call stays, for the backend to report.
static Constant *fold(CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee ||
      !all_of(Call.args(), [](const Value *V) { return isa<Constant>(V); }) ||
      !isOurDeclaration(*Callee))
    return nullptr;
  Expected<const IntrinsicInfo &> Info = checkDeclaration(*Callee);
  Expected<Operation> Op = Info ? checkCall(Call, *Info) : Info.takeError();
  return errorToBool(Op.takeError()) ? nullptr : foldOperation({&Call, *Op});
}

bool nvptx_ext::foldCalls(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (Constant *Result = Call ? fold(*Call) : nullptr) {
      I.replaceAllUsesWith(Result);
      I.eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}
