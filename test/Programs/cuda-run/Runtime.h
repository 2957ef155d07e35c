//===- Runtime.h - What the parts of the runtime share ----------*- C++ -*-===//
//
// The runtime needs no header of a toolkit, and serves CUDA 12 and 13. All work
// is done at once, on the thread that asks for it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_RUN_RUNTIME_H
#define CUDA_RUN_RUNTIME_H

#include "DeviceMemory.h"
#include "GPUs.h"
#include <functional>

/// Starts the definition of one of CUDA's functions.
#define API extern "C" [[gnu::visibility("default")]]
/// Gives such a function a second name, such as that for a stream per thread.
#define ALIAS(Name, Other) API [[gnu::alias(#Name)]] decltype(Name) Other;

namespace cudarun {

/// cudaError_t. The driver has the same numbers for those that we give it.
enum Status : int {
  Success = 0,
  InvalidValue = 1,
  MemoryAllocation = 2,
  InvalidConfiguration = 9,
  InvalidSymbol = 13,
  InvalidDeviceFunction = 98,
  InvalidDevice = 101,
  NoKernelImageForDevice = 209,
  InvalidResourceHandle = 400,
  IllegalState = 401,
  IllegalAddress = 700,
  LaunchOutOfResources = 701,
  Assert = 710,
  MisalignedAddress = 716,
  LaunchFailure = 719,
  CooperativeLaunchTooLarge = 720,
  NotSupported = 801,
  InvalidClusterSize = 912
};

struct Extent {
  unsigned X, Y, Z;
  uint64_t getVolume() const { return uint64_t(X) * Y * Z; }
};

const GPU &getGPU();
ptx::DeviceMemory &getMemory();
constexpr size_t TotalMemoryBytes = size_t(16) << 30;

/// Runs the \p Body of a call under the one lock, and keeps its error as the
/// thread's last one. After a fault of a kernel, it returns that instead.
Status call(const std::function<Status()> &Body);
/// As on a GPU, the launch itself succeeds, and all later calls fail.
void setFault(Status Fault);
/// Ends the program with the status 2.
[[noreturn]] void giveUp(const std::string &Reason);

/// Does \p Work now, or adds it to the graph that \p Stream is capturing.
Status enqueue(void *Stream, std::function<void()> Work);
bool isCapturing(void *Stream);
/// cudaEventRecord.
Status recordEvent(void *Event, void *Stream);

} // namespace cudarun

#endif // CUDA_RUN_RUNTIME_H
