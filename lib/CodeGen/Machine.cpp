//===- Machine.cpp - A target machine of our own --------------------------===//

#include "CodeGen/Machine.h"
#include "CodeGen/Pipelines.h"
#include "Compat/LLVMVersion.h"
#include "Target/Wording.h"
#include "llvm-c/Target.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SaveAndRestore.h"
#include <mutex>

using namespace llvm;
using namespace nvptx_ext;

static const Target &getNVPTX(const Triple &TT) {
  [[maybe_unused]] static const bool IsInitialized = [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    return true;
  }();
  std::string Unused;
  return *TargetRegistry::lookupTarget(toModuleTriple(TT), Unused);
}

Expected<std::unique_ptr<TargetMachine>>
nvptx_ext::createMachine(const Triple &TT, const Options &Opts) {
  const PTXTarget &Target = Opts.Target;
  const llvm::Target &NVPTX = getNVPTX(TT);
  std::string CPU = findStandIn(*Target.Arch).value_or(*Target.Arch).getName();
  std::unique_ptr<MCSubtargetInfo> Known(
      NVPTX.createMCSubtargetInfo(toMCTriple(TT), "", ""));
  if (!Known->isCPUStringValid(CPU))
    return makeError("LLVM {0} does not know {1}; use an older target",
                     LLVM_VERSION_MAJOR, Target.Arch->getName());
  PTXVersion Version = std::min(Target.PTX, HighestLLVMPTXVersion);
  TargetOptions Settings;
  if (Opts.ContractsFMA)
    Settings.AllowFPOpFusion = FPOpFusion::Fast;

  // Only an option of the process sets the pointers' size. NVPTX reads it once,
  // when a machine is made.
  static std::mutex Mutex;
  std::lock_guard Lock(Mutex);
  std::optional<SaveAndRestore<bool>> Shortened;
  if (Opts.UsesShortPointers) {
    cl::opt<bool> *ShortPointers = findLLVMOption("nvptx-short-ptr");
    if (!ShortPointers)
      return makeError("this LLVM lacks the option nvptx-short-ptr; compile "
                       "without short pointers");
    Shortened.emplace(ShortPointers->getValue(), true);
  }
  return std::unique_ptr<TargetMachine>(NVPTX.createTargetMachine(
      toModuleTriple(TT), CPU,
      Target.IsPTXExplicit ? "+ptx" + utostr(Version) : "", Settings,
      /*RM=*/std::nullopt, /*CM=*/std::nullopt,
      *CodeGenOpt::getLevel(static_cast<int>(Opts.OptLevel))));
}

std::string nvptx_ext::emitPTX(TargetMachine &TM, Module &M,
                               const Options &Opts, bool Verify) {
  SmallString<0> PTX;
  raw_svector_ostream OS(PTX);
  {
    // The text is complete only once the passes are destroyed.
    legacy::PassManager Passes;
    setBackendOptions(Passes, Opts);
    TM.addPassesToEmitFile(Passes, OS, nullptr, CodeGenFileType::AssemblyFile,
                           /*DisableVerify=*/!Verify);
    Passes.run(M);
  }
  return PTX.str().str();
}
