//===- Occupancy.h - How many threads and blocks fit ------------*- C++ -*-===//

#ifndef CUDA_RUN_OCCUPANCY_H
#define CUDA_RUN_OCCUPANCY_H

#include "Modules.h"

namespace cudarun {

/// The threads of \p Kernel for which a multiprocessor has registers.
int countThreadsByRegisters(const LoadedKernel &Kernel);
/// The blocks that one multiprocessor can hold at once.
int countResidentBlocks(const LoadedKernel &Kernel, int NumThreads,
                        size_t DynamicSharedBytes);

} // namespace cudarun

#endif // CUDA_RUN_OCCUPANCY_H
