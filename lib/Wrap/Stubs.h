//===- Stubs.h - Kernels that a guard has left empty ------------*- C++ -*-===//
//
// A build for one GPU often compiles the kernels for the others to a bare ret.
// Host code that we cannot reach, such as Python, sees the real GPU and may
// choose one of those.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_WRAP_STUBS_H
#define NVPTX_EXT_WRAP_STUBS_H

#include "Wrap/Images.h"

namespace nvptx_ext {

/// \p Text, the PTX of \p From, with a trap in each kernel that does nothing
/// here but has code when it is compiled for one of \p GPUs. Empty if there is
/// none.
llvm::Expected<std::optional<std::string>>
trapStubs(const Source &From, llvm::StringRef Text,
          llvm::ArrayRef<OffloadArch> GPUs);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_STUBS_H
