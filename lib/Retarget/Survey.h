//===- Survey.h - What retargeting a file would replace ---------*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_SURVEY_H
#define NVPTX_EXT_RETARGET_SURVEY_H

#include "Retarget/Header.h"

namespace nvptx_ext {

struct Survey {
  /// The statements that the target lacks, and those of them that nothing
  /// replaces.
  size_t NumMissing = 0, NumRefused = 0;
  /// The lowest target, from the given one on, for which the result is also
  /// right on each later GPU whose driver compiles it.
  OffloadArch Portable;
};

/// Much quicker than retargeting. \p Header is that of \p Text.
Survey survey(llvm::StringRef Text, const PTXHeader &Header, OffloadArch Arch);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_SURVEY_H
