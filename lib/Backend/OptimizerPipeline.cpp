//===- OptimizerPipeline.cpp - Attaching to the optimizer -----------------===//

#include "Backend/LowerPass.h"
#include "Compat/PrivateMember.h"
#include "Headers/HeaderCalls.h"
#include "IR/Diagnostic.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Extension.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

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

static bool isForNVPTX(const Module &M) {
  return Triple(M.getTargetTriple()).isNVPTX();
}

namespace {

/// A pass that runs \p Step on NVPTX modules.
template <typename Pass, bool (*Step)(Module &)>
struct ModuleStep : PassInfoMixin<Pass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    bool Changed = isForNVPTX(M) && Step(M);
    exitIfErrorsWereUnhandled();
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

private:
  ModuleStep() = default;
  friend Pass;
};

struct PrepareForOptimizerPass
    : ModuleStep<PrepareForOptimizerPass, prepareForOptimizer> {
  static constexpr StringLiteral Name = "nvptx-ext-prepare";
};
struct CheckReflectionPass
    : ModuleStep<CheckReflectionPass, reportReflectionErrors> {
  static constexpr StringLiteral Name = "nvptx-ext-check-reflection";
};
struct WrapHeadersPass : ModuleStep<WrapHeadersPass, startAdoptingHeaders> {
  static constexpr StringLiteral Name = "nvptx-ext-wrap-headers";
};
struct ReplaceHeadersPass
    : ModuleStep<ReplaceHeadersPass, replaceWrappedCalls> {
  static constexpr StringLiteral Name = "nvptx-ext-replace-headers";
};

struct FoldCallsPass : PassInfoMixin<FoldCallsPass> {
  static constexpr StringLiteral Name = "nvptx-ext-fold";

  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    if (!isForNVPTX(*F.getParent()) || !foldCalls(F))
      return PreservedAnalyses::all();
    PreservedAnalyses Preserved;
    Preserved.preserveSet<CFGAnalyses>();
    return Preserved;
  }
};

} // namespace

/// Lets options such as -print-after name the pass.
template <typename Pass> static void registerName(PassBuilder &PB) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(Pass::name(), Pass::Name);
}

/// Also lets -passes name it, and so read what -print-pipeline-passes prints.
template <typename Pass, typename Manager>
static void registerPass(PassBuilder &PB) {
  registerName<Pass>(PB);
  PB.registerPipelineParsingCallback(
      [](StringRef Text, Manager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Text != Pass::Name)
          return false;
        Passes.addPass(Pass());
        return true;
      });
}

void nvptx_ext::extendOptimizer(PassBuilder &PB) {
  registerPass<PrepareForOptimizerPass, ModulePassManager>(PB);
  registerPass<CheckReflectionPass, ModulePassManager>(PB);
  registerPass<WrapHeadersPass, ModulePassManager>(PB);
  registerPass<ReplaceHeadersPass, ModulePassManager>(PB);
  registerPass<FoldCallsPass, FunctionPassManager>(PB);
  registerName<LowerPass>(PB);

  const TargetMachine *TM = getPrivateMember(PB, Typed<TargetMachine *>);
  // NVPTX has already registered NVVMReflect here, which we must precede.
  auto &AtStart = getPrivateMember(PB, Typed<StartCallbacks>);
  AtStart.insert(AtStart.begin(),
                 [](ModulePassManager &Passes, OptimizationLevel) {
                   Passes.addPass(CheckReflectionPass());
                 });
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level) {
        Passes.addPass(PrepareForOptimizerPass());
        // Only an optimized wrapper can be interpreted.
        if (Level != OptimizationLevel::O0)
          Passes.addPass(WrapHeadersPass());
      });
  PB.registerOptimizerEarlyEPCallback([](ModulePassManager &Passes, auto...) {
    Passes.addPass(ReplaceHeadersPass());
  });
  PB.registerPeepholeEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(FoldCallsPass());
      });
  if (!canExtendBackend())
    PB.registerOptimizerLastEPCallback(
        [TM](ModulePassManager &Passes, auto...) {
          Passes.addPass(LowerPass(TM, ""));
        });
  PB.registerPipelineParsingCallback(
      [TM](StringRef Text, ModulePassManager &Passes,
           ArrayRef<PassBuilder::PipelineElement>) {
        if (!Text.consume_front(LowerPass::Name) ||
            !(Text.empty() ||
              (Text.consume_front("<") && Text.consume_back(">"))))
          return false;
        Passes.addPass(LowerPass(TM, Text));
        return true;
      });
}
