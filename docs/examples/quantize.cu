// A whole CUDA program: wraps angles into [0, 2 pi) and stores them as fp8.
//
//   clang++ -fpass-plugin=NVPTXExt.so -O2 -gline-tables-only
//   --offload-arch=sm_89 quantize.cu -lcudart

#include "nvptx-ext/Device.h"
#include <cstdio>

using namespace nvptx_ext::device;
using Angles = Vector<float, 4>;
using Codes = Narrow<NumberFormat::E4M3, 4>;

__global__ void quantize(const Angles *In, Codes *Out) {
  Angles Wrapped = exactRemainder<FPRoundingMode::ROUND_RM>(In[threadIdx.x],
                                                            Angles(6.2831855f));
  Out[threadIdx.x] = convert<NumberFormat::E4M3>(Wrapped);
}

int main() {
  Angles *In = nullptr;
  Codes *Out = nullptr;
  if (cudaMallocManaged(&In, sizeof *In) ||
      cudaMallocManaged(&Out, sizeof *Out)) {
    std::printf("no GPU: %s\n", cudaGetErrorString(cudaGetLastError()));
    return 2;
  }
  *In = {1, -1, 1e9f, 7};
  quantize<<<1, 1>>>(In, Out);
  if (cudaDeviceSynchronize())
    return 1;
  for (int I = 0; I < 4; ++I)
    std::printf("%g: 0x%02X\n", (*In)[I], Out->Bits[I]);
}
