/*===- Flags.h - Flags of the nvptx-ext intrinsics ----------------*- C -*-===*\
|*                                                                            *|
|* The one definition of the flags, for C++, C and TableGen. Their values are *|
|* stored in users' IR, so they never change.                                 *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef NVPTX_EXT_FLAGS_H
#define NVPTX_EXT_FLAGS_H

/* Each row is FLAG(C++ name, C name, value, PTX modifier). */
#define NVPTX_EXT_ROUNDING_MODES(FLAG)                                         \
  FLAG(NONE, NVPTX_EXT_ROUND_NONE, 0, "")                                      \
  /* Toward zero. */                                                           \
  FLAG(ROUND_RZ, NVPTX_EXT_ROUND_RZ, 1, ".rz")                                 \
  /* To nearest, ties to even. */                                              \
  FLAG(ROUND_RN, NVPTX_EXT_ROUND_RN, 2, ".rn")                                 \
  /* Toward +Inf. */                                                           \
  FLAG(ROUND_RP, NVPTX_EXT_ROUND_RP, 3, ".rp")                                 \
  /* Toward -Inf. */                                                           \
  FLAG(ROUND_RM, NVPTX_EXT_ROUND_RM, 4, ".rm")                                 \
  /* To nearest, ties away from zero. */                                       \
  FLAG(ROUND_RNA, NVPTX_EXT_ROUND_RNA, 5, ".rna")

#define NVPTX_EXT_SATURATION_MODES(FLAG)                                       \
  FLAG(NONE, NVPTX_EXT_SAT_NONE, 0, "")                                        \
  /* Clamp to the largest finite value. */                                     \
  FLAG(SATFINITE, NVPTX_EXT_SATFINITE, 1, ".satfinite")                        \
  /* Positive zero only: a result of -0 becomes +0. */                         \
  FLAG(PZO, NVPTX_EXT_PZO, 2, ".pzo")                                          \
  /* Both. */                                                                  \
  FLAG(SATFINITE_PZO, NVPTX_EXT_SATFINITE_PZO, 3, ".satfinite.pzo")

/* Here the last column is the format as an intrinsic's name spells it. */
#define NVPTX_EXT_NUMBER_FORMATS(FLAG)                                         \
  FLAG(Double, NVPTX_EXT_DOUBLE, 0, "double")                                  \
  FLAG(Float, NVPTX_EXT_FLOAT, 1, "float")                                     \
  FLAG(Half, NVPTX_EXT_HALF, 2, "half")                                        \
  FLAG(BFloat, NVPTX_EXT_BFLOAT, 3, "bfloat")                                  \
  FLAG(TF32, NVPTX_EXT_TF32, 4, "tf32")                                        \
  FLAG(E4M3, NVPTX_EXT_E4M3, 5, "e4m3")                                        \
  FLAG(E5M2, NVPTX_EXT_E5M2, 6, "e5m2")                                        \
  FLAG(E2M3, NVPTX_EXT_E2M3, 7, "e2m3")                                        \
  FLAG(E3M2, NVPTX_EXT_E3M2, 8, "e3m2")                                        \
  FLAG(E2M1, NVPTX_EXT_E2M1, 9, "e2m1")                                        \
  FLAG(UE8M0, NVPTX_EXT_UE8M0, 10, "ue8m0")                                    \
  FLAG(S2F6, NVPTX_EXT_S2F6, 11, "s2f6")                                       \
  FLAG(UE5M3, NVPTX_EXT_UE5M3, 12, "ue5m3")

/* TableGen takes the rows alone; see TableGen/Flags.td.in. */
#ifndef NVPTX_EXT_TABLEGEN

#define NVPTX_EXT_FLAG(Name, CName, Value, Modifier) CName = (Value),
enum NVPTXExtFPRoundingMode { NVPTX_EXT_ROUNDING_MODES(NVPTX_EXT_FLAG) };
enum NVPTXExtSaturationMode { NVPTX_EXT_SATURATION_MODES(NVPTX_EXT_FLAG) };
enum NVPTXExtNumberFormat { NVPTX_EXT_NUMBER_FORMATS(NVPTX_EXT_FLAG) };
#undef NVPTX_EXT_FLAG

#ifdef __cplusplus
namespace nvptx_ext {

#define NVPTX_EXT_FLAG(Name, CName, Value, Modifier) Name = (Value),
enum class FPRoundingMode : unsigned char {
  NVPTX_EXT_ROUNDING_MODES(NVPTX_EXT_FLAG)
};
enum class SaturationMode : unsigned char {
  NVPTX_EXT_SATURATION_MODES(NVPTX_EXT_FLAG)
};
enum class NumberFormat : unsigned char {
  NVPTX_EXT_NUMBER_FORMATS(NVPTX_EXT_FLAG)
};
#undef NVPTX_EXT_FLAG

} // namespace nvptx_ext
#endif /* __cplusplus */

#endif /* NVPTX_EXT_TABLEGEN */
#endif /* NVPTX_EXT_FLAGS_H */
