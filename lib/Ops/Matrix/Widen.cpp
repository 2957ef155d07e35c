//===- Widen.cpp - Fragments as halves or bfloats -------------------------===//
//
// Identity: the bits of a mini float, moved so that its exponent ends where
// that of a half does, are a half that is too small by the difference of the
// biases.
//
// Method: the high and the low bytes of four halves are computed side by side,
// and then interleaved. The bias stays, for the product to mend. Nibbles index
// tables of bytes instead.
//
// Bound: all is exact.
//
// Special cases: a NaN may spoil its neighbours in the word. They go into the
// same sums, which are NaNs anyway.
//
//===----------------------------------------------------------------------===//

#include "IR/Intrinsics.h"
#include "Ops/Convert/Converter.h"
#include "Ops/Convert/FoldConversion.h"
#include "Ops/Matrix/Fragments.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace nvptx_ext;

static Operation getWidening(FormatID From, FormatID To) {
  return {Conversion, From, To, FPRoundingMode::ROUND_RN};
}

Words FragmentBuilder::widen(Value *Word, unsigned Count, FormatID From,
                             FormatID To) {
  Elements Wide = Converter(B, Target, {})
                      .convert(getWidening(From, To),
                               Scattered::fromElements({From, Count, {Word}}));
  return {Wide.Words.begin(), Wide.Words.end()};
}

Words FragmentBuilder::convertSums(const Words &Sums, FormatID From,
                                   FormatID To) {
  if (From == To)
    return Sums;
  Elements Given{From, unsigned(Sums.size()) * (From == Half ? 2 : 1), {}};
  append_range(Given.Words, Sums);
  Elements Converted =
      Converter(B, Target, {})
          .convert({Conversion, From, To, FPRoundingMode::ROUND_RN},
                   Scattered::fromElements(Given));
  return {Converted.Words.begin(), Converted.Words.end()};
}

/// The fraction of the half 1024 counts in ones. Flipping the sign of a signed
/// number adds a constant to it, which is then taken off with the 1024.
Words FragmentBuilder::widenIntegers(Value *Word, unsigned Bits,
                                     bool IsSigned) {
  uint32_t Offset = IsSigned ? 1U << (Bits - 1) : 0;
  Words Halves;
  for (unsigned First = 0; First < 16; First += Bits) {
    Value *Pair = B.CreateAnd(F16.shift(Word, -int(First)),
                              F16.bits(maskTrailingOnes<uint32_t>(Bits)));
    Halves.push_back(F16.fma(B.CreateXor(Pair, F16.number(1024 + Offset)),
                             F16.number(1), F16.number(-1024.0 - Offset)));
  }
  return Halves;
}

/// Four 16-bit numbers from their bytes. \p Low is rotated down by \p Turn
/// bytes.
static Words interleaveBytes(const WordMath &W, Value *High, Value *Low,
                             unsigned Turn = 0) {
  auto Select = [&](unsigned Byte) {
    return (4 + Byte) << 4 | (Byte + 4 - Turn) % 4;
  };
  return {W.permute(Low, High, Select(1) << 8 | Select(0)),
          W.permute(Low, High, Select(3) << 8 | Select(2))};
}

/// Adding 1 to a byte changes its sign bit only for a NaN, whose other bits are
/// all set.
Value *FragmentBuilder::markNaNs(Value *Word) {
  Value *Next = B.CreateAdd(Word, B.getInt32(OneInEachByte));
  return B.CreateXor(Word, B.CreateAnd(Next, SignOfEachByte));
}

/// The two pairs of floats that were rounded to e4m3 and packed to make \p
/// Word. Empty if it was made otherwise.
static Words findRoundedFloats(Value *Word) {
  using namespace PatternMatch;
  Words Halves(2);
  if (!match(Word, m_Or(m_ZExt(m_BitCast(m_Value(Halves[0]))),
                        m_Shl(m_ZExt(m_BitCast(m_Value(Halves[1]))),
                              m_SpecificInt(16)))))
    return {};
  for (Value *&Pair : Halves) {
    if (Pair->getType()->getPrimitiveSizeInBits() != 16 ||
        !isCallOf(Pair, {Conversion, Float, E4M3, FPRoundingMode::ROUND_RN,
                         SaturationMode::SATFINITE}))
      return {};
    Pair = cast<CallInst>(Pair)->getArgOperand(0);
  }
  return Halves;
}

Pairs FragmentBuilder::widenBytes(Value *Word, FormatID Format) {
  Value *Zero = B.getInt32(0);
  if (Format == E5M2)
    return {interleaveBytes(F16, Word, Zero)};
  // PTX places an e2m1 in its byte so that the byte is the e2m3 of the same
  // value.
  if (Format == E2M1)
    Word = B.CreateAnd(Word, 0x3C * OneInEachByte);
  if (FormatID Stored = Format == E2M1 ? E2M3 : Format;
      findNativePlan(getWidening(Stored, Half), Target))
    return {widen(Word, 4, Stored, Half)};

  Pairs Halves{{}, Converter::BiasOfRoundedE4M3};
  // Attention multiplies what it has just rounded, so that need not be packed.
  if (Format == E4M3 && WordMath::hasModernMinMax(Target))
    for (Value *Floats : findRoundedFloats(Word))
      Halves.All.push_back(
          Converter(B, Target, {})
              .roundToE4M3InHalves(Elements::fromValue(B, Float, Floats)));
  if (!Halves.All.empty())
    return Halves;

  // The mark of a NaN becomes the top bit of the exponent. The third bit of a
  // fraction goes to the top of the byte below.
  Value *Code = Format == E4M3 ? markNaNs(Word) : Word;
  if (Format != E3M2)
    Code = B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::fshr,
                             {Code, Code, B.getInt32(1)});
  Value *High = nullptr;
  if (Format == E4M3) {
    High = F16.selectBits(SignOfEachByte, Word, Code);
  } else {
    uint32_t Magnitude = Format == E3M2 ? 0x1F : 0x0F;
    High = B.CreateOr(B.CreateAnd(Code, Magnitude * OneInEachByte),
                      B.CreateAnd(B.CreateShl(Word, 2), SignOfEachByte));
  }
  const FormatInfo &Info = getFormatInfo(Format);
  Value *Low = Info.FractionBits < 3 ? Zero : B.CreateAnd(Code, SignOfEachByte);
  return {interleaveBytes(F16, High, Low, /*Turn=*/1),
          F16.getBias() - Info.Bias};
}

/// prmt takes three bits of a nibble as an index. If the fourth is set, it
/// fills the byte with the top bit of that entry. So the positive and the
/// negative codes each have a table, and the other table gives them a filler.
std::array<Value *, 2>
FragmentBuilder::lookUp(Value *Word, function_ref<uint8_t(double)> Encode) {
  uint64_t Positives = 0, Negatives = 0;
  for (unsigned Code : seq(16U)) {
    std::optional<APInt> Number =
        foldConversion(getWidening(E2M1, Double), APInt(4, Code));
    assert(Number && "e2m1 has no NaN");
    (Code < 8 ? Positives : Negatives) |=
        uint64_t(Encode(Number->bitsToDouble())) << Code % 8 * 8;
  }
  // Both fillers must be alike. Otherwise the negative entries are even, and
  // halving them clears their top bits.
  bool FillsWithOnes = Positives & 0x80;
  Value *Lane = getLane();
  auto Find = [&](uint64_t Table, Value *Indices) {
    return F16.permute(F32.pin(Lo_32(Table), Lane), B.getInt32(Hi_32(Table)),
                       Indices);
  };
  std::array<Value *, 2> Bytes = {Word, B.CreateLShr(Word, 16)};
  for (Value *&Four : Bytes) {
    Value *Positive = Find(Positives, Four);
    Value *Negative = Find(FillsWithOnes ? Negatives : Negatives >> 1,
                           B.CreateXor(Four, 0x8888));
    Four = FillsWithOnes ? B.CreateAnd(Positive, Negative)
                         : B.CreateAdd(Positive, B.CreateShl(Negative, 1));
  }
  return Bytes;
}

Pairs FragmentBuilder::widenNibbles(Value *Word, int Wanted) {
  if (findNativePlan(getWidening(E2M1, Half), Target))
    return {widen(Word, 8, E2M1, Half)};
  auto GetHighByte = [&](double X) {
    Value *Pair = F16.number(std::ldexp(X, -Wanted));
    return cast<ConstantInt>(Pair)->getZExtValue() >> 24;
  };
  Pairs Halves{{}, Wanted};
  for (Value *High : lookUp(Word, GetHighByte))
    append_range(Halves.All, interleaveBytes(F16, High, B.getInt32(0)));
  return Halves;
}

// For each e2m1 x, the bfloat Centre + x/16 differs from 1 only in its low
// byte. Times a scale, and less Centre times the scale, it is exact and in
// range for every scale. The NaN among the scales is an infinite bfloat: Inf -
// Inf is NaN.
static constexpr double CentreOfNibbles = 1.375;

Value *FragmentBuilder::getScaleOffsets(Value *Scales) {
  return BF16.mul(Scales, BF16.number(-CentreOfNibbles));
}

Pairs FragmentBuilder::scaleNibbles(Value *Word, Value *Scale, Value *Offset) {
  Pairs BFloats{{}, /*Bias=*/4};
  auto GetLowByte = [&](double X) {
    Value *Pair = BF16.number(CentreOfNibbles + std::ldexp(X, -BFloats.Bias));
    return cast<ConstantInt>(Pair)->getZExtValue();
  };
  Value *HighByteOfOne = F32.pin(0x3F * OneInEachByte, getLane());
  for (Value *Low : lookUp(Word, GetLowByte))
    for (Value *Pair : interleaveBytes(F16, HighByteOfOne, Low))
      BFloats.All.push_back(BF16.fma(Pair, Scale, Offset));
  return BFloats;
}
