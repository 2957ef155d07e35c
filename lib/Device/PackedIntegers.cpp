//===- PackedIntegers.cpp - Four bytes or two shorts in a word ------------===//
//
// The whole word is computed at once. The elements' top bits are handled apart
// from their other bits, so that no carry or borrow reaches a neighbour.
//
//===----------------------------------------------------------------------===//

#include "PTX.h"

static bool hasBytes() { return has("u8x4") || has("s8x4"); }
static U32 getTopBits() { return hasBytes() ? 0x80808080 : 0x80008000; }

/// Fills each element with its top bit.
static U32 spreadTopBits(U32 X) {
  return compute<U32>("prmt.b32", X, 0U, hasBytes() ? 0xBA98U : 0xBB99U);
}

static U32 choose(U32 Mask, U32 IfSet, U32 IfClear) {
  return (Mask & IfSet) | (~Mask & IfClear);
}

/// The top bit of each element says whether A >= B. Where the top bits of both
/// are equal, the borrow from the other bits decides.
static U32 findNotLess(U32 A, U32 B) {
  U32 Top = getTopBits(), OfLowBits = (A | Top) - (B & ~Top);
  return choose(A ^ B, has("s8x4") || has("s16x2") ? B : A, OfLowBits);
}

static U32 findUnequal(U32 A, U32 B) {
  U32 Low = ~getTopBits();
  return (A ^ B) | (((A ^ B) & Low) + Low);
}

EMULATION U32 comparePacked(U32 A, U32 B) {
  if (has("eq") || has("ne"))
    return spreadTopBits(has("ne") ? findUnequal(A, B) : ~findUnequal(A, B));
  bool IsSwapped = has("le") || has("ls") || has("gt") || has("hi");
  bool IsStrict = has("lt") || has("lo") || has("gt") || has("hi");
  U32 NotLess = IsSwapped ? findNotLess(B, A) : findNotLess(A, B);
  return spreadTopBits(IsStrict ? ~NotLess : NotLess);
}

EMULATION U32 addOrSubtractBytes(U32 A, U32 B) {
  constexpr U32 Top = 0x80808080;
  if (has("add"))
    return ((A & ~Top) + (B & ~Top)) ^ ((A ^ B) & Top);
  return ((A | Top) - (B & ~Top)) ^ (~(A ^ B) & Top);
}

EMULATION U32 negateBytes(U32 A) { return addOrSubtractBytes(0, A); }

EMULATION U32 minMaxBytes(U32 A, U32 B) {
  U32 NotLess = spreadTopBits(findNotLess(A, B));
  U32 Chosen = has("max") ? choose(NotLess, A, B) : choose(NotLess, B, A);
  return has("relu") ? Chosen & ~spreadTopBits(Chosen) : Chosen;
}

/// A sum overflows if its sign is that of neither term.
EMULATION U32 saturateSigned(U32 A, U32 B) {
  U32 Wrapped = compute<U32>(STEM LAST_TYPE, A, B);
  U32 Overflows = (A ^ Wrapped) & (has("add") ? B ^ Wrapped : A ^ B);
  return choose(spreadTopBits(Overflows), spreadTopBits(A) ^ ~getTopBits(),
                Wrapped);
}

/// The second term is limited first, so no element overflows.
EMULATION U32 saturateUnsigned(U32 A, U32 B) {
  if (has("add"))
    return A + compute<U32>("min" LAST_TYPE, ~A, B);
  return compute<U32>("max" LAST_TYPE, A, B) - B;
}

template <typename T> static T rectifyMinMax(T A, T B) {
  return compute<T>("max" LAST_TYPE, compute<T>(STEM LAST_TYPE, A, B), T(0));
}
EMULATION U16 minMaxWithRelu16(U16 A, U16 B) { return rectifyMinMax(A, B); }
EMULATION U32 minMaxWithRelu32(U32 A, U32 B) { return rectifyMinMax(A, B); }
