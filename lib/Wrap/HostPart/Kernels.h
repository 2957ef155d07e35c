//===- Kernels.h - The file that each kernel is from ------------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_HOSTPART_KERNELS_H
#define NVPTX_EXT_WRAP_HOSTPART_KERNELS_H

#include "Beliefs.h"
#include <string.h>

namespace nvptx_ext_host {

struct KnownKernel {
  /// The address of its host stub, or a handle of the runtime or the driver.
  const void *Key;
  const void *Stub;
  const char *Name;
  const NVPTXExtFile *File;
  KnownKernel *Next;
};

/// A hash table that only grows, so that any thread may read it without a lock.
static KnownKernel *&getBucket(const void *Key) {
  constexpr size_t NumBuckets = 1021;
  static KnownKernel *Buckets[NumBuckets];
  return Buckets[reinterpret_cast<uintptr_t>(Key) % NumBuckets];
}

/// Null for a kernel that wrap has not seen.
static const KnownKernel *findKernel(const void *Key) {
  const KnownKernel *Each = __atomic_load_n(&getBucket(Key), __ATOMIC_ACQUIRE);
  while (Each && Each->Key != Key)
    Each = Each->Next;
  return Each;
}

static void addKernel(const void *Key, const KnownKernel &Kernel) {
  if (findKernel(Key))
    return;
  auto *Entry = allocate<KnownKernel>();
  *Entry = {Key, Kernel.Stub, Kernel.Name, Kernel.File, nullptr};
  while (!__atomic_compare_exchange_n(&getBucket(Key), &Entry->Next, Entry,
                                      false, __ATOMIC_RELEASE,
                                      __ATOMIC_RELAXED))
    ;
}

static const NVPTXExtFile *FileOfNextKernel;
static const FatbinWrapper *LatestFatbin;

/// A device link adds these from libcudadevrt. No host code launches them.
static bool isOfDeviceRuntime(const char *Kernel) {
  return strstr(Kernel, "_cuda_device_runtime_cu_") != nullptr;
}

/// nvcc's code registers a fatbin, and then its kernels.
static void registerKernel(const void *Stub, const char *Name) {
  if (FileOfNextKernel) {
    addKernel(Stub, {Stub, Stub, Name, FileOfNextKernel, nullptr});
    FileOfNextKernel = nullptr;
  } else if (LatestFatbin && !isOfDeviceRuntime(Name)) {
    addUnwrappedFile(*LatestFatbin->Header);
    LatestFatbin = nullptr;
  }
}

static int noteHandle(int Status, void **Handle, const void *Stub) {
  if (const KnownKernel *Kernel = findKernel(Stub); Kernel && Status == Success)
    addKernel(*Handle, *Kernel);
  return Status;
}

} // namespace nvptx_ext_host

#endif // NVPTX_EXT_WRAP_HOSTPART_KERNELS_H
