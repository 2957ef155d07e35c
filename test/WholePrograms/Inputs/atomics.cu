// Atomics that came with Hopper, and libcu++'s own.
#include <cstdio>
#include <cuda/atomic>
#include <cuda_bf16.h>

struct Sums {
  float4 Four;
  __nv_bfloat16 Count;
  int Total;
};

__global__ void addAll(Sums *To) {
  __shared__ int OfBlock;
  if (threadIdx.x == 0)
    OfBlock = 0;
  __syncthreads();
  atomicAdd(&To->Four, make_float4(1, 2, 3, 4));
  atomicAdd(&To->Count, __float2bfloat16(1));
  cuda::atomic_ref<int, cuda::thread_scope_block>(OfBlock).fetch_add(2);
  __syncthreads();
  if (threadIdx.x == 0)
    cuda::atomic_ref<int, cuda::thread_scope_device>(To->Total) += OfBlock;
}

int main() {
  Sums *All = nullptr;
  cudaMallocManaged(&All, sizeof(Sums));
  cudaMemset(All, 0, sizeof(Sums));
  addAll<<<2, 64>>>(All);
  cudaDeviceSynchronize();
  printf("%g %g %g %d\n", All->Four.x, All->Four.w,
         __bfloat162float(All->Count), All->Total);
}
