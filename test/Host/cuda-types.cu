// Device.h with CUDA's types, executed. The functions are named as the checkers
// expect.
// REQUIRES: newest-llvm, clang, cuda-headers
// clang-format off
// DEFINE: %{clang} = clang++ --cuda-path=%cuda-for-clang -fpass-plugin=%plugin -I%root/include -w \
// DEFINE:   -mllvm -nvptx-ext-emulate --offload-arch=sm_80 --cuda-device-only %s
// RUN: %assemble %{clang} -O2 -S -o - > %t.ptx
// RUN: not grep local %t.ptx
// RUN: conversion-check --inputs=sample %t.ptx | FileCheck %s
// CHECK: 14 of 14 functions are exact

// RUN: not %{clang} -fsyntax-only -DMISTAKES 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR-DAG: the operand and the result must have as many elements
// ERROR-DAG: an array of single e2m1 codes is not packed
// ERROR-DAG: pass one ue8m0 scale, or one for each element
// clang-format on

#include "nvptx-ext/Device.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

using namespace nvptx_ext::device;

// In a Block, even a type with a copy constructor is passed by value.
#define CONVERSION(Name, From, M, To, N, ...)                                  \
  extern "C" __device__ Block<To, N> Name(Block<From, M> X) {                  \
    Block<To, N> Result;                                                       \
    __VA_ARGS__;                                                               \
    return Result;                                                             \
  }
#define SINGLE(Name, From, To)                                                 \
  CONVERSION(Name, From, 1, To, 1, Result[0] = convert<To>(X[0]))

SINGLE(float_to_e4m3_rn_sat_v4, float4, __nv_fp8x4_e4m3)
SINGLE(e5m2_to_float_rn_v2, __nv_fp8x2_e5m2, float2)
SINGLE(half_to_e2m1_rn_sat, __half, __nv_fp4_e2m1)
SINGLE(e2m1_to_bfloat_rn, __nv_fp4_e2m1, __nv_bfloat16)
SINGLE(e2m1_to_half_rn_v2, __nv_fp4x2_e2m1, __half2)
SINGLE(bfloat_to_e3m2_rn_sat_v2, __nv_bfloat162, __nv_fp6x2_e3m2)
SINGLE(e2m3_to_e2m1_rn_sat_v4, __nv_fp6x4_e2m3, __nv_fp4x4_e2m1)
SINGLE(double_to_half_rn_v2, double2, __half2)
SINGLE(ue8m0_to_float_rn_v4, __nv_fp8x4_e8m0, float4)
CONVERSION(e4m3_to_half_rn_v32, __nv_fp8x4_e4m3, 8, __half2, 16,
           Result = convert<decltype(Result)>(X))
CONVERSION(float_to_e2m1_rn_sat_v16, float, 16, __nv_fp4x2_e2m1, 8,
           float Array[16];
           memcpy(Array, &X, sizeof X);
           Result = convert<decltype(Result)>(Array))

extern "C" __device__ Block<__half2, 16>
e2m1_to_half_rn_block_v32(Narrow<NumberFormat::E2M1, 32> X, __nv_fp8_e8m0 S) {
  return convertScaled<Block<__half2, 16>>(X, S);
}
extern "C" __device__ __nv_fp8x4_e4m3
float_to_e4m3_rn_sat_scaled_v4(float4 X, __nv_fp8x4_e8m0 S) {
  return convertScaled<__nv_fp8x4_e4m3>(X, S);
}
extern "C" __device__ __nv_fp4x4_e2m1 float_to_e2m1_rs_sat_v4(float4 X,
                                                              unsigned Random) {
  return convertStochastically<__nv_fp4x4_e2m1>(X, Random);
}

#ifdef MISTAKES
__device__ void mistakes(float4 Four, Block<__nv_fp4_e2m1, 4> Loose,
                         __nv_fp8x2_e8m0 Two) {
  convert<__half2>(Four);
  convert<float4>(Loose);
  convertScaled<__nv_fp8x4_e4m3>(Four, Two);
}
#endif
