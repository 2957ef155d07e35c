//===- Fragments.cpp - wmma.load and wmma.store ---------------------------===//
//
// A line is a row of A or a column of B. Of the sums, it is a row, unless the
// shape m8n32 keeps them transposed. A quad of four lanes has every eighth
// line. Its lanes each have a run of neighbours along that line, in turn.
//
//===----------------------------------------------------------------------===//

#include "Halves.h"
#include "Lanes.h"

namespace {

/// Where the elements of this lane lie in memory. All questions about the
/// statement are asked once, since Clang cannot merge them.
class Fragment {
public:
  Fragment(Address Start, U32 Stride);

  /// The address of the element \p Index in \p Word.
  Address locate(U32 Word, U32 Index = 0) const;

  const bool HoldsSums = has("c") || has("d");
  const U32 Bits = has("b1")                   ? 1
                   : has("s4") || has("u4")    ? 4
                   : has("s8") || has("u8")    ? 8
                   : has("f16") || has("bf16") ? 16
                                               : 32;
  /// Whether a word lies in memory as it does in its register.
  bool AreWordsWhole;

private:
  U64 toBytes(U64 Count) const {
    return Bits < 8 ? Count / (8 / Bits) : Count * (Bits / 8);
  }

  /// The runs take this many steps across, then this many along, and then go on
  /// across.
  U32 StepsAcross, StepsAlong;
  /// In elements.
  U32 RunLength;
  U64 AcrossStride, AlongStride;
  Address FirstRun;
};

} // namespace

Fragment::Fragment(Address Start, U32 Stride) {
  bool IsTransposed = has("m8n32k16");
  // A T4 does not transpose its integer sums.
  bool HasTuringSums = IsTransposed && has("s32") && isWrittenBefore("sm_80");
  if (HasTuringSums) {
    StepsAcross = 1;
    StepsAlong = 4;
  } else if (HoldsSums) {
    StepsAcross = 2;
    StepsAlong = IsTransposed || has("m32n8k16") ? 1 : 2;
  } else {
    // This is how an mma.sync has its A and its B.
    StepsAcross = has("a") != IsTransposed ? 2 : 1;
    StepsAlong = Bits < 16 ? 1 : 2;
  }
  bool AreLinesRows = HoldsSums ? !IsTransposed || HasTuringSums : has("a");
  bool AreLinesWhole = has("row") == AreLinesRows;
  AreWordsWhole = AreLinesWhole || Bits == 32;
  AcrossStride = AreLinesWhole ? Stride : 1;
  AlongStride = AreLinesWhole ? 1 : Stride;
  RunLength = HoldsSums ? 2 : 32 / Bits;
  FirstRun = Start + getLane() / 4 * toBytes(AcrossStride) +
             getLane() % 4 * toBytes(RunLength * AlongStride);
}

Address Fragment::locate(U32 Word, U32 Index) const {
  U32 Element = Word * (32 / Bits) + Index, Run = Element / RunLength;
  U32 Across =
          Run % StepsAcross + Run / (StepsAcross * StepsAlong) * StepsAcross,
      Along = Run / StepsAcross % StepsAlong;
  return FirstRun +
         toBytes(8 * Across * AcrossStride +
                 (4 * RunLength * Along + Element % RunLength) * AlongStride);
}

static U32 loadWord(const Fragment &F, U32 Word) {
  if (F.AreWordsWhole)
    return access<U32>("ld" MODIFIERS ".b32", F.locate(Word));
  if (F.Bits == 16)
    return pack(access<U16>("ld" MODIFIERS ".b16", F.locate(Word, 0)),
                access<U16>("ld" MODIFIERS ".b16", F.locate(Word, 1)));
  U32 Bytes = 0;
#pragma unroll
  for (U32 I = 0; I < 4; ++I)
    Bytes |= access<U32>("ld" MODIFIERS ".u8", F.locate(Word, I)) << 8 * I;
  return Bytes;
}

template <U32 N> static List<U32, N> loadFragment(Address Start, U32 Stride) {
  const Fragment F(Start, Stride);
  // A factor of halves repeats its words until it has eight.
  U32 Distinct = !has("f16") || F.HoldsSums    ? N
                 : has("m16n16k16")            ? 4
                 : has("m32n8k16") == has("a") ? 8
                                               : 2;
  List<U32, N> Words = {};
  syncLanes(AllLanes);
#pragma unroll
  for (U32 I = 0; I < N; ++I)
    Words[I] = I < Distinct ? loadWord(F, I) : Words[I - Distinct];
  syncLanes(AllLanes);
  return Words;
}
EMULATION List<U32, 1> loadFragment1(Address Start, U32 Stride) {
  return loadFragment<1>(Start, Stride);
}
EMULATION List<U32, 2> loadFragment2(Address Start, U32 Stride) {
  return loadFragment<2>(Start, Stride);
}
EMULATION List<U32, 4> loadFragment4(Address Start, U32 Stride) {
  return loadFragment<4>(Start, Stride);
}
EMULATION List<U32, 8> loadFragment8(Address Start, U32 Stride) {
  return loadFragment<8>(Start, Stride);
}

template <U32 N>
static void storeFragment(Address Start, List<U32, N> Words, U32 Stride) {
  const Fragment F(Start, Stride);
  syncLanes(AllLanes);
#pragma unroll
  for (U32 I = 0; I < N; ++I) {
    if (F.AreWordsWhole) {
      access<void>("st" MODIFIERS ".b32", F.locate(I), Words[I]);
      continue;
    }
    access<void>("st" MODIFIERS ".b16", F.locate(I, 0), U16(Words[I]));
    access<void>("st" MODIFIERS ".b16", F.locate(I, 1), U16(Words[I] >> 16));
  }
  syncLanes(AllLanes);
}
EMULATION void storeFragment2(Address Start, List<U32, 2> Words, U32 Stride) {
  storeFragment<2>(Start, Words, Stride);
}
EMULATION void storeFragment4(Address Start, List<U32, 4> Words, U32 Stride) {
  storeFragment<4>(Start, Words, Stride);
}
EMULATION void storeFragment8(Address Start, List<U32, 8> Words, U32 Stride) {
  storeFragment<8>(Start, Words, Stride);
}
