//===- Machine.cpp - A target machine of our own --------------------------===//

#include "Backend/Machine.h"
#include "Compat/LLVMVersion.h"
#include "Target/Wording.h"
#include "llvm-c/Target.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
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
nvptx_ext::createMachine(const Triple &TT, const PTXTarget &Target,
                         const MachineOptions &Options) {
  const llvm::Target &NVPTX = getNVPTX(TT);
  std::string CPU = Target.Arch->getName();
  std::unique_ptr<MCSubtargetInfo> Known(
      NVPTX.createMCSubtargetInfo(toMCTriple(TT), "", ""));
  if (!Known->isCPUStringValid(CPU))
    return makeError("LLVM {0} does not know {1}; use an older target",
                     LLVM_VERSION_MAJOR, CPU);
  PTXVersion Version = std::min(Target.PTX, HighestLLVMPTXVersion);
  TargetOptions Settings;
  if (Options.ContractsFMA)
    Settings.AllowFPOpFusion = FPOpFusion::Fast;

  // Only an option of the process sets the pointers' size. NVPTX reads it once,
  // when a machine is made.
  static std::mutex Mutex;
  static auto &ShortPointers = *static_cast<cl::opt<bool> *>(
      cl::getRegisteredOptions().lookup("nvptx-short-ptr"));
  std::lock_guard Lock(Mutex);
  std::optional<SaveAndRestore<bool>> Shortened;
  if (Options.UsesShortPointers)
    Shortened.emplace(ShortPointers.getValue(), true);
  return std::unique_ptr<TargetMachine>(NVPTX.createTargetMachine(
      toModuleTriple(TT), CPU,
      Target.IsPTXExplicit ? "+ptx" + utostr(Version) : "", Settings,
      /*RM=*/std::nullopt, /*CM=*/std::nullopt, Options.Level));
}

std::string nvptx_ext::emitPTX(TargetMachine &TM, Module &M, bool Verify) {
  SmallString<0> PTX;
  raw_svector_ostream OS(PTX);
  {
    // The text is complete only once the passes are destroyed.
    legacy::PassManager Passes;
    TM.addPassesToEmitFile(Passes, OS, nullptr, CodeGenFileType::AssemblyFile,
                           /*DisableVerify=*/!Verify);
    Passes.run(M);
  }
  return PTX.str().str();
}
