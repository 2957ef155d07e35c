// Another library of the process, with the two functions of PyTorch's that keep
// the GPU's properties.

#include "check.h"

namespace at::cuda {
cudaDeviceProp *getDeviceProperties(signed char Device) {
  static cudaDeviceProp GPU;
  SUCCEEDS(cudaGetDeviceProperties(&GPU, Device));
  return &GPU;
}
cudaDeviceProp *getCurrentDeviceProperties() { return getDeviceProperties(0); }
} // namespace at::cuda

int askInLibrary() {
  const cudaDeviceProp *GPU = at::cuda::getCurrentDeviceProperties();
  return 10 * GPU->major + GPU->minor;
}
