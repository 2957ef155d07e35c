//===- CodeGenPipeline.cpp - Attaching to a stock NVPTX backend -----------===//

#include "Backend/HostTarget.h"
#include "Backend/LowerPass.h"
#include "Backend/Streamer.h"
#include "Backend/VersionRequest.h"
#include "IR/Diagnostic.h"
#include "IR/NVVMChecker.h"
#include "ISel/DelegatingSelector.h"
#include "ISel/Selector.h"
#include "MC/InstrTable.h"
#include "Target/Wording.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Extension.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<bool> UseIRRoute(
    "nvptx-ext-ir-route", cl::Hidden, cl::init(!NVPTX_EXT_USES_SELECTOR),
    cl::desc("Emit inline asm, as a build for an LLVM with assertions does"));

static AnalysisID findPassID(StringRef Name) {
  const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
  if (!Info)
    reportFatalInternalError("nvptx-ext needs LLVM's pass " + Name);
  return Info->getTypeInfo();
}

namespace {

class PrepareForSelection final : public ModulePass {
public:
  static inline char ID;
  PrepareForSelection(const TargetMachine &TM, const PTXTarget &Target,
                      std::shared_ptr<StreamerLink> Link)
      : ModulePass(ID), TM(TM), Target(Target), Link(std::move(Link)) {}

  /// The asm printer aborts on some aliases before any pass is run.
  bool doInitialization(Module &M) override {
    bool Changed = reportGlobalErrors(M, Target);
    Changed |= dropUnprintableNameTables(M, Target);
    if (Error E = checkFeatures(TM)) {
      reportError(M, toString(std::move(E)));
      Changed = true;
    }
    return Changed;
  }
  bool runOnModule(Module &M) override {
    if (UseIRRoute)
      return lowerByIRRoute(M, Target);
    bool Changed = false;
    if (Error E = checkVersion()) {
      reportError(M, toString(std::move(E)));
      Changed = true;
    }
    return lowerToCarriers(M, Target) || Changed;
  }
  bool doFinalization(Module &) override {
    exitIfErrorsWereUnhandled();
    return false;
  }

private:
  Error checkVersion() {
    if (Link->Version == 0)
      return checkRequestedPTXVersion(Target);
    // The header of a module is printed before any pass runs on it.
    if (!Link->HasStreamer || std::exchange(Link->HasReplacedVersion, false))
      return Error::success();
    return makeError("cannot set PTX {0}, because this backend does not print "
                     "the usual .version line; use a version that LLVM knows, "
                     "through -mattr=+ptxNN",
                     formatPTXVersion(Link->Version));
  }

  const TargetMachine &TM;
  const PTXTarget Target;
  const std::shared_ptr<StreamerLink> Link;
};

class CheckNVVMIntrinsics final : public FunctionPass {
public:
  static inline char ID;
  explicit CheckNVVMIntrinsics(const PTXTarget &Target)
      : FunctionPass(ID), Target(Target) {}
  StringRef getPassName() const override {
    return "nvptx-ext: check NVVM intrinsics";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    AU.addPreserved<StackProtector>();
  }
  bool doInitialization(Module &) override {
    Checker.emplace(Target);
    return false;
  }
  bool runOnFunction(Function &F) override {
    return deferTargetErrors(F, *Checker);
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
  PTXTarget Target = getPTXTarget(TM);
  auto Link = std::make_shared<StreamerLink>();
  if (Target.PTXOfLLVM != 0 && !UseIRRoute)
    Link->Version = Target.PTX;
  installStreamer();
  linkNextStreamer(TM, Link);

  // Added to Passes and not through Config, this comes first, before LLVM can
  // expand frem, and -start-before cannot skip it.
  Passes.add(new PrepareForSelection(TM, Target, Link));
  if (UseIRRoute)
    return;

  InstrTable::install(TM);
  // alloca-hoisting is the last pass on IR.
  Config->insertPass(findPassID("alloca-hoisting"),
                     new CheckNVVMIntrinsics(Target));
  Config->insertPass(findPassID("nvptx-isel"), new InstallSelector(Target));
}

void nvptx_ext::extendBackend() {
  [[maybe_unused]] static const bool IsExtended = [] {
    static const RegisterTargetPassConfigCallback Hook(extendPipeline);
    // Under this name, llc's -print-before and -print-after find the pass.
    static const PassInfo Info("nvptx-ext: prepare IR", LowerPass::Name,
                               &PrepareForSelection::ID, /*normal=*/nullptr,
                               /*isCFGOnly=*/false, /*is_analysis=*/false);
    PassRegistry::getPassRegistry()->registerPass(Info);
    installStreamer();
    return true;
  }();
}

bool nvptx_ext::canExtendBackend() { return true; }
