//===- CodeGenPipeline.cpp - Attaching to a stock NVPTX backend -----------===//

#include "CodeGen/HostTarget.h"
#include "CodeGen/ISel/DelegatingSelector.h"
#include "CodeGen/ISel/Selector.h"
#include "CodeGen/MC/InstrTable.h"
#include "CodeGen/Pipelines.h"
#include "CodeGen/Streamer.h"
#include "IR/Diagnostic.h"
#include "Target/Products.h"
#include "Target/Wording.h"
#include "Verify/NVVMChecker.h"
#include "nvptx-ext/Extension.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include <deque>

using namespace llvm;
using namespace nvptx_ext;

static AnalysisID findPassID(StringRef Name) {
  const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
  if (!Info)
    reportFatalInternalError("nvptx-ext needs LLVM's pass " + Name);
  return Info->getTypeInfo();
}

namespace {

/// Brings options to extendPipeline, which LLVM calls without an argument of
/// ours.
struct OptionsWrapperPass final : ImmutablePass {
  static inline char ID;
  explicit OptionsWrapperPass(const Options &Opts)
      : ImmutablePass(ID), Opts(Opts) {}
  const Options &Opts;
};

class LegacyStepPass final : public ModulePass {
public:
  /// One for each of LoweringSteps.
  static inline char IDs[std::size(LoweringSteps)];
  LegacyStepPass(size_t Index, Options Opts)
      : ModulePass(IDs[Index]), S(*LoweringSteps[Index]),
        Opts(std::move(Opts)) {}

  bool doInitialization(Module &M) override {
    return S.Stage == Step::BeforePrinter && S.Run(M, Opts);
  }
  bool runOnModule(Module &M) override {
    return S.Stage == Step::InBackend && S.Run(M, Opts);
  }

private:
  const Step &S;
  const Options Opts;
};

/// Reports what is wrong with the settings. It follows the steps, and has the
/// name of LowerStep so that -print-after shows the result of them all.
class FinishLowering final : public ModulePass {
public:
  static inline char ID;
  FinishLowering(const TargetMachine &TM, Options Opts,
                 std::shared_ptr<StreamerLink> Link)
      : ModulePass(ID), TM(TM), Opts(std::move(Opts)), Link(std::move(Link)) {}

  /// The header of a module is printed before any pass runs on it.
  bool doInitialization(Module &M) override {
    if (Opts.MayRaisePTX)
      Link->Version = hasEmulatedProducts(M, Opts)
                          ? findVersionForEmulation(Opts.Target).value_or(0)
                          : 0;
    return false;
  }
  bool runOnModule(Module &M) override {
    bool Changed = false;
    for (const std::string &Message :
         {toString(checkFeatures(TM, Opts)), toString(checkVersion())}) {
      if (!Message.empty()) {
        reportError(M, Message);
        Changed = true;
      }
    }
    return Changed;
  }
  bool doFinalization(Module &) override {
    if (Opts.ExitsOnUnhandledError)
      exitIfErrorsWereUnhandled();
    return false;
  }

private:
  Error checkVersion() {
    // The IR route has refused any request itself.
    if (Error E = Opts.UsesIRRoute ? Error::success() : checkRequests(Opts))
      return E;
    if (Link->Version == 0 || !Link->HasStreamer ||
        std::exchange(Link->HasReplacedVersion, false))
      return Error::success();
    return makeError("cannot set PTX {0}, because this backend does not print "
                     "the usual .version line; use a version that LLVM knows, "
                     "through -mattr=+ptxNN",
                     formatPTXVersion(Link->Version));
  }

  const TargetMachine &TM;
  const Options Opts;
  const std::shared_ptr<StreamerLink> Link;
};

class RepairCodePass final : public FunctionPass {
public:
  explicit RepairCodePass(const PTXTarget &Target)
      : FunctionPass(LegacyStepPass::IDs[find(LoweringSteps, &RepairCodeStep) -
                                         LoweringSteps]),
        Target(Target) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    AU.addPreserved<StackProtector>();
  }
  bool runOnFunction(Function &F) override { return repairCode(F, Target); }

private:
  const PTXTarget Target;
};

/// repairNullPointers must follow LLVM's own SROA, but precede RepairCodePass.
class RepairNullPointersPass final : public FunctionPass {
public:
  static inline char ID;
  RepairNullPointersPass() : FunctionPass(ID) {}
  StringRef getPassName() const override {
    return "nvptx-ext: repair null pointers";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override { return repairNullPointers(F); }
};

class VerifyTargetPass final : public FunctionPass {
public:
  static inline char ID;
  explicit VerifyTargetPass(const PTXTarget &Target)
      : FunctionPass(ID), Target(Target) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    AU.addPreserved<StackProtector>();
  }
  bool doInitialization(Module &) override {
    Checker.emplace(Target);
    return false;
  }
  bool runOnFunction(Function &F) override {
    return verifyTarget(F, *Checker, /*FollowsLLVMPasses=*/true);
  }

private:
  const PTXTarget Target;
  std::optional<NVVMChecker> Checker;
};

/// Swaps the selector of NVPTX's selection pass for ours, before any function
/// is run. That pass can only be reached through the pass manager that holds
/// it, so this one is placed right behind it.
class InstallSelector final : public FunctionPass {
public:
  static inline char ID;
  explicit InstallSelector(const PTXTarget &Target)
      : FunctionPass(ID), Target(Target) {}
  StringRef getPassName() const override {
    return "nvptx-ext: install the selector";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &) override { return false; }

  bool doInitialization(Module &) override {
    if (!Installed) {
      std::unique_ptr<DelegatingSelector> Ours =
          createSelector(findSelection(), Target);
      Installed = Ours.get();
      DelegatingSelector::install(std::move(Ours));
    }
    Installed->startModule();
    return false;
  }

private:
  SelectionDAGISelLegacy &findSelection() const {
    auto &Passes =
        static_cast<FPPassManager &>(getResolver()->getPMDataManager());
    AnalysisID Selection = findPassID("nvptx-isel");
    for (unsigned I : seq(Passes.getNumContainedPasses()))
      if (FunctionPass *P = Passes.getContainedPass(I);
          P->getPassID() == Selection)
        return *static_cast<SelectionDAGISelLegacy *>(P);
    reportFatalInternalError("nvptx-ext cannot find NVPTX's selection pass");
  }

  const PTXTarget Target;
  DelegatingSelector *Installed = nullptr;
};

} // namespace

static void extendPipeline(TargetMachine &TM, PassManagerBase &Passes,
                           TargetPassConfig *Config) {
  if (!TM.getTargetTriple().isNVPTX())
    return;
  const auto *Given = Config->getAnalysisIfAvailable<OptionsWrapperPass>();
  Options Opts = Given ? Given->Opts : getCommandLineOptions();
  const PTXTarget &Target = Opts.Target = getPTXTarget(TM, Opts);
  Opts.ContractsFMA = TM.Options.AllowFPOpFusion == FPOpFusion::Fast;
  auto Link = std::make_shared<StreamerLink>();
  if (Target.PTXOfLLVM != 0 && !Opts.UsesIRRoute) {
    Link->Version = Target.PTX;
    Link->Arch = Target.Arch;
  }
  // LLVM's defaults for a V100 and a T4 are older than their products.
  Opts.MayRaisePTX = !Target.IsPTXExplicit && !Target.has(TensorCores) &&
                     canEmulateProducts(Target);
  Link->MaySetVersion = Link->Version != 0 || Opts.MayRaisePTX;
  installStreamer();
  linkNextStreamer(TM, Link);

  // Added to Passes and not through Config, these come first, before LLVM can
  // expand frem, and -start-before cannot skip them.
  for (auto [Index, S] : enumerate(LoweringSteps))
    if (Opts.UsesIRRoute || (S != &RepairCodeStep && S != &PrintAsmStep))
      Passes.add(new LegacyStepPass(Index, Opts));
  Passes.add(new FinishLowering(TM, Opts, Link));
  if (Opts.UsesIRRoute)
    return;

  InstrTable::install(TM);
  // InferAddressSpaces follows this pass.
  if (TM.getOptLevel() != CodeGenOptLevel::None)
    Config->insertPass(findPassID("nvptx-lower-alloca"),
                       new RepairNullPointersPass());
  // Only the loops for large copies, and alloca-hoisting, follow this pass.
  Config->insertPass(findPassID("stack-protector"), new RepairCodePass(Target));
  // alloca-hoisting is the last pass on IR.
  Config->insertPass(findPassID("alloca-hoisting"),
                     new VerifyTargetPass(Target));
  Config->insertPass(findPassID("nvptx-isel"), new InstallSelector(Target));
}

void nvptx_ext::setBackendOptions(PassManagerBase &Passes,
                                  const Options &Opts) {
  Passes.add(new OptionsWrapperPass(Opts));
}

/// Under \p Name, llc's -print-before and -print-after find the pass.
static void registerLegacyPass(StringRef Name, const char &ID) {
  static std::deque<PassInfo> Infos;
  PassRegistry::getPassRegistry()->registerPass(
      Infos.emplace_back(Name, Name, &ID, /*normal=*/nullptr,
                         /*isCFGOnly=*/false, /*is_analysis=*/false));
}

void nvptx_ext::extendBackend() {
  [[maybe_unused]] static const bool IsExtended = [] {
    static const RegisterTargetPassConfigCallback Hook(extendPipeline);
    registerLegacyPass("nvptx-ext-options", OptionsWrapperPass::ID);
    for (auto [S, ID] : zip_equal(LoweringSteps, LegacyStepPass::IDs))
      registerLegacyPass(S->Name, ID);
    registerLegacyPass(LowerStep.Name, FinishLowering::ID);
    registerLegacyPass(VerifyTargetStep.Name, VerifyTargetPass::ID);
    installStreamer();
    return true;
  }();
}

bool nvptx_ext::canExtendBackend() { return true; }
