//===- Volta.cpp - A product of halves on a V100 --------------------------===//
//
// Its one instruction, m8n8k4, is four products of 8 x 8. Each belongs to a
// pair of quads: the lanes whose numbers agree in the bits 2 and 3. Each of the
// eight lanes gives a row and a column, with the same four values of k.
//
// Write a lane's number as (l4 l3 l2 l1 l0), and the index of one of its eight
// sums as (i2 i1 i0). That sum is the row of the lane (l4 l3 l2 i1 l0) times
// the column of the lane (i2 l3 l2 l1 i0). In m16n8, the same lane must end up
// with the rows of its quad (l4 l3 l2), in the columns (l1 l0 0) and (l1 l0 1).
//
// So two lanes that differ in l0 want the same rows, but get the same columns.
// Either half of the instruction's work is wasted, or the sums must move. The
// factors move in both cases, but products share that.
//
//===----------------------------------------------------------------------===//

#include "Ops/Matrix/Fragments.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace nvptx_ext;

/// Up to k = 16, wasting half of the work takes fewer cycles than the shuffles.
static constexpr unsigned MaxWordsInPlace = 2;

Value *FragmentBuilder::moveLaneBit(int From, int To) {
  return F32.shift(B.CreateAnd(getLane(), 1U << From), To - From);
}

/// In a shuffle each lane offers one word, but both rows are wanted. So in the
/// first one, the even lane offers its first row and the odd lane its second.
/// In the other one, they swap.
Words FragmentBuilder::readRowPair(const Lines &Factors, unsigned Index,
                                   Value *EvenLane) {
  Value *IsOdd = B.CreateIsNotNull(moveLaneBit(0, 0));
  auto Read = [&](unsigned RowOfEven) {
    return readLane(
        B.CreateSelect(IsOdd, Factors[1 - RowOfEven][Index],
                       Factors[RowOfEven][Index]),
        B.CreateXor(B.CreateOr(EvenLane, moveLaneBit(1, 0)), RowOfEven));
  };
  Value *First = Read(0), *Second = Read(1);
  Value *WantsSecondRow = B.CreateIsNotNull(moveLaneBit(1, 0));
  return {B.CreateSelect(WantsSecondRow, Second, First),
          B.CreateSelect(WantsSecondRow, First, Second)};
}

/// Each lane gives the row l1 of its own quad, and the column (l1 l4 l0). Of
/// its sums, it keeps the four with i2 = l0.
Words FragmentBuilder::accumulateInPlace(const Lines &Factors,
                                         const Words &Sums) {
  Value *OwnQuad = B.CreateAnd(getLane(), ~3U);
  Value *QuadOfColumn =
      B.CreateOr({moveLaneBit(1, 4), moveLaneBit(4, 3), moveLaneBit(0, 2)});
  Words Eight = Sums;
  append_range(Eight, Sums);
  for (auto [Index, Word] : enumerate(Factors[ColumnOfB]))
    for (unsigned Even : {0, 2})
      Eight = multiplyQuadPairs(
          readRowPair(Factors, Index, B.CreateXor(OwnQuad, Even)),
          {readLane(Word, B.CreateXor(QuadOfColumn, Even)),
           readLane(Word, B.CreateXor(QuadOfColumn, Even + 1))},
          Eight);
  Value *IsOdd = B.CreateIsNotNull(moveLaneBit(0, 0));
  Words D;
  for (unsigned I : seq(4U))
    D.push_back(B.CreateSelect(IsOdd, Eight[4 + I], Eight[I]));
  return D;
}

/// l3 chooses one half of k: that of the lanes (l3 0) and (l3 1) of each quad.
/// Each lane gives the row l1 of the quad (l4 l2 l0), and the column
/// (l1, l4 xor l3, l0). The xor puts the two halves of a result at different
/// indices, so one shuffle of each index delivers them all.
Words FragmentBuilder::accumulateByHalves(const Lines &Factors, Words Sums) {
  Value *Even = moveLaneBit(3, 1);
  Value *OfRow = B.CreateOr(
      {moveLaneBit(4, 4), moveLaneBit(2, 3), moveLaneBit(0, 2), Even});
  Value *OfColumn = B.CreateOr(
      {moveLaneBit(1, 4), B.CreateXor(moveLaneBit(4, 3), moveLaneBit(3, 3)),
       moveLaneBit(0, 2), Even});
  Words Eight(8, B.getInt32(0));
  for (auto [Index, Word] : enumerate(Factors[ColumnOfB]))
    Eight = multiplyQuadPairs(
        readRowPair(Factors, Index, OfRow),
        {readLane(Word, OfColumn), readLane(Word, B.CreateXor(OfColumn, 1))},
        Eight);

  Value *Owner =
      B.CreateOr({moveLaneBit(4, 4), moveLaneBit(0, 3), moveLaneBit(3, 2),
                  moveLaneBit(1, 1), moveLaneBit(2, 0)});
  for (auto [I, Sum] : enumerate(Sums)) {
    Value *Both = F32.fma(readLane(Eight[I], Owner), F32.number(1),
                          readLane(Eight[4 + I], B.CreateXor(Owner, 8)));
    Sum = Sum == B.getInt32(0) ? Both : F32.fma(Both, F32.number(1), Sum);
  }
  return Sums;
}

Words FragmentBuilder::accumulateOnVolta(const Lines &Factors,
                                         const Words &Sums) {
  return Factors[ColumnOfB].size() <= MaxWordsInPlace
             ? accumulateInPlace(Factors, Sums)
             : accumulateByHalves(Factors, Sums);
}
