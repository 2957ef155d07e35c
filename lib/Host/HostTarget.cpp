//===- HostTarget.cpp - What the host compiles for ------------------------===//

#include "Host/HostTarget.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr OffloadArch DefaultArch(30);

PTXTarget nvptx_ext::getPTXTarget(const TargetMachine &TM) {
  const MCSubtargetInfo &STI = *TM.getMCSubtargetInfo();
  PTXTarget Target;
  Target.CPU = TM.getTargetCPU();
  if (Target.CPU.empty())
    Target.Arch = DefaultArch;
  else if (STI.isCPUStringValid(Target.CPU))
    Target.Arch = OffloadArch::parse(Target.CPU);

  // The highest +ptxNN wins. Without one, LLVM keeps its choice private.
  for (const SubtargetFeatureKV &Feature : STI.getEnabledProcessorFeatures()) {
    StringRef Name = Feature.Key;
    PTXVersion Version = 0;
    if (Name.consume_front("ptx") && !Name.getAsInteger(10, Version))
      Target.PTX = std::max(Target.PTX, Version);
  }
  Target.IsPTXExplicit = Target.PTX != 0;
  if (!Target.IsPTXExplicit && Target.Arch)
    Target.PTX = getMinPTXVersion(*Target.Arch);
  return Target;
}

bool nvptx_ext::flushesF32Subnormals(const Function &F) {
  return F.getDenormalMode(APFloat::IEEEsingle()).Output ==
         DenormalMode::PreserveSign;
}
