//===- OptimizerPipeline.cpp - Attaching to the optimizer -----------------===//

#include "CodeGen/Pipelines.h"
#include "CodeGen/PrivateMember.h"
#include "CodeGen/StepPass.h"
#include "nvptx-ext/Extension.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace nvptx_ext;

namespace nvptx_ext {
TargetMachine *&getPrivateMember(PassBuilder &, TargetMachine **);
template struct PrivateMember<PassBuilder, TargetMachine *, &PassBuilder::TM>;

using StartCallbacks =
    SmallVector<std::function<void(ModulePassManager &, OptimizationLevel)>, 2>;
StartCallbacks &getPrivateMember(PassBuilder &, StartCallbacks *);
template struct PrivateMember<PassBuilder, StartCallbacks,
                              &PassBuilder::PipelineStartEPCallbacks>;
} // namespace nvptx_ext

namespace {

struct FoldCallsPass : PassInfoMixin<FoldCallsPass> {
  static constexpr StringLiteral Name = "nvptx-ext-fold";

  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    if (!Triple(F.getParent()->getTargetTriple()).isNVPTX() || !foldCalls(F))
      return PreservedAnalyses::all();
    PreservedAnalyses Preserved;
    Preserved.preserveSet<CFGAnalyses>();
    return Preserved;
  }
};

} // namespace

/// Lets -passes and options such as -print-after name our passes.
static void registerPasses(PassBuilder &PB, const Options &Opts,
                           const TargetMachine *TM) {
  SmallVector<const Step *> Steps = {
      &ApplyOptionsStep,   &ApproximateStep,  &CheckReflectionStep,
      &PrepareStep,        &WrapHeadersStep,  &ReplaceHeadersStep,
      &LimitUnrollingStep, &VerifyTargetStep, &LowerStep};
  append_range(Steps, LoweringSteps);
  if (PassInstrumentationCallbacks *PIC =
          PB.getPassInstrumentationCallbacks()) {
    PIC->addClassToPassName(FoldCallsPass::name(), FoldCallsPass::Name);
    for (const Step *S : Steps)
      PIC->addClassToPassName(S->Name, S->Name);
  }
  PB.registerPipelineParsingCallback(
      [](StringRef Text, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Text == FoldCallsPass::Name)
          Passes.addPass(FoldCallsPass());
        return Text == FoldCallsPass::Name;
      });
  PB.registerPipelineParsingCallback(
      [Steps, &Opts, TM](StringRef Text, ModulePassManager &Passes,
                         ArrayRef<PassBuilder::PipelineElement>) {
        StringRef Name = Text.split('<').first,
                  Parameters = Text.split('<').second;
        const auto *S =
            find_if(Steps, [&](const Step *S) { return S->Name == Name; });
        if (S == Steps.end() || (Name != Text && !Parameters.consume_back(">")))
          return false;
        Passes.addPass(StepPassAdaptor(**S, Opts, TM, Parameters));
        return true;
      });
}

/// LLVM 19 does not tell a callback the phase.
[[maybe_unused]] static bool isBeforeLinking(ThinOrFullLTOPhase Phase) {
  return Phase == ThinOrFullLTOPhase::FullLTOPreLink ||
         Phase == ThinOrFullLTOPhase::ThinLTOPreLink;
}

void nvptx_ext::extendOptimizer(PassBuilder &PB, const Options &Opts) {
  const TargetMachine *TM = getPrivateMember(PB, Typed<TargetMachine *>);
  registerPasses(PB, Opts, TM);
  auto Adding = [&Opts, TM](const Step &S) {
    return [&S, &Opts, TM](ModulePassManager &Passes, OptimizationLevel Level,
                           auto...) {
      // At -O0, the user may want to step through the header's code.
      if (&S != &WrapHeadersStep || Level != OptimizationLevel::O0)
        Passes.addPass(StepPassAdaptor(S, Opts, TM));
    };
  };
  // NVPTX has already registered NVVMReflect here, which we must precede.
  auto &AtStart = getPrivateMember(PB, Typed<StartCallbacks>);
  AtStart.insert(AtStart.begin(), Adding(CheckReflectionStep));
  PB.registerPipelineStartEPCallback(Adding(PrepareStep));
  PB.registerPipelineStartEPCallback(Adding(WrapHeadersStep));
  PB.registerPeepholeEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(FoldCallsPass());
      });
  PB.registerOptimizerEarlyEPCallback(Adding(ReplaceHeadersStep));
  if (Opts.LimitsUnrolling)
    PB.registerOptimizerEarlyEPCallback(Adding(LimitUnrollingStep));
  // The linker that compiles the bitcode of LTO does not load the plugin.
  PB.registerOptimizerLastEPCallback(
      [AddLowering = Adding(LowerStep)](
          ModulePassManager &Passes, OptimizationLevel Level, auto... Phase) {
        if (!canExtendBackend() || (isBeforeLinking(Phase) || ...))
          AddLowering(Passes, Level);
      });
}

void nvptx_ext::extendOptimizer(PassBuilder &PB) {
  extendOptimizer(PB, getCommandLineOptions());
}
