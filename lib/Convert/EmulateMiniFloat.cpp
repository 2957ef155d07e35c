//===- EmulateMiniFloat.cpp - fp8, fp6 and fp4 ----------------------------===//
//
// Identity: scaled by 2^(bias - working bias), a mini float is a number of the
// working format whose high bits are its code, subnormals included.
//
// Method: the working format is half, two to a word, or float on targets that
// lack the instructions. To round a magnitude, add and subtract a power of two
// whose ulp is the result's ulp there. Signs are merged once the codes are
// packed.
//
// Bound: a float becomes a half with a sticky bit, so it is rounded only once.
//
// Special cases: a NaN becomes all ones but the sign. In fp6 and fp4, that is
// the largest value.
//
//===----------------------------------------------------------------------===//

#include "Convert/Converter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <cmath>

using namespace llvm;
using namespace nvptx_ext;

/// The value that the code after the largest would have: that of an overflow.
static double getOverflow(const FormatInfo &Format) {
  return Format.getLargest() +
         std::ldexp(1, Format.MaxExponent - Format.FractionBits);
}

/// Fills the lanes of one word with the elements from \p First on. Each element
/// goes to the top bits of its lane.
static Value *spread(IRBuilderBase &B, const WordMath &W, const Elements &In,
                     unsigned First) {
  Value *Word = In.Words[First / In.getPerWord()];
  unsigned Position = First % In.getPerWord();
  if (W.getLaneBits() == 32)
    return W.shift(Word, static_cast<int>(32 - (Position + 1) * In.getBits()));
  if (In.getBits() == 8)
    return W.permute(Word, B.getInt32(0), 0x1404 + 0x1010 * Position);
  return W.permute(B.CreateShl(Word, 4), Word,
                   0x4400 + 0x1111 * (Position / 2));
}

/// Turns each NaN in a pair of widened e5m2 into 0x7FFF, with integer
/// instructions alone.
static Value *replaceNaNs(IRBuilderBase &B, const WordMath &W, Value *Halves) {
  Value *IsNaN =
      B.CreateAdd(B.CreateAnd(Halves, W.bits(0x7F00)), W.bits(0x0300));
  // With the high bit of a selector nibble set, prmt fills a byte with the sign
  // of the byte that the nibble picks.
  Value *Mask = W.permute(IsNaN, IsNaN, 0xBB99);
  return B.CreateXor(Halves,
                     B.CreateAnd(B.CreateXor(Halves, W.bits(0x7FFF)), Mask));
}

/// Widens to half if the target can compute in half, and otherwise to float.
Elements Converter::fromMiniFloat(const Elements &In, bool Relu) {
  const FormatInfo &From = getFormatInfo(In.Format);
  bool IsHighByteOfHalf = From.Bias == getFormatInfo(Half).Bias;
  bool HasMax = WordMath::hasModernMinMax(Target);
  FormatID Working =
      HasMax || (!Relu && (Target.has(FastHalfFMA) || IsHighByteOfHalf))
          ? Half
          : Float;
  WordMath W(B, Working, Target);
  int LaneBits = static_cast<int>(W.getLaneBits());
  int Bottom = LaneBits - static_cast<int>(In.getBits());
  int Place = W.getFractionBits() - From.FractionBits;
  int ExponentEnd = Place + From.MagnitudeBits;
  uint32_t Sign = 1U << (LaneBits - 1);

  Elements Out{Working, In.Count};
  for (unsigned I = 0; I < In.Count; I += Out.getPerWord()) {
    Value *Codes = spread(B, W, In, I);
    // e5m2 is the high byte of a half, and only its NaNs need work.
    if (From.Bias == W.getBias()) {
      Out.Words.push_back(
          HasMax ? W.maxOrNaN(Codes, W.number(Relu ? 0 : -INFINITY))
                 : replaceNaNs(B, W, Codes));
      continue;
    }
    Value *X = B.CreateAnd(
        W.shift(Codes, Place - Bottom),
        W.bits(maskTrailingOnes<uint32_t>(From.MagnitudeBits) << Place));
    if (From.HasNaN) {
      // The highest codes are Inf or NaN. Adding their number makes just those
      // carry out of the exponent field. The multiplication spreads that carry
      // over the high bits of the wider exponent, which is then all ones.
      uint32_t Specials = From.HasInfinity ? 1U << From.FractionBits : 1;
      Value *Carry = B.CreateAnd(B.CreateAdd(X, W.bits(Specials << Place)),
                                 W.bits(1U << ExponentEnd));
      X = B.CreateOr(X,
                     B.CreateMul(Carry, B.getInt32((Sign >> ExponentEnd) - 1)));
    }
    Value *Signs = W.shift(Codes, LaneBits - 1 - Bottom - From.MagnitudeBits);
    X = B.CreateOr(X, B.CreateAnd(Signs, W.bits(Sign)));
    X = W.fma(X, W.number(std::ldexp(1, W.getBias() - From.Bias)),
              W.number(-0.0));
    Out.Words.push_back(Relu ? W.maxOrNaN(X, W.number(0)) : X);
  }
  return Out;
}

/// Truncates floats to halves with a sticky bit, so that the halves round to a
/// mini float as the floats would. A NaN becomes positive.
Elements Converter::toStickyHalves(const Elements &In, bool Relu) {
  // The sticky bit is set if any bit below it is. It lies below the tie bit of
  // each mini float, and high enough to survive in a subnormal half that is as
  // small as the least tie.
  constexpr uint32_t Sticky = 1U << 16;
  Elements Marked = map(In, Float, [&](Value *X) {
    return B.CreateOr(
        X, B.CreateAnd(B.CreateAdd(X, B.getInt32(Sticky - 1)), Sticky));
  });
  return convert({Conversion, Float, Half, FPRoundingMode::ROUND_RZ,
                  SaturationMode::NONE, Relu},
                 Marked);
}

/// Rounds the clamped magnitudes \p A, and leaves the codes in the lanes' high
/// bytes. A NaN becomes all ones.
static Value *roundByAdding(IRBuilderBase &B, const WordMath &W,
                            const FormatInfo &To, Value *A) {
  int Dropped = W.getFractionBits() - To.FractionBits;
  Value *Binade = B.CreateAnd(A, W.number(INFINITY));
  Binade = W.max(Binade, W.number(std::ldexp(1, 1 - To.Bias)));
  Value *Sum = W.fma(Binade, W.number(std::ldexp(1, Dropped)), A);
  Value *Rounded = W.fma(Binade, W.number(-std::ldexp(1, Dropped)), Sum);
  Value *Scaled = W.fma(Rounded, W.number(std::ldexp(1, To.Bias - W.getBias())),
                        W.number(0));
  return W.shift(Scaled, static_cast<int>(W.getLaneBits()) - 8 - Dropped);
}

/// Like roundByAdding, for e5m2 in halves. The power of two that roundByAdding
/// adds would overflow a half, so this rounds the bits as an integer.
static Value *roundToHighByte(IRBuilderBase &B, const WordMath &W, Value *A,
                              bool MayOverflow) {
  Value *Odd = B.CreateAnd(B.CreateLShr(A, 8), W.bits(1));
  Value *Sum = B.CreateAdd(B.CreateAdd(A, Odd), W.bits(0x7F));
  if (MayOverflow)
    Sum = B.CreateAnd(Sum, W.bits(0xFF00));
  // The carry has wiped out a NaN. A * 0 + Sum is Sum, or a NaN if A is one.
  return W.fma(A, W.number(0), Sum);
}

/// \p In is float, or from sm_80 on also half.
Elements Converter::toMiniFloat(const Operation &Op, const Elements &In) {
  bool HasHalves = WordMath::hasModernMinMax(Target);
  WordMath W(B, HasHalves ? Half : Float, Target);
  const FormatInfo &To = getFormatInfo(Op.Result);

  // Apply relu, and make a NaN positive.
  Elements Signed = In;
  if (In.Format != W.getFormat())
    Signed = toStickyHalves(In, Op.Relu);
  else
    for (Value *&X : Signed.Words) {
      if (HasHalves || Op.Relu)
        X = W.maxOrNaN(X, W.number(Op.Relu ? 0 : -INFINITY));
      if (!HasHalves)
        X = B.CreateSelect(W.isNaN(X), W.bits(0x7FFFFFFF), X);
    }

  Value *Limit = W.number(Op.saturates() ? To.getLargest() : getOverflow(To));
  auto Codes = map_to_vector(Signed.Words, [&](Value *X) {
    Value *A = Op.Relu ? X : W.abs(X);
    A = To.HasNaN ? W.minOrNaN(A, Limit) : W.min(A, Limit);
    return To.Bias == W.getBias() ? roundToHighByte(B, W, A, !Op.saturates())
                                  : roundByAdding(B, W, To, A);
  });

  // Copies the sign from each byte of Number to the code in that byte of Code.
  // Only the code of a NaN has a bit set where the sign goes.
  auto AddSigns = [&](Value *Code, Value *Number) {
    uint32_t SignBits = 0x01010101U << To.MagnitudeBits;
    if (Op.Relu)
      return To.HasNaN ? B.CreateAnd(Code, ~SignBits) : Code;
    // This form of a bit select becomes one lop3.
    Value *Signs = W.shift(Number, To.MagnitudeBits - 7);
    return B.CreateXor(Code, B.CreateAnd(B.CreateXor(Code, Signs), SignBits));
  };
  auto Gather = [&](ArrayRef<Value *> Words) {
    return gatherBytes(Words, W.getLaneBits(), W.getLaneBits() / 8 - 1);
  };

  // Four elements to a word of bytes. Several words share the work on signs.
  SmallVector<Value *> Bytes;
  for (unsigned I = 0, Size = 4 / Signed.getPerWord(); I < Codes.size();
       I += Size) {
    ArrayRef<Value *> Group = ArrayRef(Codes).drop_front(I).take_front(Size);
    ArrayRef<Value *> Numbers = ArrayRef(Signed.Words).slice(I, Group.size());
    if (Group.size() == 1) {
      Bytes.push_back(Gather(AddSigns(Group[0], Numbers[0])));
      continue;
    }
    Value *Code = Gather(Group);
    Bytes.push_back(AddSigns(Code, Gather(Numbers)));
  }
  return packBytes(Bytes, Op.Result, In.Count);
}

/// Packs \p Count codes, given one to a byte in \p Words, as \p Result does.
Elements Converter::packBytes(ArrayRef<Value *> Words, FormatID Result,
                              unsigned Count) {
  Elements Out{Result, Count};
  if (Out.getBits() == 8) {
    append_range(Out.Words, Words);
    return Out;
  }
  // Each even byte takes in the nibble of the next.
  auto Pairs = map_to_vector(Words, [&](Value *Word) {
    return B.CreateAdd(Word, B.CreateLShr(Word, 4));
  });
  for (unsigned I = 0; I < Pairs.size(); I += 2)
    Out.Words.push_back(
        Count <= 2 ? Pairs[0]
                   : gatherBytes(ArrayRef(Pairs).drop_front(I).take_front(2),
                                 /*LaneBits=*/16, /*Byte=*/0));
  return Out;
}

/// For a target that has the saturating form. The code of an overflow, Inf or
/// NaN, is that of the largest value plus 1.
Elements Converter::toUnsaturatedFP8(const Operation &Op, const Elements &In) {
  Elements Out = convert(Op.withSaturation(), In);

  // The tie goes to the even one of the two codes.
  const FormatInfo &To = getFormatInfo(Op.Result);
  bool IsLargestOdd =
      APFloat::getLargest(To.getSemantics()).bitcastToAPInt()[0];
  Value *Tie = F32.number((To.getLargest() + getOverflow(To)) / 2);
  Elements Floats = widen(In, Float);
  for (auto [I, X] : enumerate(Floats.Words)) {
    Value *Overflows =
        F32.compare(IsLargestOdd ? CmpInst::FCMP_OGE : CmpInst::FCMP_OGT,
                    Op.Relu ? X : F32.abs(X), Tie);
    Value *&Word = Out.Words[I / 4];
    Word = B.CreateSelect(
        Overflows, B.CreateAdd(Word, B.getInt32(1U << (I % 4 * 8))), Word);
  }
  return Out;
}
