// Each conversion function of NVIDIA's headers with each of its modes, named as
// conversion-check expects.

#include <cuda_bf16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

#define CALL(Name, In, Function, ...)                                          \
  extern "C" __device__ decltype(Function(In{}, ##__VA_ARGS__)) Name(In X) {   \
    return Function(X, ##__VA_ARGS__);                                         \
  }

// From one and from two numbers of the type whose names are the first five
// arguments.
#define NARROW(From, One, OneType, Two, TwoType, Name, Family, ...)            \
  CALL(From##_to_##Name, OneType, __nv_cvt_##One##_to_##Family, __VA_ARGS__)   \
  CALL(From##_to_##Name##_v2, TwoType, __nv_cvt_##Two##_to_##Family##x2,       \
       __VA_ARGS__)
#define TO_FP8(...)                                                            \
  NARROW(__VA_ARGS__, e4m3_rn, fp8, __NV_NOSAT, __NV_E4M3)                     \
  NARROW(__VA_ARGS__, e5m2_rn, fp8, __NV_NOSAT, __NV_E5M2)                     \
  NARROW(__VA_ARGS__, e4m3_rn_sat, fp8, __NV_SATFINITE, __NV_E4M3)             \
  NARROW(__VA_ARGS__, e5m2_rn_sat, fp8, __NV_SATFINITE, __NV_E5M2)
#define TO_SMALL(...)                                                          \
  NARROW(__VA_ARGS__, e2m3_rn_sat, fp6, __NV_E2M3, cudaRoundNearest)           \
  NARROW(__VA_ARGS__, e3m2_rn_sat, fp6, __NV_E3M2, cudaRoundNearest)           \
  NARROW(__VA_ARGS__, e2m1_rn_sat, fp4, __NV_E2M1, cudaRoundNearest)
#define TO_E8M0(...)                                                           \
  NARROW(__VA_ARGS__, ue8m0_rz, e8m0, __NV_NOSAT, cudaRoundZero)               \
  NARROW(__VA_ARGS__, ue8m0_rp, e8m0, __NV_NOSAT, cudaRoundPosInf)             \
  NARROW(__VA_ARGS__, ue8m0_rz_sat, e8m0, __NV_SATFINITE, cudaRoundZero)       \
  NARROW(__VA_ARGS__, ue8m0_rp_sat, e8m0, __NV_SATFINITE, cudaRoundPosInf)

#define DOUBLES double, double, double, double2, double2
#define FLOATS float, float, float, float2, float2
#define HALVES half, halfraw, __half_raw, halfraw2, __half2_raw
#define BFLOATS(Two)                                                           \
  bfloat, bfloat16raw, __nv_bfloat16_raw, Two, __nv_bfloat162_raw

TO_FP8(FLOATS)
TO_FP8(HALVES)
TO_FP8(BFLOATS(bfloat16raw2))
TO_SMALL(DOUBLES)
TO_SMALL(FLOATS)
TO_SMALL(HALVES)
TO_SMALL(BFLOATS(bfloat16raw2))
TO_E8M0(DOUBLES)
TO_E8M0(FLOATS)
TO_E8M0(BFLOATS(bfloat162raw))

#define WIDEN(From, Family, Kind)                                              \
  CALL(From##_to_half_rn, __nv_##Family##_storage_t,                           \
       __nv_cvt_##Family##_to_halfraw, Kind)                                   \
  CALL(From##_to_half_rn_v2, __nv_##Family##x2_storage_t,                      \
       __nv_cvt_##Family##x2_to_halfraw2, Kind)
WIDEN(e4m3, fp8, __NV_E4M3)
WIDEN(e5m2, fp8, __NV_E5M2)
WIDEN(e2m3, fp6, __NV_E2M3)
WIDEN(e3m2, fp6, __NV_E3M2)
WIDEN(e2m1, fp4, __NV_E2M1)
CALL(ue8m0_to_bfloat_rn, __nv_fp8_storage_t, __nv_cvt_e8m0_to_bf16raw)
CALL(ue8m0_to_bfloat_rn_v2, __nv_fp8x2_storage_t, __nv_cvt_e8m0x2_to_bf162raw)

CALL(float_to_bfloat_rn, float, __float2bfloat16)
CALL(float_to_bfloat_rn_v1, float, __float2bfloat16_rn)
CALL(float_to_bfloat_rz, float, __float2bfloat16_rz)
CALL(float_to_bfloat_rm, float, __float2bfloat16_rd)
CALL(float_to_bfloat_rp, float, __float2bfloat16_ru)
