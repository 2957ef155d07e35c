//===- HostTarget.cpp - What the host compiles for ------------------------===//

#include "Host/HostTarget.h"
#include "Host/VersionRequest.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr OffloadArch DefaultArch(30);

/// The highest +ptxNN wins.
static PTXTarget parseTarget(StringRef CPU, StringRef Features) {
  SmallVector<PTXVersion> Enabled = {0};
  for (StringRef Feature : split(Features, ',')) {
    StringRef Name = Feature.ltrim("+-");
    PTXVersion Version = 0;
    if (!Name.consume_front("ptx") || !to_integer(Name, Version, 10) ||
        !isLLVMPTXVersion(Version))
      continue;
    erase(Enabled, Version);
    if (!Feature.starts_with("-"))
      Enabled.push_back(Version);
  }
  PTXVersion Highest = *max_element(Enabled);
  std::optional<OffloadArch> Arch =
      CPU.empty() ? DefaultArch : OffloadArch::parse(CPU);
  if (!Arch || (!CPU.empty() && Arch->getName() != CPU))
    return {CPU, std::nullopt, Highest, Highest != 0};
  return PTXTarget::get(*Arch, Highest);
}

PTXTarget nvptx_ext::getPTXTarget(const TargetMachine &TM) {
  StringRef CPU = TM.getTargetCPU();
  if (!CPU.empty() && !TM.getMCSubtargetInfo()->isCPUStringValid(CPU))
    return {CPU, std::nullopt};
  PTXTarget Target = parseTarget(CPU, TM.getTargetFeatureString());
  // Older releases raise a version that is too low; newer ones refuse it.
  if (Target.Arch)
    Target.PTX = std::max(Target.PTX, getMinPTXVersion(*Target.Arch));

  StringRef Request = getRequestedPTXVersion(&TM.Options.MCOptions);
  if (!Request.empty() &&
      !errorToBool(checkRequestedPTXVersion(Request, Target))) {
    Target.PTXOfLLVM = std::exchange(Target.PTX, *parsePTXVersion(Request));
    Target.IsPTXExplicit = true;
  }
  return Target;
}

PTXTarget nvptx_ext::findPTXTarget(const TargetMachine *TM, const Module &M) {
  bool HasMachine = TM && TM->getTargetTriple().isNVPTX();
  if (HasMachine && !TM->getTargetCPU().empty())
    return getPTXTarget(*TM);

  auto GetAge = [](const PTXTarget &T) {
    OffloadArch Arch = T.Arch.value_or(OffloadArch(0));
    return std::tuple(Arch.getSM(), Arch.getKind(), T.PTX);
  };
  std::optional<PTXTarget> Oldest;
  for (const Function &F : M) {
    StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
    if (F.isDeclaration() || CPU.empty())
      continue;
    PTXTarget Named = parseTarget(
        CPU, F.getFnAttribute("target-features").getValueAsString());
    if (!Oldest || GetAge(Named) < GetAge(*Oldest))
      Oldest = Named;
  }
  return Oldest.value_or(HasMachine ? getPTXTarget(*TM) : parseTarget("", ""));
}

bool nvptx_ext::flushesF32Subnormals(const Function &F) {
  return F.getDenormalMode(APFloat::IEEEsingle()).Output ==
         DenormalMode::PreserveSign;
}
