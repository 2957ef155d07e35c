//===- Devices.cpp - Questions about the one GPU --------------------------===//

#include "Runtime.h"
#include <cstdio>
#include <cstring>
#include <vector>

using namespace cudarun;

namespace {
struct Property {
  /// Its cudaDeviceAttr.
  int Attribute;
  /// Where it is in the cudaDeviceProp of CUDA 12 and 13, or 0.
  size_t Offset12, Offset13;
  int Value;
};
} // namespace

/// All others are 0, so the GPU lacks those features.
static std::vector<Property> getProperties() {
  const GPU &G = getGPU();
  // clang-format off
  return {{1, 320, 320, GPU::MaxThreadsOfBlock},
          {2, 324, 324, 1024}, {3, 328, 328, 1024}, {4, 332, 332, 64},        // maxThreadsDim
          {5, 336, 336, INT32_MAX}, {6, 340, 340, 65535}, {7, 344, 344, 65535}, // maxGridSize
          {8, 296, 296, GPU::DefaultSharedBytes},
          {9, 352, 352, 65536},               // totalConstMem
          {10, 308, 308, 32},                 // warpSize
          {11, 312, 312, INT32_MAX},          // memPitch
          {12, 304, 304, GPU::NumRegisters},
          {13, 348, 0, 1'400'000},            // clockRate
          {14, 368, 368, 512},                // textureAlignment
          {16, 388, 384, G.NumMultiprocessors},
          {18, 396, 388, G.IsTegra},          // integrated
          {19, 400, 392, 1},                  // canMapHostMemory
          {31, 576, 560, 1},                  // concurrentKernels
          {36, 608, 0, 1'200'000},            // memoryClockRate
          {37, 612, 592, 384},                // memoryBusWidth
          {38, 616, 596, 4 << 20},            // l2CacheSize
          {39, 624, 604, G.MaxThreads},
          {41, 604, 588, 1},                  // unifiedAddressing
          {75, 360, 360, G.SM / 10}, {76, 364, 364, G.SM % 10},
          {81, 640, 624, G.SharedKB << 10},
          {82, 648, 632, GPU::NumRegisters},
          {83, 652, 636, 1},                  // managedMemory
          {89, 676, 656, 1},                  // concurrentManagedAccess
          {95, 688, 668, 1},                  // cooperativeLaunch
          {97, 696, 672, G.getMaxSharedBytes()},
          {106, 712, 688, G.MaxBlocks},
          {111, 720, 696, G.getReservedBytes()},
          {115, 744, 720, 1},                 // memoryPoolsSupported
          {120, 772, 748, G.SM >= 90}};       // clusterLaunch
  // clang-format on
}

static Status onDevice(int Device, const std::function<void()> &Work = [] {}) {
  return call([&] {
    if (Device != 0)
      return InvalidDevice;
    Work();
    return Success;
  });
}

/// A value has 4 or 8 bytes. The host is little-endian, so 4 will do for both.
static Status fillProperties(char *Out, int Device, size_t Size,
                             size_t Property::*Offset) {
  return onDevice(Device, [&] {
    std::memset(Out, 0, Size);
    std::snprintf(Out, 256, "%s (cuda-run)", getGPU().Name);
    std::memcpy(Out + 288, &TotalMemoryBytes, sizeof TotalMemoryBytes);
    for (const Property &Each : getProperties())
      if (Each.*Offset != 0)
        std::memcpy(Out + Each.*Offset, &Each.Value, sizeof Each.Value);
  });
}

API Status cudaGetDeviceProperties_v2(char *Out, int Device) {
  return fillProperties(Out, Device, 1032, &Property::Offset12);
}
API Status cudaGetDeviceProperties(char *Out, int Device) {
  return fillProperties(Out, Device, 1008, &Property::Offset13);
}

API Status cudaDeviceGetAttribute(int *Out, int Attribute, int Device) {
  return onDevice(Device, [&] {
    *Out = 0;
    for (const Property &Each : getProperties())
      if (Each.Attribute == Attribute)
        *Out = Each.Value;
  });
}
ALIAS(cudaDeviceGetAttribute, cuDeviceGetAttribute)

API Status cuDeviceComputeCapability(int *Major, int *Minor, int Device) {
  return onDevice(Device, [&] {
    *Major = getGPU().SM / 10;
    *Minor = getGPU().SM % 10;
  });
}

template <typename T> static Status answer(T *Out, T Value, int Device = 0) {
  return onDevice(Device, [&] { *Out = Value; });
}

API Status cudaGetDeviceCount(int *Out) { return answer(Out, 1); }
ALIAS(cudaGetDeviceCount, cuDeviceGetCount)
API Status cudaGetDevice(int *Out) { return answer(Out, 0); }
ALIAS(cudaGetDevice, cuCtxGetDevice)
API Status cuDeviceGet(int *Out, int Device) { return answer(Out, 0, Device); }
API Status cudaDriverGetVersion(int *Out) { return answer(Out, 13020); }
ALIAS(cudaDriverGetVersion, cudaRuntimeGetVersion)
ALIAS(cudaDriverGetVersion, cuDriverGetVersion)
API Status cudaDeviceCanAccessPeer(int *Out, int Device, int) {
  return answer(Out, 0, Device);
}
API Status cudaDeviceGetPCIBusId(char *Out, int Size, int Device) {
  return onDevice(Device, [&] { std::snprintf(Out, Size, "0000:00:00.0"); });
}
API Status cuDeviceGetName(char *Out, int Size, int Device) {
  return onDevice(Device,
                  [&] { std::snprintf(Out, Size, "%s", getGPU().Name); });
}

API Status cudaSetDevice(int Device) { return onDevice(Device); }
/// It also stands for the calls whose arguments change no result here.
API Status cudaDeviceSynchronize() { return onDevice(0); }
ALIAS(cudaDeviceSynchronize, cudaDeviceReset)
ALIAS(cudaDeviceSynchronize, cudaSetDeviceFlags)
ALIAS(cudaDeviceSynchronize, cudaDeviceSetCacheConfig)
ALIAS(cudaDeviceSynchronize, cudaDeviceSetLimit)
ALIAS(cudaDeviceSynchronize, cudaFuncSetCacheConfig)
ALIAS(cudaDeviceSynchronize, cudaMemAdvise)
ALIAS(cudaDeviceSynchronize, cudaMemPrefetchAsync)
ALIAS(cudaDeviceSynchronize, cudaProfilerStart)
ALIAS(cudaDeviceSynchronize, cudaProfilerStop)
ALIAS(cudaDeviceSynchronize, cuInit)
ALIAS(cudaDeviceSynchronize, cuCtxSynchronize)
ALIAS(cudaDeviceSynchronize, cuCtxSetCurrent)

/// There is only one context.
API Status cuCtxGetCurrent(const void **Out) {
  return answer<const void *>(Out, &getGPU());
}
ALIAS(cuCtxGetCurrent, cuDevicePrimaryCtxRetain)
API Status cuStreamGetCtx(void *, const void **Out) {
  return cuCtxGetCurrent(Out);
}
