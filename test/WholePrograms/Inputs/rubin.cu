// Converts to and from the formats of sm_107 on the GPU, and on the host.

#include "check.h"
#include <cstring>
#include <cuda_fp4.h>
#include <cuda_fp8.h>

struct Codes {
  unsigned Nearest, Upward, Widened, Truncated;
};

__host__ __device__ Codes convert(float2 Pair) {
  const auto Nearest =
      __nv_cvt_float2_to_ue5m3x2(Pair, __NV_SATFINITE, cudaRoundNearest);
  const __half2_raw Wide = __nv_cvt_ue5m3x2_to_halfraw2(Nearest);
  return {Nearest,
          __nv_cvt_float2_to_ue5m3x2(Pair, __NV_NOSAT, cudaRoundPosInf),
          Wide.x | unsigned(Wide.y) << 16,
          __nv_cvt_float2_to_fp4x2(Pair, __NV_E2M1, cudaRoundZero)};
}

__global__ void convertAll(Codes *Out, const float2 *In) {
  unsigned I = blockIdx.x * blockDim.x + threadIdx.x;
  Out[I] = convert(In[I]);
}

int main() {
  // Each sign and exponent, with five bits of the fraction, and the next float.
  constexpr unsigned Count = 1 << 14;
  auto *In = allocate<float2>(Count);
  auto *Out = allocate<Codes>(Count);
  for (unsigned I = 0; I < Count; ++I) {
    const unsigned Bits[] = {I << 18, I << 18 | 1};
    std::memcpy(&In[I], Bits, sizeof(Bits));
  }
  convertAll<<<Count / 128, 128>>>(Out, In);
  SUCCEEDS(cudaGetLastError());
  SUCCEEDS(cudaDeviceSynchronize());
  for (unsigned I = 0; I < Count; ++I) {
    const Codes Expected = convert(In[I]);
    CHECK(std::memcmp(&Out[I], &Expected, sizeof(Codes)) == 0);
  }
  std::puts("the codes are right");
}
