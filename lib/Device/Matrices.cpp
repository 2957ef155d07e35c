//===- Matrices.cpp - ldmatrix, stmatrix and movmatrix --------------------===//
//
// Each row of a matrix has 16 bytes, and one lane has its address. The others
// get it by a shuffle. A quad is four neighbouring lanes.
//
//===----------------------------------------------------------------------===//

#include "Halves.h"
#include "Lanes.h"

/// Lane 8 * m + r has the address of row r of matrix m. A lane has two
/// neighbours in a row, or with .trans in a column. With bytes, it has those of
/// two columns that are 8 apart.
static void storeMatrix(SharedAddress Rows, U32 Matrix, U32 Elements) {
  U32 Quad = getLane() / 4, InQuad = getLane() % 4;
  if (!has("trans"))
    return access<void>("st.shared.b32",
                        readLane(Rows, 8 * Matrix + Quad) + 4 * InQuad,
                        Elements);
#pragma unroll
  for (U32 I = 0; I < 2; ++I) {
    SharedAddress Row = readLane(Rows, 8 * Matrix + 2 * InQuad + I);
    if (has("b8")) {
      access<void>("st.shared.b8", Row + Quad, Elements >> 8 * I);
      access<void>("st.shared.b8", Row + Quad + 8, Elements >> (8 * I + 16));
    } else {
      access<void>("st.shared.b16", Row + 2 * Quad, U16(unpack(Elements)[I]));
    }
  }
}

template <int N> static void storeMatrices(Address At, List<U32, N> Matrices) {
#pragma unroll
  for (int I = 0; I < N; ++I)
    storeMatrix(toShared(At), I, Matrices[I]);
  syncLanes(AllLanes);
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

/// A quad gets a column. Each of its lanes gets two rows of that, from the
/// lanes that have the column as one half of their word.
EMULATION U32 transpose(U32 Elements) {
  U32 Quad = getLane() / 4, Owner = getLane() % 4 * 8 + Quad / 2;
  return compute<U32>("prmt.b32", readLane(Elements, Owner),
                      readLane(Elements, Owner + 4),
                      Quad % 2 ? 0x7632U : 0x5410U);
}

/// With .trans, two neighbouring quads need the same words, of two rows. Each
/// loads one row, and they swap.
static U32 loadMatrix(SharedAddress Rows, U32 Matrix) {
  U32 Quad = getLane() / 4, InQuad = getLane() % 4;
  if (!has("trans"))
    return access<U32>("ld.shared.b32",
                       readLane(Rows, 8 * Matrix + Quad) + 4 * InQuad);
  SharedAddress Row = readLane(Rows, 8 * Matrix + 2 * InQuad + Quad % 2);
  U32 Own = access<U32>("ld.shared.b32", Row + Quad / 2 * 4);
  U32 Other = cooperate<U32>("shfl.sync.bfly.b32", Own, 4U, 31U, AllLanes);
  return compute<U32>("prmt.b32", Own, Other, Quad % 2 ? 0x3276U : 0x5410U);
}

/// A T4 wants a valid address in each lane, so those that give none repeat
/// those that do.
static SharedAddress repeatRows(Address At, U32 NumMatrices) {
  return readLane(toShared(At), getLane() % (8 * NumMatrices));
}
#define LOAD_MATRICES(Count)                                                   \
  "ldmatrix.sync.aligned.m8n8.x" #Count MODIFIERS ".shared.b16"
EMULATION List<U32, 1> loadFromValidRows1(Address At) {
  return cooperate<U32>(LOAD_MATRICES(1) " {$0}, [$1]", repeatRows(At, 1));
}
EMULATION List<U32, 2> loadFromValidRows2(Address At) {
  return cooperate<List<U32, 2>>(LOAD_MATRICES(2) " {$0, $1}, [$2]",
                                 repeatRows(At, 2));
}

/// Elements of 4 and 6 bits lie densely at the start of their row.
static U32 getBitsInMemory() {
  return has("b4x16_p64") ? 4 : has("b6x16_p32") ? 6 : 8;
}

/// The bits of a row from \p First on. At least \p Count of them are valid.
static U32 loadBits(SharedAddress Row, U32 First, U32 Count) {
  if (getBitsInMemory() != 6)
    return Count == 16
               ? access<U32>("ld.shared.u16", Row + First / 8)
               : access<U32>("ld.shared.u8", Row + First / 8) >> First % 8;
  // They may lie in two words. The padding behind the last is never read.
  U32 Low = access<U32>("ld.shared.b32", Row + First / 32 * 4);
  U32 High = access<U32>("ld.shared.b32", Row + (First + Count - 1) / 32 * 4);
  return compute<U32>("shf.r.wrap.b32", Low, High, First);
}

/// m8n16: a quad has a row, and each of its lanes four neighbours.
static U32 loadFromRow(SharedAddress Rows, U32 Matrix) {
  U32 Bits = getBitsInMemory();
  U32 Four = loadBits(readLane(Rows, 8 * Matrix + getLane() / 4),
                      getLane() % 4 * 4 * Bits, 4 * Bits);
  U32 Two = compute<U32>("prmt.b32", Four, Four >> 2 * Bits, 0x5410U);
  U32 Mask = ((1 << Bits) - 1) * 0x00010001;
  return (Two & Mask) | (Two << (8 - Bits) & Mask << 8);
}

/// m16n16.trans: a quad has two columns that are 8 apart, one in each word, and
/// each of its lanes four rows of them.
static U32 loadFromColumn(SharedAddress Rows, U32 Word) {
  U32 Bits = getBitsInMemory(), Column = getLane() / 4 + Word % 2 * 8, All = 0;
#pragma unroll
  for (U32 I = 0; I < 4; ++I) {
    SharedAddress Row = readLane(Rows, Word / 2 * 16 + getLane() % 4 * 4 + I);
    All |= (loadBits(Row, Column * Bits, Bits) & ((1 << Bits) - 1)) << 8 * I;
  }
  return All;
}

template <int N> static List<U32, N> loadMatrices(Address At) {
  List<U32, N> Words;
  syncLanes(AllLanes);
#pragma unroll
  for (int I = 0; I < N; ++I)
    Words[I] = has("b16")     ? loadMatrix(toShared(At), I)
               : has("trans") ? loadFromColumn(toShared(At), I)
                              : loadFromRow(toShared(At), I);
  syncLanes(AllLanes);
  return Words;
}
EMULATION List<U32, 1> loadMatrices1(Address At) { return loadMatrices<1>(At); }
EMULATION List<U32, 2> loadMatrices2(Address At) { return loadMatrices<2>(At); }
EMULATION List<U32, 4> loadMatrices4(Address At) { return loadMatrices<4>(At); }
