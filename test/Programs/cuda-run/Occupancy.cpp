//===- Occupancy.cpp - A kernel's attributes, and what fits ---------------===//

#include "Occupancy.h"

using namespace cudarun;

static size_t roundUp(size_t Value, size_t Unit) {
  return (Value + Unit - 1) / Unit * Unit;
}

/// Each quarter of a multiprocessor has a quarter of the registers, and gives a
/// thread a multiple of 8.
int cudarun::countThreadsByRegisters(const LoadedKernel &Kernel) {
  int OfWarp = roundUp(std::max(Kernel.NumRegisters, 1), 8) * ptx::WarpSize;
  return GPU::NumRegisters / 4 / OfWarp * 4 * ptx::WarpSize;
}

int cudarun::countResidentBlocks(const LoadedKernel &Kernel, int NumThreads,
                                 size_t DynamicSharedBytes) {
  const GPU &G = getGPU();
  if (NumThreads > GPU::MaxThreadsOfBlock ||
      DynamicSharedBytes > size_t(Kernel.MaxDynamicSharedBytes))
    return 0;
  int Shared = roundUp(Kernel.StaticSharedBytes + DynamicSharedBytes +
                           G.getReservedBytes(),
                       128);
  int Threads = std::min(G.MaxThreads, countThreadsByRegisters(Kernel));
  return std::min({G.MaxBlocks,
                   Threads / int(roundUp(NumThreads, ptx::WarpSize)),
                   (G.SharedKB << 10) / std::max(Shared, 1)});
}

static Status withKernel(const void *Key,
                         const std::function<Status(LoadedKernel &)> &Use) {
  return call([&] {
    LoadedKernel *Kernel = nullptr;
    Status Error = findKernel(Key, Kernel);
    return Error != Success ? Error : Use(*Kernel);
  });
}

API Status cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Out,
                                                         const void *Key,
                                                         int NumThreads,
                                                         size_t Shared) {
  return withKernel(Key, [&](LoadedKernel &Kernel) {
    if (NumThreads <= 0)
      return InvalidValue;
    *Out = countResidentBlocks(Kernel, NumThreads, Shared);
    return Success;
  });
}
ALIAS(cudaOccupancyMaxActiveBlocksPerMultiprocessor,
      cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)

namespace {
/// cudaFuncAttributes.
struct KernelAttributes {
  size_t SharedBytes, ConstantBytes, LocalBytes;
  int MaxThreads, NumRegisters, PTXVersion, BinaryVersion, CacheMode,
      MaxDynamicSharedBytes, Others[24];
};
} // namespace

static KernelAttributes getAttributes(const LoadedKernel &Kernel) {
  return {size_t(Kernel.StaticSharedBytes),
          0,
          0,
          std::min(Kernel.BoundOnThreads, countThreadsByRegisters(Kernel)),
          Kernel.NumRegisters,
          int(Kernel.Source->SM),
          Kernel.BinaryVersion,
          0,
          Kernel.MaxDynamicSharedBytes,
          {}};
}

API Status cudaFuncGetAttributes(KernelAttributes *Out, const void *Key) {
  return withKernel(Key, [&](LoadedKernel &Kernel) {
    *Out = getAttributes(Kernel);
    return Success;
  });
}

API Status cuFuncGetAttribute(int *Out, unsigned Which, const void *Key) {
  return withKernel(Key, [&](LoadedKernel &Kernel) {
    KernelAttributes All = getAttributes(Kernel);
    // In the order of CUfunction_attribute.
    const int Values[] = {All.MaxThreads,
                          int(All.SharedBytes),
                          0,
                          0,
                          All.NumRegisters,
                          All.PTXVersion,
                          All.BinaryVersion,
                          All.CacheMode,
                          All.MaxDynamicSharedBytes};
    *Out = Which < std::size(Values) ? Values[Which] : 0;
    return Success;
  });
}
ALIAS(cuFuncGetAttribute, cuKernelGetAttribute)

API Status cudaFuncSetAttribute(const void *Key, int Which, int Value) {
  constexpr int MaxDynamicShared = 8, Carveout = 9;
  return withKernel(Key, [&](LoadedKernel &Kernel) {
    // The later attributes are about clusters.
    if (Which != MaxDynamicShared)
      return Which == Carveout || getGPU().SM >= 90 ? Success : InvalidValue;
    if (Value < 0 ||
        Value > getGPU().getMaxSharedBytes() - Kernel.StaticSharedBytes)
      return InvalidValue;
    Kernel.MaxDynamicSharedBytes = Value;
    return Success;
  });
}
ALIAS(cudaFuncSetAttribute, cuFuncSetAttribute)
