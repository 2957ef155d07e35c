//===- TargetSpec.cpp - What a host compiles for --------------------------===//

#include "API/Internal.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

Expected<TargetSpec> TargetSpec::create(OffloadArch Arch, unsigned PTXVersion) {
  return create(Arch.getName(), PTXVersion);
}

Expected<TargetSpec> TargetSpec::create(StringRef Name, unsigned PTXVersion) {
  // NVRTC and libNVVM call it compute_80.
  StringRef Rest = Name;
  bool IsVirtual = Rest.consume_front_insensitive("compute_");
  std::optional<OffloadArch> Arch =
      OffloadArch::parse((IsVirtual ? "sm_" : "") + Rest.str());
  if (!Arch)
    return makeError("unknown target '{0}'; use one such as sm_90 or sm_100a",
                     Name);
  if (PTXVersion != 0)
    if (Error E = checkPTXVersion(PTXVersion, *Arch))
      return E;
  return TargetSpec(*Arch, PTXVersion);
}

PTXTarget nvptx_ext::toPTXTarget(const TargetSpec &Spec) {
  return PTXTarget::get(Spec.getArch(), Spec.getPTXVersion(),
                        Spec.Words ? Spec.Words : &CxxVocabulary);
}

void nvptx_ext::setHost(TargetSpec &Spec, const Vocabulary &Words,
                        std::vector<std::string> Toolkits) {
  Spec.Words = &Words;
  Spec.HostToolkits = std::move(Toolkits);
}

Options nvptx_ext::toOptions(const TargetSpec &Spec, const CodeOptions &Given) {
  const Options &CommandLine = getCommandLineOptions();
  Options Opts = CommandLine;
  static_cast<CodeOptions &>(Opts) = Given;
  Opts.expandFastMath();
  Opts.setTarget(toPTXTarget(Spec));
  Opts.HostToolkits = Spec.HostToolkits;
  Opts.Emulates |= Spec.allowsEmulation();
  Opts.KeepsLibCalls |= CommandLine.KeepsLibCalls;
  Opts.UpgradesConversions |= CommandLine.UpgradesConversions;
  if (Given.LibDevice.empty())
    Opts.LibDevice = CommandLine.LibDevice;
  return Opts;
}
