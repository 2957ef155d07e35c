//===- OptimizerPipeline.cpp - Attaching to the optimizer -----------------===//

#include "Host/HostTarget.h"
#include "Host/PrivateMember.h"
#include "IR/Diagnostic.h"
#include "Target/Wording.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Extension.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace nvptx_ext;

namespace nvptx_ext {
TargetMachine *&getPrivateMember(PassBuilder &);
template struct PrivateMember<PassBuilder, TargetMachine *, &PassBuilder::TM>;
} // namespace nvptx_ext

static constexpr StringLiteral LowerPassName = "nvptx-ext-lower";

static bool isForNVPTX(const Module &M) {
  return Triple(M.getTargetTriple()).isNVPTX();
}

static PreservedAnalyses preserveUnless(bool Changed) {
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

namespace {

struct PrepareForOptimizerPass : PassInfoMixin<PrepareForOptimizerPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return preserveUnless(isForNVPTX(M) && prepareForOptimizer(M));
  }
  static bool isRequired() { return true; }
};

struct FoldCallsPass : PassInfoMixin<FoldCallsPass> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    if (!isForNVPTX(*F.getParent()) || !foldCalls(F))
      return PreservedAnalyses::all();
    PreservedAnalyses Preserved;
    Preserved.preserveSet<CFGAnalyses>();
    return Preserved;
  }
};

/// nvptx-ext-lower<cpu=sm_90;ptx=8.0;emulate>, in which each is optional.
class LowerPass : public PassInfoMixin<LowerPass> {
public:
  LowerPass(const TargetMachine *TM, StringRef Parameters)
      : TM(TM), Parameters(Parameters) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    Expected<bool> Changed = lower(M);
    if (!Changed)
      reportError(M, toString(Changed.takeError()));
    exitIfErrorsWereUnhandled();
    return preserveUnless(Changed && *Changed);
  }
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)>) const {
    OS << LowerPassName << '<' << Parameters << '>';
  }
  static bool isRequired() { return true; }

private:
  Expected<bool> lower(Module &M) const;

  const TargetMachine *TM;
  std::string Parameters;
};

} // namespace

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
                       LowerPassName, Parameter);
  }
  // A module without a triple is for the target that the parameters name.
  if (!isForNVPTX(M) && !(Arch && Triple(M.getTargetTriple()).str().empty()))
    return false;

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
  return lowerToInlineAsm(M, Target) || Emulates;
}

void nvptx_ext::extendOptimizer(PassBuilder &PB) {
  const TargetMachine *TM = getPrivateMember(PB);
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(PrepareForOptimizerPass());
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
        if (!Text.consume_front(LowerPassName) ||
            !(Text.empty() ||
              (Text.consume_front("<") && Text.consume_back(">"))))
          return false;
        Passes.addPass(LowerPass(TM, Text));
        return true;
      });
}
