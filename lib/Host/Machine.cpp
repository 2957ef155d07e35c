//===- Machine.cpp - A target machine of our own --------------------------===//

#include "Host/Machine.h"
#include "Host/LLVMVersion.h"
#include "Host/VersionRequest.h"
#include "Target/Wording.h"
#include "llvm-c/Target.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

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
                         CodeGenOptLevel Level) {
  const llvm::Target &NVPTX = getNVPTX(TT);
  std::string CPU = Target.Arch->getName();
  std::unique_ptr<MCSubtargetInfo> Known(
      NVPTX.createMCSubtargetInfo(toMCTriple(TT), "", ""));
  if (!Known->isCPUStringValid(CPU))
    return makeError("LLVM {0} does not know {1}; use an older target",
                     LLVM_VERSION_MAJOR, CPU);
  TargetOptions Options;
  PTXVersion Version = std::min(Target.PTX, HighestLLVMPTXVersion);
  if (Version != Target.PTX)
    requestPTXVersion(Options.MCOptions, Target.PTX);
  return std::unique_ptr<TargetMachine>(NVPTX.createTargetMachine(
      toModuleTriple(TT), CPU,
      Target.IsPTXExplicit ? "+ptx" + utostr(Version) : "", Options,
      /*RM=*/std::nullopt, /*CM=*/std::nullopt, Level));
}
