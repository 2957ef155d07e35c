// Each function of Device.h, executed. They are named as the checkers expect.
// REQUIRES: newest-llvm, clang
// DEFINE: %{clang} = clang -x cuda --cuda-device-only -nocudainc -nocudalib \
// DEFINE:   --cuda-feature=+ptx87 -fpass-plugin=%plugin -I%root/include -w \
// DEFINE:   -mllvm -nvptx-ext-emulate -S %s -o -
// RUN: %assemble %{clang} -O2 --offload-arch=sm_80 > %t.80
// RUN: %assemble %{clang} -O2 --offload-arch=sm_100a > %t.100a
// RUN: conversion-check --inputs=sample %t.80 %t.100a | FileCheck %s
// CHECK: 26 of 26 functions are exact
// RUN: %assemble %{clang} -O0 --offload-arch=sm_80

// RUN: %assemble %{clang} -O2 --offload-arch=sm_80 -DREMAINDERS > %t.ptx
// RUN: remainder-check %t.ptx --count=1024

#include "nvptx-ext/Device.h"

using namespace nvptx_ext::device;
using F = NumberFormat;
using R = FPRoundingMode;
using S = SaturationMode;

#define DEVICE extern "C" __attribute__((device))

#ifdef REMAINDERS
#define REMAINDER(Name, Rounding, T)                                           \
  DEVICE T Name(T X, T Y) { return exactRemainder<R::Rounding>(X, Y); }
using Halves = Vector<_Float16, 2>;
REMAINDER(header_rz_f32, ROUND_RZ, float)
REMAINDER(header_rm_f64, ROUND_RM, double)
REMAINDER(header_rn_f16_v2, ROUND_RN, Halves)
REMAINDER(header_rp_bf16, ROUND_RP, __bf16)
#else
#define CONVERSION(Name, From, To, N, ...)                                     \
  DEVICE Numbers<F::To, N> Name(Numbers<F::From, N> X) {                       \
    return convert<F::To, ##__VA_ARGS__>(X);                                   \
  }
CONVERSION(float_to_tf32_rz_relu, Float, TF32, 1, R::ROUND_RZ, S::NONE, true)
CONVERSION(tf32_to_half_rn_v2, TF32, Half, 2)
CONVERSION(double_to_bfloat_rp, Double, BFloat, 1, R::ROUND_RP)
CONVERSION(half_to_e4m3_rn_sat_v4, Half, E4M3, 4)
CONVERSION(e5m2_to_float_rn_v8, E5M2, Float, 8)
CONVERSION(float_to_e2m1_rn_sat, Float, E2M1, 1)
CONVERSION(float_to_e2m1_rn_sat_v8, Float, E2M1, 8)
CONVERSION(e2m1_to_half_rn_v2, E2M1, Half, 2)
CONVERSION(e2m1_to_e3m2_rn_sat_v4, E2M1, E3M2, 4)
CONVERSION(bfloat_to_ue8m0_rp_v2, BFloat, UE8M0, 2, R::ROUND_RP)
CONVERSION(float_to_s2f6_rn_sat_v2, Float, S2F6, 2)

DEVICE Vector<__bf16, 2>
e2m1_to_bfloat_rn_scaled_v2(Narrow<F::E2M1, 2> X, Narrow<F::UE8M0, 2> Scales) {
  return convertScaled<F::BFloat>(X, Scales);
}
DEVICE Narrow<F::E2M1, 4> float_to_e2m1_rs_sat_v4(Vector<float, 4> X,
                                                  unsigned Random) {
  return convertStochastically<F::E2M1>(X, Random);
}
#endif
