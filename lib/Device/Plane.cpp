//===- Plane.cpp - Moving the data of a plane -----------------------------===//
//
// A lane keeps to one column of chunks and walks down its rows, so that each
// step only adds to the two addresses.
//
// Each register that this needs is one less for the kernel, whose waits call it
// with all accumulators live. So the plane stays in memory.
//
//===----------------------------------------------------------------------===//

#include "Chunks.h"

/// Calls \p Move for each \p RowStep'th chunk of a column, from \p Row on.
/// \p Inside of each one's bytes lie within the tensor, if its row does.
template <typename Fn>
static void walkDown(const Plane &P, U32 Column, U32 Row, U32 RowStep,
                     U32 Inside, Fn Move) {
  Treatment How = P.How;
  U32 Pitch = 16 * P.Pitch;
  SharedAddress Top = P.Shared + 16 * Column, End = Top + P.NumRows * Pitch;
  SharedAddress FirstInside = Top + P.RowsInside.Begin * Pitch;
  U32 SpanInside = (P.RowsInside.End - P.RowsInside.Begin) * Pitch;
  U32 Shift = 3 - How.LogOfAtom;
  U32 Mask = ((16 << How.SwizzleBits) - 16) << How.LogOfAtom;
  Address Global = P.Global + Row * P.Stride + Column * getChunkBytes(How.Type);
  U64 GlobalStep = RowStep * P.Stride;
#pragma nounroll
  for (SharedAddress At = Top + Row * Pitch; At < End;) {
    Move(Chunk{At ^ (At >> Shift & Mask), Global,
               At - FirstInside < SpanInside ? Inside : 0});
    Global += GlobalStep;
    // LLVM would make three counters of a plain sum.
    At = compute<U32>("add.u32", At, RowStep * Pitch);
  }
}

static void loadWhole(Chunk C) {
  access<void>("cp.async.cg.shared.global [$0], [$1], 16, $2", C.Shared,
               C.Global, C.Inside);
}

static void storeWhole(Chunk C) {
  if (C.Inside != 0)
    access<void>("st.global.v4.b32", C.Global,
                 access<List<U32, 4>>("ld.shared.v4.b32", C.Shared));
}

static void moveInParts(Chunk C, Treatment How) {
  // The halves are swapped in each other line of 128 bytes.
  C.Shared ^= How.SwapsHalves ? C.Shared >> 4 & 8 : 0;
  if (!How.IsStore)
    loadByWords(C, How.Type, How.FillsWithNaN);
  else if (How.Operator == Overwrite)
    storeByBytes(C, How.Type, How.SkippedBytes);
  else
    reduceByElements(C, How.Type, How.Operator);
}

void movePlane(const Plane &P, U32 Team) {
#pragma nounroll
  for (U32 Round = 0, NumRounds = 1; Round < NumRounds; ++Round) {
    // The lanes form a rectangle whose sides are powers of two.
    U32 NumColumns = P.NumColumns, Rank = getRank(Team);
    U32 LogOfLanes = findHighestBit(countBits(Team));
    U32 LogOfWidth = getMin(findHighestBit(2 * NumColumns - 1), LogOfLanes);
    U32 Row = Rank >> LogOfWidth, Height = 1 << (LogOfLanes - LogOfWidth);
    U32 Column = ((Round - Row) << LogOfWidth) + Rank;
    if (Row >= Height || Column >= NumColumns)
      return;
    NumRounds = ((NumColumns - 1) >> LogOfWidth) + 1;

    Treatment How = P.How;
    U32 ChunkBytes = getChunkBytes(How.Type), Offset = Column * ChunkBytes;
    U32 Inside = Offset < P.BytesInside.Begin || Offset >= P.BytesInside.End
                     ? 0
                     : getMin(P.BytesInside.End - Offset, ChunkBytes);
    if (How.IsPlain && !How.IsStore)
      walkDown(P, Column, Row, Height, Inside, loadWhole);
    else if (How.IsPlain && Inside % 16 == 0)
      walkDown(P, Column, Row, Height, Inside, storeWhole);
    else
      walkDown(P, Column, Row, Height, Inside,
               [&](Chunk C) { moveInParts(C, P.How); });
  }
}
