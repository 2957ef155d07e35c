//===- Compile.h - From IR to PTX in one call -------------------*- C++ -*-===//

#ifndef NVPTX_EXT_COMPILE_H
#define NVPTX_EXT_COMPILE_H

#include "nvptx-ext/TargetSpec.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace nvptx_ext {

struct Compilation {
  /// Empty if there was an error.
  std::string PTX;
  /// Errors and warnings. Each starts on a new line.
  std::string Diagnostics;
};

/// Parses IR or bitcode, optimizes it as -O0 to -O3 do, and generates code. Any
/// number of threads may call this at once.
Compilation compile(llvm::MemoryBufferRef Input, const TargetSpec &Target,
                    unsigned OptLevel = 2);

} // namespace nvptx_ext

#endif // NVPTX_EXT_COMPILE_H
