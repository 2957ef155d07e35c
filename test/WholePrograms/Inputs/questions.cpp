// Each way in which a file without kernels can ask for the GPU.

#include "check.h"
#include <cuda.h>
#include <dlfcn.h>
#include <initializer_list>

namespace at::cuda {
cudaDeviceProp *getCurrentDeviceProperties();
cudaDeviceProp *getDeviceProperties(signed char Device);
} // namespace at::cuda

static int askDriver(void *Function) {
  auto *Get = reinterpret_cast<decltype(cuDeviceGetAttribute) *>(Function);
  int Major = 0, Minor = 0;
  SUCCEEDS(Get(&Major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
  SUCCEEDS(Get(&Minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
  return 10 * Major + Minor;
}

/// All must give the same answer.
int askEveryWay() {
  cudaDeviceProp GPU;
  SUCCEEDS(cudaGetDeviceProperties(&GPU, 0));
  int SM = 10 * GPU.major + GPU.minor, Major = 0, Minor = 0;
  SUCCEEDS(
      cudaDeviceGetAttribute(&Major, cudaDevAttrComputeCapabilityMajor, 0));
  SUCCEEDS(
      cudaDeviceGetAttribute(&Minor, cudaDevAttrComputeCapabilityMinor, 0));
  CHECK(10 * Major + Minor == SM);
  CHECK(askDriver(reinterpret_cast<void *>(&cuDeviceGetAttribute)) == SM);

  void *Found = nullptr;
  SUCCEEDS(cudaGetDriverEntryPointByVersion("cuDeviceGetAttribute", &Found,
                                            12000, cudaEnableDefault));
  CHECK(askDriver(Found) == SM);
  SUCCEEDS(cuGetProcAddress("cuDeviceGetAttribute", &Found, 12000, 0, nullptr));
  CHECK(askDriver(Found) == SM);
#ifdef WRAPPED
  auto *LookUp = reinterpret_cast<decltype(cuGetProcAddress) *>(
      dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2"));
  SUCCEEDS(LookUp("cuDeviceGetAttribute", &Found, 12000, 0, nullptr));
  CHECK(askDriver(Found) == SM);
#endif

  for (const cudaDeviceProp *OfPyTorch :
       {at::cuda::getCurrentDeviceProperties(),
        at::cuda::getDeviceProperties(0)}) {
    CHECK(10 * OfPyTorch->major + OfPyTorch->minor == SM);
    CHECK(OfPyTorch->multiProcessorCount == GPU.multiProcessorCount);
  }
  return SM;
}
