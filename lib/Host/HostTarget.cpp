//===- HostTarget.cpp - What the host compiles for ------------------------===//

#include "Host/HostTarget.h"
#include "Target/Wording.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr OffloadArch DefaultArch(30);

static cl::opt<std::string>
    RequestedVersion(StringRef(PTXOption), cl::value_desc("9.2"),
                     cl::desc("The PTX version, which LLVM need not know"));

/// NVPTX has no use for an ABI's name, and the streamer can see it.
static constexpr StringLiteral ABIPrefix = "ptx";

void nvptx_ext::requestPTXVersion(MCTargetOptions &Options,
                                  PTXVersion Version) {
  Options.ABIName = (ABIPrefix + formatPTXVersion(Version)).str();
}

StringRef nvptx_ext::getRequestedPTXVersion(const MCTargetOptions *Options) {
  StringRef Name = Options ? Options->getABIName() : "";
  return Name.consume_front(ABIPrefix) ? Name : RequestedVersion;
}

Error nvptx_ext::checkRequestedPTXVersion(StringRef Request,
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

/// The highest +ptxNN wins.
static PTXTarget parseTarget(StringRef CPU, StringRef Features) {
  PTXVersion Highest = 0;
  for (StringRef Feature : split(Features, ','))
    if (PTXVersion Version = 0; Feature.consume_front_insensitive("+ptx") &&
                                to_integer(Feature, Version, 10) &&
                                isLLVMPTXVersion(Version))
      Highest = std::max(Highest, Version);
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
