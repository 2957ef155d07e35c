//===- Toolkit.h - Finding a file of CUDA -----------------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_TOOLKIT_H
#define NVPTX_EXT_TARGET_TOOLKIT_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace nvptx_ext {

/// The file \p PathInToolkit of the first CUDA toolkit that has it.
std::optional<std::string> findInToolkit(llvm::StringRef PathInToolkit);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_TOOLKIT_H
