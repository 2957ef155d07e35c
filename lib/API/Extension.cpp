//===- Extension.cpp - Turning nvptx-ext on in a host ---------------------===//
//
// The functions that attach to LLVM's pipelines are in lib/Backend.
//
//===----------------------------------------------------------------------===//

#include "nvptx-ext/Extension.h"
#include "API/Internal.h"
#include "Backend/LowerPass.h"
#include "IR/Emulation.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

void nvptx_ext::enable(PassBuilder &PB) {
  extendBackend();
  extendOptimizer(PB);
}

void nvptx_ext::prepareModule(Module &M) { prepareForOptimizer(M); }

bool nvptx_ext::lowerModule(Module &M, const TargetSpec &Target) {
  if (Target.allowsEmulation())
    allowEmulation(M);
  // HasErrors may be set from other modules of the context. Clear it to see
  // whether this one has errors, and restore it afterwards.
  bool &HasErrors =
      const_cast<DiagnosticHandler *>(M.getContext().getDiagHandlerPtr())
          ->HasErrors;
  bool HadErrors = std::exchange(HasErrors, false);
  lowerByIRRoute(M, toPTXTarget(Target));
  return !std::exchange(HasErrors, HasErrors || HadErrors);
}
