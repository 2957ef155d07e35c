//===- VersionRequest.h - -nvptx-ext-ptx ------------------------*- C++ -*-===//

#ifndef NVPTX_EXT_HOST_VERSIONREQUEST_H
#define NVPTX_EXT_HOST_VERSIONREQUEST_H

#include "Target/PTXTarget.h"

namespace llvm {
class MCTargetOptions;
} // namespace llvm

namespace nvptx_ext {

/// As -nvptx-ext-ptx, for one target machine.
void requestPTXVersion(llvm::MCTargetOptions &Options, PTXVersion Version);
/// What either has asked for, as text; or else empty.
llvm::StringRef getRequestedPTXVersion(const llvm::MCTargetOptions *Options);
/// Checks that such a request, if there is one, fits \p Target.
llvm::Error checkRequestedPTXVersion(llvm::StringRef Request,
                                     const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOST_VERSIONREQUEST_H
