//===- Warps.cpp - elect, redux and stmatrix, by shuffles -----------------===//

#include "Halves.h"

static constexpr U32 AllLanes = ~0U;

/// A mask may name lanes that have ended, or that a short warp lacks.
static U32 findPresent(U32 Members) {
  return cooperate<U32>("vote.sync.ballot.b32", true, Members);
}

static U32 readLane(U32 X, U32 Lane, U32 Members = AllLanes) {
  return cooperate<U32>("shfl.sync.idx.b32", X, Lane, 31U, Members);
}

/// The lowest member leads.
EMULATION Pair<U32, bool> elect(U32 Members) {
  U32 Leader =
      compute<U32>("clz.b32", compute<U32>("brev.b32", findPresent(Members)));
  return {Leader, Leader == getLane()};
}

/// A whole warp takes five steps. Otherwise each member is read in turn.
EMULATION U32 reduce(U32 Given, U32 Members) {
  U32 Own = has("abs") ? compute<U32>("abs.f32", Given) : Given, All = Own;
  auto Combine = [](U32 A, U32 B) {
    if (has("add"))
      return A + B;
    if (has("and"))
      return A & B;
    if (has("or"))
      return A | B;
    if (has("xor"))
      return A ^ B;
    return has("min") ? compute<U32>("min" MODIFIERS LAST_TYPE, A, B)
                      : compute<U32>("max" MODIFIERS LAST_TYPE, A, B);
  };
  U32 Present = findPresent(Members);
  if (Present == AllLanes) {
#pragma unroll
    for (U32 Distance = 16; Distance > 0; Distance /= 2)
      All = Combine(All, cooperate<U32>("shfl.sync.bfly.b32", All, Distance,
                                        31U, AllLanes));
    return All;
  }
  U32 Left = Present;
  do {
    U32 From = compute<U32>("bfind.u32", Left);
    U32 WithOther = Combine(All, readLane(Own, From, Present));
    All = From == getLane() ? All : WithOther;
    Left ^= 1U << From;
  } while (Left != 0);
  return All;
}

/// Lane 8 * m + r has the address of row r of matrix m. A lane has two
/// neighbours in a row, or with .trans in a column.
static void storeMatrix(SharedAddress Rows, U32 Matrix, U32 Elements) {
  U32 Quad = getLane() / 4, InQuad = getLane() % 4;
  if (!has("trans"))
    return access<void>("st.shared.b32",
                        readLane(Rows, 8 * Matrix + Quad) + 4 * InQuad,
                        Elements);
#pragma unroll
  for (U32 I = 0; I < 2; ++I)
    access<void>("st.shared.b16",
                 readLane(Rows, 8 * Matrix + 2 * InQuad + I) + 2 * Quad,
                 U16(unpack(Elements)[I]));
}

template <int N> static void storeMatrices(Address At, List<U32, N> Matrices) {
  bool IsShared = has("shared") || has("shared::cta");
  SharedAddress Rows = IsShared ? At : compute<U64>("cvta.to.shared.u64", At);
#pragma unroll
  for (int I = 0; I < N; ++I)
    storeMatrix(Rows, I, Matrices[I]);
  cooperate<void>("bar.warp.sync", AllLanes);
}
EMULATION void storeMatrices1(Address At, List<U32, 1> Matrices) {
  storeMatrices<1>(At, Matrices);
}
EMULATION void storeMatrices2(Address At, List<U32, 2> Matrices) {
  storeMatrices<2>(At, Matrices);
}
EMULATION void storeMatrices4(Address At, List<U32, 4> Matrices) {
  storeMatrices<4>(At, Matrices);
}
