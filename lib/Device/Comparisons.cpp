//===- Comparisons.cpp - setp, set and cvt on halves and bfloats ----------===//
//
// A comparison has a third source only if it is combined with a predicate.
//
//===----------------------------------------------------------------------===//

#include "Halves.h"

static bool isCombined() { return has("and") || has("or") || has("xor"); }

EMULATION bool compareOnFloats(U16 A, U16 B, bool C) {
  float X = widen(A), Y = widen(B);
  return isCombined() ? compute<bool>("setp" MODIFIERS ".f32", X, Y, C)
                      : compute<bool>("setp" MODIFIERS ".f32", X, Y);
}

EMULATION Pair<bool, bool> comparePairs(U32 A, U32 B, bool C) {
  return {compareOnFloats(unpack(A)[0], unpack(B)[0], C),
          compareOnFloats(unpack(A)[1], unpack(B)[1], C)};
}

/// What set gives for true.
static U32 getTruth() {
  if (resultIs("bf16") || resultIs("bf16x2"))
    return 0x3F80;
  return resultIs("f16") || resultIs("f16x2") ? 0x3C00 : ~0U;
}

template <typename T> static U32 setByComparison(T A, T B, bool C) {
  bool Holds = isCombined() ? compute<bool>("setp" MODIFIERS LAST_TYPE, A, B, C)
                            : compute<bool>("setp" MODIFIERS LAST_TYPE, A, B);
  return Holds ? getTruth() : 0;
}
EMULATION U32 set16(U16 A, U16 B, bool C) { return setByComparison(A, B, C); }
EMULATION U32 set32(U32 A, U32 B, bool C) { return setByComparison(A, B, C); }
EMULATION U32 set64(U64 A, U64 B, bool C) { return setByComparison(A, B, C); }

EMULATION U32 setPairs(U32 A, U32 B, bool C) {
  auto [Low, High] = comparePairs(A, B, C);
  return pack(Low ? getTruth() : 0, High ? getTruth() : 0);
}

//===--- Conversions of bfloats -------------------------------------------===//

// A cvt takes a register that is wider than its type, so 64 bits serve for each
// integer.

EMULATION U64 bfloatToInteger(U16 A) {
  return compute<U64>("cvt" MODIFIERS FIRST_TYPE ".f32", widen(A));
}

EMULATION U16 integerToBFloat(U64 A) {
  if (has("rn"))
    return narrowOnce(compute<float>("cvt.rm.f32" LAST_TYPE, A),
                      compute<float>("cvt.rp.f32" LAST_TYPE, A));
  return compute<U16>("cvt" MODIFIERS ".bf16.f32",
                      compute<float>("cvt" MODIFIERS ".f32" LAST_TYPE, A));
}

EMULATION U16 roundBFloatToIntegral(U16 A) {
  return narrowExactly(compute<float>("cvt" MODIFIERS ".f32.f32", widen(A)));
}

EMULATION U32 widenAndFlush(U16 A) {
  U32 Bits = toBits(widen(A));
  return Bits & 0x7F800000 ? Bits : Bits & 0x80000000;
}

/// Adding -0 changes nothing but a subnormal.
EMULATION U16 flushAndNarrow(float A) {
  return compute<U16>("cvt" MODIFIERS ".bf16.f32",
                      compute<float>("add.rn.ftz.f32", A, -0.0F));
}
