//===- Pairs.cpp - The same operation on both elements of a pair ----------===//

#include "Halves.h"

template <typename... Elements> static U16 computeElement(Elements... X) {
  if (has("f16x2"))
    return compute<U16>(STEM MODIFIERS ".f16", X...);
  if (has("bf16x2"))
    return compute<U16>(STEM MODIFIERS ".bf16", X...);
  if (has("s16x2"))
    return compute<U16>(STEM MODIFIERS ".s16", X...);
  return compute<U16>(STEM MODIFIERS ".u16", X...);
}

template <typename... Words> static U32 computeBothHalves(Words... X) {
  return pack(computeElement(U16(unpack(X)[0])...),
              computeElement(U16(unpack(X)[1])...));
}
EMULATION U32 onBothHalves1(U32 A) { return computeBothHalves(A); }
EMULATION U32 onBothHalves2(U32 A, U32 B) { return computeBothHalves(A, B); }
EMULATION U32 onBothHalves3(U32 A, U32 B, U32 C) {
  return computeBothHalves(A, B, C);
}

template <typename... Pairs>
static List<float, 2> computeBothFloats(Pairs... X) {
  return {compute<float>(STEM MODIFIERS ".f32", float(X[0])...),
          compute<float>(STEM MODIFIERS ".f32", float(X[1])...)};
}
EMULATION List<float, 2> onBothFloats2(List<float, 2> A, List<float, 2> B) {
  return computeBothFloats(A, B);
}
EMULATION List<float, 2> onBothFloats3(List<float, 2> A, List<float, 2> B,
                                       List<float, 2> C) {
  return computeBothFloats(A, B, C);
}
