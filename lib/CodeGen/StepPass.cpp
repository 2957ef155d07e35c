//===- StepPass.cpp - A step in the new pass manager ----------------------===//

#include "CodeGen/StepPass.h"
#include "CodeGen/HostTarget.h"
#include "CodeGen/Pipelines.h"
#include "IR/Diagnostic.h"
#include "IR/Intrinsics.h"
#include "Target/Wording.h"
#include "Verify/Checks.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether \p M has anything that the IR route would replace or check.
static bool needsLowering(Module &M) {
  return any_of(M, isOurDeclaration) || any_of(M, isNVVMIntrinsic) ||
         hasOperationsToExpand(M) || hasLiftableAsm(M);
}

Expected<bool> StepPassAdaptor::configure(Module &M, Options &Opts) const {
  std::optional<OffloadArch> Arch;
  PTXVersion PTX = 0;
  for (StringRef Parameter : split(Parameters, ';')) {
    auto [Key, Value] = Parameter.split('=');
    if (Key == "cpu" && OffloadArch::parse(Value))
      Arch = OffloadArch::parse(Value);
    else if (Key == "ptx" && parsePTXVersion(Value))
      PTX = *parsePTXVersion(Value);
    else if (Parameter == "emulate")
      Opts.Emulates = true;
    else if (!Parameter.empty() &&
             (S.Stage != Step::InCompile ||
              errorToBool(setCodeOption(Opts, Parameter))))
      return makeError("{0} cannot use the parameter '{1}'; write it as in "
                       "{0}<cpu=sm_90;ptx=8.0;emulate>",
                       S.Name, Parameter);
  }
  Opts.expandFastMath();

  Triple TT(M.getTargetTriple());
  if (S.Stage == Step::InCompile || S.Stage == Step::InOptimizer)
    return TT.isNVPTX();
  // The backend that follows may have any setting.
  Opts.ContractsFMA = true;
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
                     S.Name,
                     TT.str().empty() ? "no target triple"
                                      : "the unknown triple " + TT.str());
  }

  if (TM && TM->getTargetTriple().isNVPTX())
    if (Error E = checkFeatures(*TM, Opts))
      return E;
  PTXTarget &Target = Opts.Target = findPTXTarget(TM, M, Opts);
  if (PTX == 0 && Target.IsPTXExplicit)
    PTX = Target.PTX;
  if (Arch || Target.Arch) {
    Target = PTXTarget::get(Arch ? *Arch : *Target.Arch, PTX, Target.Words);
    if (Error E = checkPTXVersion(Target.PTX, *Target.Arch))
      return E;
  }
  return true;
}

namespace {
/// A step as pass instrumentation sees it.
struct AnnouncedStep {
  StringRef Name;
  StringRef name() const { return Name; }
  static bool isRequired() { return true; }
};
} // namespace

static PreservedAnalyses runAnnounced(const Step &S, Module &M,
                                      const Options &Opts,
                                      ModuleAnalysisManager &AM) {
  PassInstrumentation PI = AM.getResult<PassInstrumentationAnalysis>(M);
  PI.runBeforePass(AnnouncedStep{S.Name}, M);
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  if (&S == &LowerStep)
    for (const Step *Part : LoweringSteps)
      Preserved.intersect(runAnnounced(*Part, M, Opts, AM));
  else if (S.Run(M, Opts))
    Preserved = PreservedAnalyses::none();
  AM.invalidate(M, Preserved);
  PI.runAfterPass(AnnouncedStep{S.Name}, M, Preserved);
  return Preserved;
}

PreservedAnalyses StepPassAdaptor::run(Module &M,
                                       ModuleAnalysisManager &AM) const {
  Options Opts = Defaults;
  // Reporting an error changes the module too.
  PreservedAnalyses Preserved = PreservedAnalyses::none();
  if (Expected<bool> IsForGPU = configure(M, Opts))
    Preserved =
        *IsForGPU ? runAnnounced(S, M, Opts, AM) : PreservedAnalyses::all();
  else
    reportError(M, toString(IsForGPU.takeError()));
  if (Opts.ExitsOnUnhandledError)
    exitIfErrorsWereUnhandled();
  return Preserved;
}
