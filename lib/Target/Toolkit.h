//===- Toolkit.h - Finding a file of CUDA -----------------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_TOOLKIT_H
#define NVPTX_EXT_TARGET_TOOLKIT_H

#include "nvptx-ext/OffloadArch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace nvptx_ext {

/// The first of \p PathsInToolkit in the first CUDA toolkit that has one. The
/// folders \p HostToolkits come before the system's.
std::optional<std::string>
findInToolkit(llvm::ArrayRef<llvm::StringRef> PathsInToolkit,
              llvm::ArrayRef<std::string> HostToolkits);

/// Whether CUDA 12 assembles for \p GPU, and CUDA 13 does not.
inline bool needsCUDA12(OffloadArch GPU) {
  return (GPU.getSM() >= 50 && GPU.getSM() < 75) || GPU.getSM() == 101;
}

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_TOOLKIT_H
