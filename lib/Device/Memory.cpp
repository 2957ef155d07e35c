//===- Memory.cpp - Wide accesses and asynchronous copies -----------------===//

#include "PTX.h"

/// An access has a cache policy only with .L2::cache_hint.
template <typename Result, typename... Sources>
static Result accessWithPolicy(const char *Opcode, U64 Policy, Sources... X) {
  return has("L2::cache_hint") ? access<Result>(Opcode, X..., Policy)
                               : access<Result>(Opcode, X...);
}

/// 256 bits are twice 128. \p Used has a bit for each element that is no sink;
/// the memory of a sink must not be touched.
template <typename T, int N>
static List<T, N> loadInParts(U32 Used, Address At, U64 Policy) {
  List<T, N> All = {};
  if (Used == (1 << N) - 1) {
    const char *Opcode = N == 8 ? "ld" MODIFIERS ".v4" LAST_TYPE
                                : "ld" MODIFIERS ".v2" LAST_TYPE;
    All.lo = accessWithPolicy<List<T, N / 2>>(Opcode, Policy, At);
    All.hi = accessWithPolicy<List<T, N / 2>>(Opcode, Policy, At + 16);
    return All;
  }
#pragma unroll
  for (int I = 0; I < N; ++I)
    if (Used >> I & 1)
      All[I] = accessWithPolicy<T>("ld" MODIFIERS LAST_TYPE, Policy,
                                   At + I * sizeof(T));
  return All;
}
EMULATION List<U32, 8> load8(U32 Used, Address At, U64 Policy) {
  return loadInParts<U32, 8>(Used, At, Policy);
}
EMULATION List<U64, 4> load4(U32 Used, Address At, U64 Policy) {
  return loadInParts<U64, 4>(Used, At, Policy);
}

template <typename T, int N>
static void storeInParts(Address At, U32 Used, List<T, N> All, U64 Policy) {
  if (Used == (1 << N) - 1) {
    const char *Opcode = N == 8 ? "st" MODIFIERS ".v4" LAST_TYPE
                                : "st" MODIFIERS ".v2" LAST_TYPE;
    accessWithPolicy<void>(Opcode, Policy, At, List<T, N / 2>(All.lo));
    accessWithPolicy<void>(Opcode, Policy, At + 16, List<T, N / 2>(All.hi));
    return;
  }
#pragma unroll
  for (int I = 0; I < N; ++I)
    if (Used >> I & 1)
      accessWithPolicy<void>("st" MODIFIERS LAST_TYPE, Policy,
                             At + I * sizeof(T), T(All[I]));
}
EMULATION void store8(Address At, U32 Used, List<U32, 8> All, U64 Policy) {
  storeInParts<U32, 8>(At, Used, All, Policy);
}
EMULATION void store4(Address At, U32 Used, List<U64, 4> All, U64 Policy) {
  storeInParts<U64, 4>(At, Used, All, Policy);
}

/// Nothing reads a policy once the hints are dropped.
EMULATION U64 createPolicy() { return 0; }

/// st.bulk, whose size is a multiple of 8.
EMULATION void fillWithZeros(Address At, U32 Size, U32 Zero) {
#pragma nounroll
  for (U32 Done = 0; Done < Size; Done += 8)
    access<void>("st" MODIFIERS ".b64", At + Done, U64(Zero));
}

//===--- cp.async ---------------------------------------------------------===//

// An asynchronous copy may as well arrive at once. It reads \p Count bytes, and
// fills the rest of its \p Size with zeros.

template <int N>
static void copyWords(SharedAddress To, Address From, U32 Count,
                      bool MayBePart) {
  List<U32, N> Words = {};
  if (Count >= 4 * N)
    Words = access<List<U32, N>>(N == 1   ? "ld.global" MODIFIERS ".b32"
                                 : N == 2 ? "ld.global" MODIFIERS ".v2.b32"
                                          : "ld.global" MODIFIERS ".v4.b32",
                                 From);
  access<void>(N == 1   ? "st.shared.b32"
               : N == 2 ? "st.shared.v2.b32"
                        : "st.shared.v4.b32",
               To, Words);
  // A part is rare, so it goes byte by byte, over the zeros.
  U32 Left = MayBePart ? Count % (4 * N) : 0;
#pragma nounroll
  while (Left-- > 0)
    access<void>("st.shared.u8", To + Left,
                 access<U32>("ld.global" MODIFIERS ".u8", From + Left));
}

static void copyNow(SharedAddress To, Address From, U32 Size, U32 Count,
                    bool MayBePart) {
  if (Size == 4)
    copyWords<1>(To, From, Count, MayBePart);
  else if (Size == 8)
    copyWords<2>(To, From, Count, MayBePart);
  else
    copyWords<4>(To, From, Count, MayBePart);
}
EMULATION void copyAll(SharedAddress To, Address From, U32 Size) {
  copyNow(To, From, Size, Size, /*MayBePart=*/false);
}
EMULATION void copyAllOrNothing(SharedAddress To, Address From, U32 Size,
                                bool IgnoresSource) {
  copyNow(To, From, Size, IgnoresSource ? 0 : 16, /*MayBePart=*/false);
}
EMULATION void copyPart(SharedAddress To, Address From, U32 Size, U32 Count) {
  copyNow(To, From, Size, Count, /*MayBePart=*/true);
}
