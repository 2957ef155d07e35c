//===- CodeGenPipeline.cpp - Attaching to a stock NVPTX backend -----------===//

#include "Host/DelegatingPrinter.h"
#include "Host/DelegatingSelector.h"
#include "Host/HostTarget.h"
#include "Host/InstrTable.h"
#include "Host/VersionRequest.h"
#include "IR/Diagnostic.h"
#include "IR/NVVMChecker.h"
#include "ISel/Selector.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Extension.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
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
  explicit PrepareForSelection(const TargetMachine &TM)
      : ModulePass(ID), TM(TM) {}
  StringRef getPassName() const override { return "nvptx-ext: prepare IR"; }

  bool runOnModule(Module &M) override {
    PTXTarget Target = getPTXTarget(TM);
    if (UseIRRoute)
      return lowerToInlineAsm(M, Target);
    if (Error E = checkRequestedPTXVersion(
            getRequestedPTXVersion(&TM.Options.MCOptions), Target))
      reportError(M, toString(std::move(E)));
    return lowerToCarriers(M, Target);
  }
  bool doFinalization(Module &) override {
    exitIfErrorsWereUnhandled();
    return false;
  }

private:
  const TargetMachine &TM;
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

/// Follows NVPTX's selection pass in its pass manager, which is the one way to
/// get hold of that pass. It does its work before any function is run.
class InstallSelector final : public FunctionPass {
public:
  static inline char ID;
  InstallSelector() : FunctionPass(ID) {}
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
          createSelector(findSelection());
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

  DelegatingSelector *Installed = nullptr;
};

} // namespace

static void extendPipeline(TargetMachine &TM, PassManagerBase &,
                           TargetPassConfig *Config) {
  if (!TM.getTargetTriple().isNVPTX())
    return;
  // After vp.frem has become frem, and before expand-ir-insts can expand frem.
  Config->insertPass(findPassID("pre-isel-intrinsic-lowering"),
                     new PrepareForSelection(TM));
  if (UseIRRoute)
    return;

  InstrTable::install(TM);
  installPrinter(TM.getTarget());
  // The last pass on IR.
  Config->insertPass(findPassID("alloca-hoisting"),
                     new CheckNVVMIntrinsics(getPTXTarget(TM)));
  Config->insertPass(findPassID("nvptx-isel"), new InstallSelector);
}

void nvptx_ext::extendBackend() {
  static const RegisterTargetPassConfigCallback Registration(extendPipeline);
}

bool nvptx_ext::canExtendBackend() { return true; }
