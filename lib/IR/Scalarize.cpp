//===- Scalarize.cpp - Working on a vector element by element -------------===//

#include "IR/Scalarize.h"

using namespace llvm;
using namespace nvptx_ext;

Value *nvptx_ext::getElement(IRBuilderBase &B, Value *V, unsigned Index) {
  return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Index) : V;
}

void nvptx_ext::replaceByElements(
    Instruction &I,
    function_ref<Value *(IRBuilderBase &, unsigned)> MakeElement) {
  IRBuilder<> B(&I);
  Value *Result = PoisonValue::get(I.getType());
  if (auto *Vector = dyn_cast<FixedVectorType>(I.getType()))
    for (unsigned Index : seq(Vector->getNumElements()))
      Result = B.CreateInsertElement(Result, MakeElement(B, Index), Index);
  else
    Result = MakeElement(B, 0);
  I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}
