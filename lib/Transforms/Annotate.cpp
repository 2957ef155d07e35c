//===- Annotate.cpp - Attributes for the optimizer ------------------------===//

#include "IR/Carrier.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "Target/Spellings.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

static void annotate(Function &F) {
  markPure(F);
  // Clang takes every function of a CUDA program to be convergent.
  F.setNotConvergent();
  for (User *U : F.users()) {
    if (auto *Call = dyn_cast<CallInst>(U)) {
      Call->setNotConvergent();
      // Otherwise two calls may become one, with a phi for a flag. immarg on
      // the declaration would prevent that too, but would make the module
      // invalid once it is linked with one whose flag is not yet inlined.
      Call->setCannotMerge();
    }
  }
  copyEmulateAttributeToCalls(F);
}

bool nvptx_ext::prepareForOptimizer(Module &M) {
  bool Changed = adoptLibCalls(M);
  for (Function &F : M) {
    if (findNVVMSpelling(F.getName())) {
      Changed |= copyEmulateAttributeToCalls(F);
    } else if (isOurDeclaration(F) &&
               !errorToBool(checkDeclaration(F).takeError())) {
      annotate(F);
      Changed = true;
    }
  }
  return Changed;
}
