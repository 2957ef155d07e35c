//===- HostObject.h - Putting the host part into an object ------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_HOSTOBJECT_H
#define NVPTX_EXT_WRAP_HOSTOBJECT_H

#include "Wrap/Wrap.h"

namespace nvptx_ext {

/// Runs \p Compile, a command of GCC or Clang that writes \p Objects. Each of
/// those that asks CUDA about the GPU then asks the host part, and holds a copy
/// of it. \p Folder is for temporary files.
llvm::Error compileHostObjects(const WrapOptions &Options,
                               llvm::StringRef Folder, const Arguments &Compile,
                               const Arguments &Objects);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_HOSTOBJECT_H
