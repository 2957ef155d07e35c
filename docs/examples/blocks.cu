// Quantizes and dequantizes MXFP4 and NVFP4 blocks, on any GPU.
//
//   clang++ -fpass-plugin=NVPTXExt.so -mllvm -nvptx-ext-emulate -O2
//   --offload-arch=sm_80 -c blocks.cu

#include "nvptx-ext/Device.h"
#include <cuda_bf16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>

using namespace nvptx_ext::device;

template <int N> __device__ float getLargestMagnitude(Vector<float, N> X) {
  return __builtin_reduce_max(__builtin_elementwise_abs(X));
}

// MXFP4: 32 codes share a power of two.
struct MXFP4 {
  Block<__nv_fp4x2_e2m1, 16> Codes;
  __nv_fp8_e8m0 Scale;
};
using BFloats = Block<__nv_bfloat162, 16>;

extern "C" __device__ MXFP4 quantizeMXFP4(BFloats X) {
  // The largest magnitude lands in the highest binade of e2m1, from 4 up.
  float Largest = getLargestMagnitude<32>(convert<NumberFormat::Float>(X));
  auto Scale = convert<__nv_fp8_e8m0, FPRoundingMode::ROUND_RZ>(Largest / 4);
  return {convertScaled<decltype(MXFP4::Codes)>(X, Scale), Scale};
}

extern "C" __device__ BFloats dequantizeMXFP4(MXFP4 Q) {
  return convertScaled<BFloats>(Q.Codes, Q.Scale);
}

// NVFP4: 16 codes share an e4m3, and all blocks of a tensor share a float.
struct NVFP4 {
  Block<__nv_fp4x4_e2m1, 4> Codes;
  __nv_fp8_e4m3 Scale;
};
using Floats = Block<float4, 4>;

extern "C" __device__ NVFP4 quantizeNVFP4(Floats X, float TensorScale) {
  // The largest magnitude lands on 6, the largest e2m1.
  auto Numbers = __builtin_bit_cast(Vector<float, 16>, X);
  auto Scale = convert<__nv_fp8_e4m3>(getLargestMagnitude<16>(Numbers) /
                                      (6 * TensorScale));
  float Step = convert<float>(Scale) * TensorScale;
  float Inverse = Step == 0 ? 0 : 1 / Step;
  return {convert<decltype(NVFP4::Codes)>(Numbers * Inverse), Scale};
}

extern "C" __device__ Floats dequantizeNVFP4(NVFP4 Q, float TensorScale) {
  float Step = convert<float>(Q.Scale) * TensorScale;
  return __builtin_bit_cast(Floats,
                            convert<NumberFormat::Float>(Q.Codes) * Step);
}

__global__ void dequantize(const MXFP4 *In, BFloats *Out) {
  Out[threadIdx.x] = dequantizeMXFP4(In[threadIdx.x]);
}
