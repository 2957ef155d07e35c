//===- VersionRequest.cpp - A PTX version that LLVM need not know ---------===//

#include "Backend/VersionRequest.h"
#include "Target/Wording.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<std::string>
    RequestedVersion(StringRef(PTXOption), cl::value_desc("9.2"),
                     cl::desc("The PTX version, which LLVM need not know"));

static thread_local StringRef ScopedVersion;

ScopedVersionRequest::ScopedVersionRequest(const PTXTarget &Target)
    : Version(isLLVMPTXVersion(Target.PTX) ? "" : formatPTXVersion(Target.PTX)),
      Outer(std::exchange(ScopedVersion, Version)) {}

ScopedVersionRequest::~ScopedVersionRequest() { ScopedVersion = Outer; }

StringRef nvptx_ext::getRequestedPTXVersion() {
  return ScopedVersion.empty() ? StringRef(RequestedVersion) : ScopedVersion;
}

Error nvptx_ext::checkRequestedPTXVersion(const PTXTarget &Target) {
  StringRef Request = getRequestedPTXVersion();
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
