// Uses nothing but NVIDIA's types. The plugin alone makes it several times
// shorter on a GPU that has no fp8 and no fp4:
//
//   clang++ -fpass-plugin=NVPTXExt.so -Rpass=nvptx-ext -O2 --offload-arch=sm_80
//   -c nvidia_types.cu

#include <cuda_fp4.h>
#include <cuda_fp8.h>

extern "C" __global__ void toFP8(const float4 *In, __nv_fp8x4_e4m3 *Out) {
  Out[threadIdx.x] = __nv_fp8x4_e4m3(In[threadIdx.x]);
}

extern "C" __global__ void fromFP8(const __nv_fp8x4_e4m3 *In, float4 *Out) {
  Out[threadIdx.x] = float4(In[threadIdx.x]);
}

extern "C" __global__ void toFP4(const float4 *In, __nv_fp4x4_e2m1 *Out) {
  Out[threadIdx.x] = __nv_fp4x4_e2m1(In[threadIdx.x]);
}

extern "C" __global__ void fromFP4(const __nv_fp4x4_e2m1 *In, float4 *Out) {
  Out[threadIdx.x] = float4(In[threadIdx.x]);
}
