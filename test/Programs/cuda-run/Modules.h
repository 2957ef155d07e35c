//===- Modules.h - The kernels and variables of a program -------*- C++ -*-===//

#ifndef CUDA_RUN_MODULES_H
#define CUDA_RUN_MODULES_H

#include "Kernel.h"
#include "Runtime.h"
#include <memory>

namespace cudarun {

struct LoadedKernel {
  std::string Name;
  const ptx::File *Source;
  int BinaryVersion, NumRegisters, StaticSharedBytes;
  /// What its launch bounds allow.
  int BoundOnThreads;
  int MaxDynamicSharedBytes;
  /// Null until the first launch.
  std::unique_ptr<ptx::Kernel> Code = nullptr;
};

/// \p Key is the host's stub of a kernel, or its handle. These two load the
/// module if they must.
Status findKernel(const void *Key, LoadedKernel *&Out);
Status findVariable(const void *Symbol, const ptx::Region *&Out);

} // namespace cudarun

#endif // CUDA_RUN_MODULES_H
