//===- Header.h - The .version and the .target of a file --------*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_HEADER_H
#define NVPTX_EXT_RETARGET_HEADER_H

#include "Target/PTXTarget.h"

namespace nvptx_ext {

/// Both are parts of the text that was read.
struct PTXHeader {
  llvm::StringRef Version, Target;
};

/// The error says what \p Text is, if it is no PTX.
llvm::Expected<PTXHeader> readHeader(llvm::StringRef Text);

/// The version to write for \p Arch. Where possible, it is that of \p Header.
PTXVersion chooseVersion(const PTXHeader &Header, OffloadArch Arch);

/// \p Arch with the highest version up to \p Version that our records know.
PTXTarget getKnownTarget(OffloadArch Arch, PTXVersion Version);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_HEADER_H
