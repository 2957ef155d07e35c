//===- VersionStream.h - A .version that LLVM does not know -----*- C++ -*-===//

#ifndef NVPTX_EXT_HOST_VERSIONSTREAM_H
#define NVPTX_EXT_HOST_VERSIONSTREAM_H

#include "Target/PTXTarget.h"
#include "llvm/Support/FormattedStream.h"

namespace nvptx_ext {

/// Passes PTX on to \p Out, with \p Version in the header of each module.
std::unique_ptr<llvm::formatted_raw_ostream>
replaceVersion(std::unique_ptr<llvm::formatted_raw_ostream> Out,
               PTXVersion Version);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOST_VERSIONSTREAM_H
