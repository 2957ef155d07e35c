//===- VersionRequest.h - A PTX version that LLVM need not know -*- C++ -*-===//

#ifndef NVPTX_EXT_BACKEND_VERSIONREQUEST_H
#define NVPTX_EXT_BACKEND_VERSIONREQUEST_H

#include "Target/PTXTarget.h"

namespace nvptx_ext {

/// The version that is asked for, as text: by the innermost
/// ScopedVersionRequest of this thread, or else by -nvptx-ext-ptx. Empty if
/// there is none.
llvm::StringRef getRequestedPTXVersion();

/// Checks that the request, if there is one, fits \p Target.
llvm::Error checkRequestedPTXVersion(const PTXTarget &Target);

/// If LLVM lacks the PTX version of a target, asks for that version in the
/// pipelines that this thread builds while the object lives.
class ScopedVersionRequest {
public:
  explicit ScopedVersionRequest(const PTXTarget &Target);
  ScopedVersionRequest(const ScopedVersionRequest &) = delete;
  ScopedVersionRequest &operator=(const ScopedVersionRequest &) = delete;
  ~ScopedVersionRequest();

private:
  std::string Version;
  llvm::StringRef Outer;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_BACKEND_VERSIONREQUEST_H
