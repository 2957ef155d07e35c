//===- nvidia_reference.cpp - The host code of NVIDIA's headers -----------===//
//
// Built apart, as a shared library, since it alone needs a CUDA toolkit.
//
//===----------------------------------------------------------------------===//

#include "Reference.h"
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <cuda_runtime_api.h>
#include <string_view>

template <typename To, typename From> static To lowBytes(From Value) {
  To Result{};
  std::memcpy(static_cast<void *>(&Result), &Value,
              sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
  return Result;
}

#define CONVERT(Type, Expression)                                              \
  [](uint64_t Bits) {                                                          \
    auto X = lowBytes<Type>(Bits);                                             \
    return lowBytes<uint64_t>(Expression);                                     \
  }

// The functions of the header that go from each wide format to one narrow one.
#define TO_NARROW(Name, Kind, ...)                                             \
  {"float_to_" Name,                                                           \
   CONVERT(float, __nv_cvt_float_to_##Kind(X, __VA_ARGS__))},                  \
      {"double_to_" Name,                                                      \
       CONVERT(double, __nv_cvt_double_to_##Kind(X, __VA_ARGS__))},            \
  {                                                                            \
    "bfloat_to_" Name, CONVERT(__nv_bfloat16_raw,                              \
                               __nv_cvt_bfloat16raw_to_##Kind(X, __VA_ARGS__)) \
  }

#define TO_MINI(Name, Kind, ...)                                               \
  TO_NARROW(Name, Kind, __VA_ARGS__), {                                        \
    "half_to_" Name,                                                           \
        CONVERT(__half_raw, __nv_cvt_halfraw_to_##Kind(X, __VA_ARGS__))        \
  }

#define TO_WIDE(Name, Suffix)                                                  \
  {"float_to_half_" Name, CONVERT(float, __float2half_##Suffix(X))}, {         \
    "float_to_bfloat_" Name, CONVERT(float, __float2bfloat16_##Suffix(X))      \
  }

static const struct {
  std::string_view Name;
  Reference Convert;
} References[] = {
    TO_MINI("e4m3_rn_sat", fp8, __NV_SATFINITE, __NV_E4M3),
    TO_MINI("e5m2_rn_sat", fp8, __NV_SATFINITE, __NV_E5M2),
    TO_MINI("e4m3_rn", fp8, __NV_NOSAT, __NV_E4M3),
    TO_MINI("e5m2_rn", fp8, __NV_NOSAT, __NV_E5M2),
    TO_MINI("e2m3_rn_sat", fp6, __NV_E2M3, cudaRoundNearest),
    TO_MINI("e3m2_rn_sat", fp6, __NV_E3M2, cudaRoundNearest),
    TO_MINI("e2m1_rn_sat", fp4, __NV_E2M1, cudaRoundNearest),
    TO_NARROW("ue8m0_rz", e8m0, __NV_NOSAT, cudaRoundZero),
    TO_NARROW("ue8m0_rp", e8m0, __NV_NOSAT, cudaRoundPosInf),
    TO_NARROW("ue8m0_rz_sat", e8m0, __NV_SATFINITE, cudaRoundZero),
    TO_NARROW("ue8m0_rp_sat", e8m0, __NV_SATFINITE, cudaRoundPosInf),
#if CUDART_VERSION >= 13040
    TO_MINI("e2m3_rz_sat", fp6, __NV_E2M3, cudaRoundZero),
    TO_MINI("e3m2_rz_sat", fp6, __NV_E3M2, cudaRoundZero),
    TO_MINI("e2m1_rz_sat", fp4, __NV_E2M1, cudaRoundZero),
    TO_MINI("ue5m3_rn", ue5m3, __NV_NOSAT, cudaRoundNearest),
    TO_MINI("ue5m3_rz", ue5m3, __NV_NOSAT, cudaRoundZero),
    TO_MINI("ue5m3_rp", ue5m3, __NV_NOSAT, cudaRoundPosInf),
    TO_MINI("ue5m3_rm", ue5m3, __NV_NOSAT, cudaRoundMinInf),
    TO_MINI("ue5m3_rn_sat", ue5m3, __NV_SATFINITE, cudaRoundNearest),
    TO_MINI("ue5m3_rz_sat", ue5m3, __NV_SATFINITE, cudaRoundZero),
    TO_MINI("ue5m3_rp_sat", ue5m3, __NV_SATFINITE, cudaRoundPosInf),
    {"ue5m3_to_half_rn", CONVERT(uint8_t, __nv_cvt_ue5m3_to_halfraw(X))},
    {"ue5m3_to_bfloat_none", CONVERT(uint8_t, __nv_cvt_ue5m3_to_bf16raw(X))},
#endif
    TO_WIDE("rn", rn),
    TO_WIDE("rz", rz),
    TO_WIDE("rp", ru),
    TO_WIDE("rm", rd),
    {"double_to_half_rn", CONVERT(double, __double2half(X))},
    {"double_to_bfloat_rn", CONVERT(double, __double2bfloat16(X))},
    {"e4m3_to_half_none",
     CONVERT(uint8_t, __nv_cvt_fp8_to_halfraw(X, __NV_E4M3))},
    {"e5m2_to_half_none",
     CONVERT(uint8_t, __nv_cvt_fp8_to_halfraw(X, __NV_E5M2))},
    {"e2m3_to_half_none",
     CONVERT(uint8_t, __nv_cvt_fp6_to_halfraw(X, __NV_E2M3))},
    {"e3m2_to_half_none",
     CONVERT(uint8_t, __nv_cvt_fp6_to_halfraw(X, __NV_E3M2))},
    {"e2m1_to_half_none",
     CONVERT(uint8_t, __nv_cvt_fp4_to_halfraw(X, __NV_E2M1))},
    {"ue8m0_to_bfloat_none", CONVERT(uint8_t, __nv_cvt_e8m0_to_bf16raw(X))}};

Reference findNVIDIAReference(const char *Name) {
  for (const auto &Entry : References)
    if (Entry.Name == Name)
      return Entry.Convert;
  return nullptr;
}
