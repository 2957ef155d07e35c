//===- Errors.cpp - The state of a process, and its errors ----------------===//

#include "Runtime.h"
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

using namespace cudarun;

static thread_local Status LastError = Success;
static Status KernelFault = Success;

void cudarun::giveUp(const std::string &Reason) {
  std::fflush(nullptr);
  std::fprintf(stderr, "cuda-run: error: %s\n", Reason.c_str());
  std::_Exit(2);
}

const GPU &cudarun::getGPU() {
  const char *Name = std::getenv(GPUVariable);
  static const GPU *Played = Name ? findGPU(Name) : nullptr;
  if (!Played)
    giveUp("start this program with cuda-run --gpu=sm_80");
  return *Played;
}

// Programs call CUDA from their destructors too, so no state is ever destroyed.

ptx::DeviceMemory &cudarun::getMemory() {
  static auto *Memory = new ptx::DeviceMemory;
  return *Memory;
}

Status cudarun::call(const std::function<Status()> &Body) {
  static auto *Lock = new std::recursive_mutex;
  std::lock_guard Guard(*Lock);
  Status Result = KernelFault != Success ? KernelFault : Body();
  if (Result != Success)
    LastError = Result;
  return Result;
}

void cudarun::setFault(Status Fault) { KernelFault = Fault; }

API Status cudaPeekAtLastError() {
  call([] { return Success; });
  return LastError;
}

API Status cudaGetLastError() {
  cudaPeekAtLastError();
  return std::exchange(LastError, Success);
}

/// Its name, and what it means.
static std::pair<const char *, const char *> describe(Status Error) {
  switch (Error) {
#define DESCRIBE(Name, Text)                                                   \
  case Name:                                                                   \
    return {"cudaError" #Name, Text};
    DESCRIBE(InvalidValue, "invalid argument")
    DESCRIBE(MemoryAllocation, "out of memory")
    DESCRIBE(InvalidConfiguration, "invalid configuration argument")
    DESCRIBE(InvalidSymbol, "invalid device symbol")
    DESCRIBE(InvalidDeviceFunction, "invalid device function")
    DESCRIBE(InvalidDevice, "invalid device ordinal")
    DESCRIBE(NoKernelImageForDevice,
             "no kernel image is available for execution on the device")
    DESCRIBE(InvalidResourceHandle, "invalid resource handle")
    DESCRIBE(IllegalState, "illegal state")
    DESCRIBE(IllegalAddress, "an illegal memory access was encountered")
    DESCRIBE(LaunchOutOfResources, "too many resources requested for launch")
    DESCRIBE(Assert, "device-side assert triggered")
    DESCRIBE(MisalignedAddress, "misaligned address")
    DESCRIBE(LaunchFailure, "unspecified launch failure")
    DESCRIBE(CooperativeLaunchTooLarge, "too many blocks in cooperative launch")
    DESCRIBE(NotSupported, "operation not supported")
    DESCRIBE(InvalidClusterSize, "invalid cluster size")
#undef DESCRIBE
  case Success:
    return {"cudaSuccess", "no error"};
  }
  return {"unrecognized error code", "unrecognized error code"};
}

API const char *cudaGetErrorName(Status Error) { return describe(Error).first; }
API const char *cudaGetErrorString(Status Error) {
  return describe(Error).second;
}
API Status cuGetErrorString(Status Error, const char **Out) {
  *Out = describe(Error).second;
  return Success;
}
