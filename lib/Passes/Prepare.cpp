//===- Prepare.cpp - Attributes for the optimizer -------------------------===//

#include "IR/Carrier.h"
#include "IR/Emulation.h"
#include "Ops/Registry.h"
#include "Passes/Passes.h"
#include "Target/Products.h"
#include "Verify/Checks.h"

using namespace llvm;
using namespace nvptx_ext;

static void annotate(Function &F, SideEffects Effects) {
  // Clang marks every function of a CUDA program as convergent.
  F.setNotConvergent();
  setEffects(F, Effects);
  for (User *U : F.users()) {
    if (auto *Call = dyn_cast<CallInst>(U)) {
      Call->setNotConvergent();
      // Otherwise two calls may become one, with a phi for a flag. immarg on
      // the declaration would prevent that too, but would make the module
      // invalid once it is linked with one whose flag is not yet inlined.
      Call->setCannotMerge();
    }
  }
}

bool nvptx_ext::prepareForOptimizer(Module &M, const Options &Opts) {
  bool Changed = expandBeforeOptimizer(M, Opts);
  Changed |= repairForOptimizer(M);
  for (CallInst *Call : findInlineAsm(M))
    Changed |= pinEmulationChoice(*Call, Opts);
  for (Function &F : M) {
    if (isOurDeclaration(F)) {
      Expected<const IntrinsicInfo &> Info = checkDeclaration(F);
      if (errorToBool(Info.takeError()))
        continue;
      annotate(F, Info->Effects);
      Changed = true;
    } else if (!findNVVMSynonym(F.getName()) && !findProduct(F.getName()) &&
               findIntrinsicAsPTX(F.getName()).empty()) {
      continue;
    }
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Changed |= pinEmulationChoice(*Call, Opts);
  }
  return Changed;
}
