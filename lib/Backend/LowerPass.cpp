//===- LowerPass.cpp - The IR route as a pass -----------------------------===//

#include "Backend/LowerPass.h"
#include "Backend/HostTarget.h"
#include "Backend/VersionRequest.h"
#include "Compat/LLVMVersion.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "IR/NVVMIntrinsics.h"
#include "Target/Vocabulary.h"
#include "Target/Wording.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::lowerByIRRoute(Module &M, const PTXTarget &Target) {
  bool NeedsSelectorRoute =
      !getRequestedPTXVersion().empty() ||
      (Target.IsPTXExplicit && !isLLVMPTXVersion(Target.PTX));
  if (NeedsSelectorRoute)
    reportError(
        M, formatv("the IR route cannot set a PTX version that LLVM lacks{0}; "
                   "use {1} or lower, or load the plugin into the backend",
                   getRequestedPTXVersion().empty() || !getVocabulary().NewerPTX
                       ? ""
                       : ", and takes no -" + PTXOption.str(),
                   advisePTX(HighestLLVMPTXVersion)));
  return lowerToInlineAsm(M, Target) || NeedsSelectorRoute;
}

/// Whether \p M has anything that the IR route would replace or check.
static bool needsLowering(Module &M) {
  return any_of(M, isOurDeclaration) || any_of(M, isNVVMIntrinsic) ||
         hasAdoptableOperations(M);
}

Expected<bool> LowerPass::lower(Module &M) const {
  std::optional<OffloadArch> Arch;
  PTXVersion PTX = 0;
  bool Emulates = false;
  for (StringRef Parameter : split(Parameters, ';')) {
    auto [Key, Value] = Parameter.split('=');
    if (Key == "cpu" && OffloadArch::parse(Value))
      Arch = OffloadArch::parse(Value);
    else if (Key == "ptx" && parsePTXVersion(Value))
      PTX = *parsePTXVersion(Value);
    else if (Parameter == "emulate")
      Emulates = true;
    else if (!Parameter.empty())
      return makeError("{0} cannot use the parameter '{1}'; write it as in "
                       "{0}<cpu=sm_90;ptx=8.0;emulate>",
                       Name, Parameter);
  }
  Triple TT(M.getTargetTriple());
  // -march=nvptx64 overrides the triple of the module.
  bool IsForNVPTX = TT.isNVPTX() || (TM && TM->getTargetTriple().isNVPTX());
  if (!IsForNVPTX && TT.getArch() != Triple::UnknownArch)
    return false;
  // Without a triple, opt has no target machine and drops -mcpu. Only the
  // parameter can then say that the module is for a GPU.
  if (!IsForNVPTX && !Arch) {
    if (!needsLowering(M))
      return false;
    return makeError("{0} cannot tell the target, because the module has {1}; "
                     "pass -mtriple=nvptx64-nvidia-cuda, or name the GPU as in "
                     "{0}<cpu=sm_90>",
                     Name,
                     TT.str().empty() ? "no target triple"
                                      : "the unknown triple " + TT.str());
  }

  if (TM && TM->getTargetTriple().isNVPTX())
    if (Error E = checkFeatures(*TM))
      return E;
  PTXTarget Target = findPTXTarget(TM, M);
  if (PTX == 0 && Target.IsPTXExplicit)
    PTX = Target.PTX;
  if (Arch || Target.Arch) {
    Target = PTXTarget::get(Arch ? *Arch : *Target.Arch, PTX);
    if (Error E = checkPTXVersion(Target.PTX, *Target.Arch))
      return E;
  }
  if (Emulates)
    allowEmulation(M);
  return lowerByIRRoute(M, Target) || Emulates;
}

PreservedAnalyses LowerPass::run(Module &M, ModuleAnalysisManager &) const {
  // Reporting an error changes the module too.
  bool Changed = true;
  if (Error E = lower(M).moveInto(Changed))
    reportError(M, toString(std::move(E)));
  exitIfErrorsWereUnhandled();
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
