//===- Request.cpp - Cutting a copy into planes ---------------------------===//

#include "Request.h"

/// The positions of the box that lie within the tensor.
static Range findOverlap(const TensorMap::Axis &Axis, int Start) {
  if (__builtin_expect(
          Start >= 0 && U32(Start) + Axis.LastInBox <= Axis.LastInTensor, true))
    return {0, U16(Axis.LastInBox + 1)};
  auto Clamp = [&](long long Position) {
    return U16(getMin<long long>(getMax(Position, 0LL), Axis.LastInBox + 1));
  };
  return {Clamp(-1LL * Start), Clamp(Axis.LastInTensor + 1LL - Start)};
}

/// How many of the first \p Positions the element stride picks.
static U16 countPicked(U32 Positions, const TensorMap::Axis &Axis) {
  // As an instruction with effects, the slow division stays in its branch.
  return Axis.Skipped == 0 ? Positions
                           : cooperate<U32>("div.u32", Positions + Axis.Skipped,
                                            Axis.Skipped + 1);
}

static void setColumns(const TensorMap &Map, int Start, Plane &P) {
  U32 Bits = TensorMap::getElementBits(Map.Type);
  U32 Box = Map.Axes[0].LastInBox + 1;
  trapIf((Box * Bits | Start * Bits) % 128 != 0);
  P.Global = Map.Address + (1LL * Start * Bits >> 3);
  P.NumColumns = Map.Type >= TensorMap::Padded4 ? Box / 16 : Box * Bits / 128;
  // A row that is narrower than its swizzle still takes all of its span.
  P.Pitch = getMax<U32>(P.NumColumns, TensorMap::getSpan(Map.Swizzle) / 16);
  Range Inside = findOverlap(Map.Axes[0], Start);
  P.BytesInside = {U16(Inside.Begin * Bits / 8), U16(Inside.End * Bits / 8)};
}

static void setTreatment(const TensorMap &Map, Treatment &How) {
  How.Type = Map.Type;
  How.SwizzleBits = Map.Swizzle;
  bool IsPadded = Map.Type >= TensorMap::Padded4;
  bool ChangesValues = isTF32(Map.Type) | Map.FillsWithNaN;
  if (!(IsPadded | ChangesValues | Map.Atom | Map.Swizzle / TensorMap::Span96))
    return;

  trapIf(How.IsStore && Map.Type == TensorMap::Padded4);
  How.FillsWithNaN = Map.FillsWithNaN;
  if (Map.Swizzle == TensorMap::Span96)
    How.SwizzleBits = 1;
  if (Map.Swizzle == TensorMap::Span128 && Map.Atom != TensorMap::Atom16) {
    How.LogOfAtom = Map.Atom == TensorMap::Atom64 ? 2 : 1;
    How.SwizzleBits = 3 - How.LogOfAtom;
    How.SwapsHalves = Map.Atom == TensorMap::Atom32Flip8;
  }
  if (IsPadded || How.SwapsHalves || (ChangesValues && !How.IsStore))
    How.IsPlain = false;
}

/// The rows run along the first further axis on which the box has several
/// elements. \p Index counts through the others. Returns the number of planes.
static U32 setRows(const Request &R, const TensorMap &Map, U32 Index,
                   Plane &P) {
  P.NumRows = 1;
  P.RowsInside = {0, 1};
  P.Stride = 0;
  U32 NumPlanes = R.Kind.HasFourRows ? 4 : 1;
  const U32 *Starts = R.Coordinates + (R.Kind.HasFourRows ? Index % 4 : 0);
#pragma nounroll
  for (U32 I = 1; I < R.Kind.Rank; ++I) {
    TensorMap::Axis Axis = Map.Axes[I];
    trapIf(R.Kind.HasFourRows && Axis.LastInBox != 0);
    long long Position = int(Starts[I]);
    if (Axis.LastInBox > Axis.Skipped) {
      U32 Count = countPicked(Axis.LastInBox + 1, Axis);
      if (P.NumRows == 1) {
        Range Inside = findOverlap(Axis, Position);
        P.RowsInside = {countPicked(Inside.Begin, Axis),
                        countPicked(Inside.End, Axis)};
        P.NumRows = Count;
        P.Global += Position * Axis.Stride;
        P.Stride = (Axis.Skipped + 1) * Axis.Stride;
        continue;
      }
      Position += Index % Count * (Axis.Skipped + 1);
      Index /= Count;
      NumPlanes *= Count;
    }
    if (U64(Position) > Axis.LastInTensor)
      P.BytesInside.End = 0;
    P.Global += Position * Axis.Stride;
  }
  return NumPlanes;
}

U32 findPlane(const Request &R, U32 Index, Plane &P) {
  CopyKind Is = R.Kind;
  Treatment How = {};
  How.IsStore = Is.IsStore;
  How.Operator = Is.Operator;
  How.Type = Is.Type;
  How.SkippedBytes = Is.SkippedBytes;
  How.IsPlain = Is.Operator == Overwrite && Is.SkippedBytes == 0;
  P.Shared = R.Shared;
  P.Barrier = R.Barrier;
  if (R.Kind.Rank == 0) {
    // Without a map, the data is a single column.
    P.Global = R.Global;
    P.Stride = 16;
    P.BytesInside = {0, 16};
    P.How = How;
    P.NumRows = R.Coordinates[0] / 16;
    P.RowsInside = {0, P.NumRows};
    P.NumColumns = P.Pitch = 1;
    return 1;
  }
  const auto &Map = *__builtin_bit_cast(const TensorMap *, R.Global);
  trapIf((Map.Mark != TensorMap::OurMark) | (Map.Interleave != 0) |
         (Map.LastAxis + 1U != R.Kind.Rank));
  setTreatment(Map, How);
  P.How = How;
  setColumns(Map, R.Coordinates[0], P);
  U32 NumPlanes = setRows(R, Map, Index, P);
  P.Shared += Index * P.NumRows * 16 * P.Pitch;
  return NumPlanes;
}
