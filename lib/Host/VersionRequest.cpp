//===- VersionRequest.cpp - -nvptx-ext-ptx --------------------------------===//

#include "Host/VersionRequest.h"
#include "Target/Wording.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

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
