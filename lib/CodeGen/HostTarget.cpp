//===- HostTarget.cpp - What the host compiles for ------------------------===//

#include "CodeGen/HostTarget.h"
#include "CodeGen/MC/Subtarget.h"
#include "Compat/LLVMVersion.h"
#include "Target/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace nvptx_ext;

/// The target that \p TM compiles for when it is given no CPU. Its subtarget
/// has the feature of that name, and a later one only if -mattr adds it.
static StringRef getDefaultCPU(const TargetMachine &TM) {
  const MCSubtargetInfo &Subtarget = getSubtarget(TM);
  StringRef Oldest;
  unsigned OldestSM = ~0U;
  for (const SubtargetFeatureKV &Feature :
       Subtarget.getAllProcessorFeatures()) {
    if (!Subtarget.hasFeature(Feature.Value))
      continue;
    std::optional<OffloadArch> Arch = OffloadArch::parse(Feature.Key);
    if (Arch && Arch->getSM() < OldestSM)
      std::tie(Oldest, OldestSM) = std::pair(Feature.Key, Arch->getSM());
  }
  return Oldest;
}

/// Of several +ptxNN in \p Features, the highest wins.
static PTXTarget parseTarget(StringRef CPU, StringRef Features,
                             const Options &Opts) {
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
  std::optional<OffloadArch> Arch = OffloadArch::parse(CPU);
  // LLVM knows a name only in lower case.
  if (!Arch || Arch->getName() != CPU)
    return {CPU, std::nullopt, Highest, Highest != 0, 0, Opts.Target.Words};
  return PTXTarget::get(*Arch, Highest, Opts.Target.Words);
}

static Error checkRequestedArch(StringRef Request, const PTXTarget &Target) {
  if (Request.empty())
    return Error::success();
  std::optional<OffloadArch> Arch = OffloadArch::parse(Request);
  if (!Arch)
    return makeError("-{0}={1} is no target; write it as in -{0}=sm_107a",
                     ArchOption, Request);
  std::optional<OffloadArch> StandIn = findStandIn(*Arch);
  if (!StandIn)
    return makeError("-{0} is only for a target that LLVM lacks; use {1}",
                     ArchOption, Target.Words->adviseTarget(Arch->getName()));
  if (!Target.Arch || !Arch->includes(*Target.Arch))
    return makeError(
        "-{0}={1} needs LLVM to compile for a target that it includes; use {2}",
        ArchOption, Request, Target.Words->adviseTarget(StandIn->getName()));
  return Error::success();
}

static Error checkRequestedPTXVersion(StringRef Request,
                                      const PTXTarget &Target) {
  if (Request.empty())
    return Error::success();
  std::optional<PTXVersion> Version = parsePTXVersion(Request);
  if (!Version)
    return makeError("-{0}={1} is no PTX version; write it as in -{0}=9.2",
                     PTXOption, Request);
  if (!Target.Arch)
    return makeError("-{0} {1}", PTXOption, explainUnknownTarget(Target));
  if (Error E = checkPTXVersion(*Version, *Target.Arch))
    return makeError("-{0}={1}: {2}", PTXOption, Request,
                     toString(std::move(E)));
  if (*Version < Target.PTX)
    return makeError("-{0}={1} is below PTX {2}, which LLVM compiles for; use "
                     "-mattr=+ptx{3} instead",
                     PTXOption, Request, formatPTXVersion(Target.PTX),
                     *Version);
  return Error::success();
}

Error nvptx_ext::checkRequests(const Options &Opts) {
  if (Error E = checkRequestedArch(Opts.RequestedArch, Opts.Target))
    return E;
  return checkRequestedPTXVersion(Opts.RequestedPTX, Opts.Target);
}

static void applyRequests(PTXTarget &Target, const Options &Opts) {
  auto RaisePTX = [&](PTXVersion Version) {
    Target.PTXOfLLVM = Target.asLLVMKnowsIt().PTX;
    Target.PTX = Version;
    Target.IsPTXExplicit = true;
  };
  if (StringRef Request = Opts.RequestedArch;
      !Request.empty() && !errorToBool(checkRequestedArch(Request, Target))) {
    Target.ArchOfLLVM = std::exchange(Target.Arch, OffloadArch::parse(Request));
    RaisePTX(getMinPTXVersion(*Target.Arch));
  }
  if (StringRef Request = Opts.RequestedPTX;
      !Request.empty() &&
      !errorToBool(checkRequestedPTXVersion(Request, Target)))
    RaisePTX(*parsePTXVersion(Request));
}

PTXTarget nvptx_ext::getPTXTarget(const TargetMachine &TM,
                                  const Options &Opts) {
  StringRef CPU = TM.getTargetCPU();
  if (CPU.empty())
    CPU = getDefaultCPU(TM);
  if (!TM.getMCSubtargetInfo()->isCPUStringValid(CPU))
    return {CPU, std::nullopt, 0, false, 0, Opts.Target.Words};
  PTXTarget Target = parseTarget(CPU, TM.getTargetFeatureString(), Opts);
  // Older releases of LLVM raise a version that is too low. Newer ones refuse
  // it before we get here.
  if (Target.Arch)
    Target.PTX = std::max(Target.PTX, getMinPTXVersion(*Target.Arch));
  applyRequests(Target, Opts);
  return Target;
}

Error nvptx_ext::checkFeatures(const TargetMachine &TM, const Options &Opts) {
  std::optional<OffloadArch> Arch = getPTXTarget(TM, Opts).Arch;
  for (StringRef Feature : split(TM.getTargetFeatureString(), ',')) {
    std::optional<OffloadArch> Claimed =
        Feature.consume_front("+") ? OffloadArch::parse(Feature) : std::nullopt;
    if (Arch && Claimed && !Arch->includes(*Claimed) &&
        Claimed->getSM() >= Arch->getSM())
      return makeError(
          "the feature +{0} contradicts the target {1}; drop it, or use {2}",
          Feature, Arch->getName(), Opts.Target.Words->adviseTarget(Feature));
  }
  return Error::success();
}

PTXTarget nvptx_ext::findPTXTarget(const TargetMachine *TM, const Module &M,
                                   const Options &Opts) {
  bool HasMachine = TM && TM->getTargetTriple().isNVPTX();
  if (HasMachine && !TM->getTargetCPU().empty())
    return getPTXTarget(*TM, Opts);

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
        CPU, F.getFnAttribute("target-features").getValueAsString(), Opts);
    if (!Oldest || GetAge(Named) < GetAge(*Oldest))
      Oldest = Named;
  }
  if (Oldest)
    return *Oldest;
  return HasMachine ? getPTXTarget(*TM, Opts)
                    : parseTarget(CPUWithoutMachine, "", Opts);
}
