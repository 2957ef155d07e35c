// Prints the GPU as each part of a program sees it.

#include "check.h"
#include <cuda.h>

int askEveryWay();
int askInLibrary();

__global__ void report(int *Out) {
#ifdef __CUDA_ARCH__
  *Out = __CUDA_ARCH__ / 10;
#endif
}

/// Even a constructor must get the right answer.
static const int SeenAtStart = askEveryWay();

int main() {
  int *Compiled = allocate<int>(1), ByDriver = 0;
  report<<<1, 1>>>(Compiled);
  SUCCEEDS(cudaDeviceSynchronize());
  cudaDeviceProp GPU;
  cudaFuncAttributes Kernel;
  cudaFunction_t Handle;
  SUCCEEDS(cudaGetDeviceProperties(&GPU, 0));
  SUCCEEDS(cudaFuncGetAttributes(&Kernel, report));
  SUCCEEDS(cudaGetFuncBySymbol(&Handle, reinterpret_cast<void *>(report)));
  SUCCEEDS(
      cuFuncGetAttribute(&ByDriver, CU_FUNC_ATTRIBUTE_PTX_VERSION, Handle));
  CHECK(ByDriver == Kernel.ptxVersion);
  std::printf("host %d, C++ %d, kernel %d, ptx %d, binary %d; library %d, %d "
              "multiprocessors, %zu KB\n",
              10 * GPU.major + GPU.minor, SeenAtStart, *Compiled,
              Kernel.ptxVersion, Kernel.binaryVersion, askInLibrary(),
              GPU.multiProcessorCount, GPU.sharedMemPerBlockOptin >> 10);
}
