//===- NarrowToMiniFloat.cpp - To fp8, fp6 and fp4 ------------------------===//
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

#include "Ops/Convert/Converter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <cmath>

using namespace llvm;
using namespace nvptx_ext;

/// Truncates floats or bfloats to halves with a sticky bit, so that the halves
/// round to a mini float as the former would. A NaN becomes positive.
Elements Converter::toStickyHalves(const Elements &In, bool Relu) {
  // The sticky bit is set if any bit below it is. It lies below the tie bit of
  // each mini float, and high enough to survive in a subnormal half that is as
  // small as the least tie.
  constexpr uint32_t Sticky = 1U << 16;
  auto Mark = [&](Value *X) {
    return B.CreateOr(
        X, B.CreateAnd(B.CreateAdd(X, B.getInt32(Sticky - 1)), Sticky));
  };
  // A bfloat has no bit below the sticky one.
  Elements Marked =
      In.Format == BFloat ? moveBits(In, Float) : map(In, Float, Mark);
  return convert({Conversion, Float, Half, FPRoundingMode::ROUND_RZ,
                  SaturationMode::NONE, Relu},
                 Marked);
}

/// The power of two that starts the binade of each magnitude \p A.
static Value *getBinade(IRBuilderBase &B, const WordMath &W,
                        const FormatInfo &To, Value *A) {
  return W.max(B.CreateAnd(A, W.number(INFINITY)),
               W.number(std::ldexp(1, 1 - To.Bias)));
}

/// Rounds the clamped magnitudes \p A, and leaves the codes in the lanes' high
/// bytes. A NaN becomes all ones.
static Value *roundByAdding(IRBuilderBase &B, const WordMath &W,
                            const FormatInfo &To, Value *A, bool MayBeNaN) {
  int Dropped = W.getFractionBits() - To.FractionBits;
  int HighByte = static_cast<int>(W.getLaneBits()) - 8;
  Value *Binade = getBinade(B, W, To, A);
  if (!MayBeNaN && HighByte >= Dropped) {
    // The low byte of the sum counts the result's ulps, and the exponent field
    // of the binade counts the codes of the binades below. That field is not 0
    // in the least binade, so the sum gets Offset ulps to cancel it.
    int Offset = -((W.getBias() + 1 - To.Bias) << To.FractionBits) & 0xFF;
    double Factor =
        std::ldexp(1, Dropped) + std::ldexp(Offset, -To.FractionBits);
    return B.CreateAdd(W.shift(W.fma(Binade, W.number(Factor), A), HighByte),
                       W.shift(Binade, HighByte - Dropped));
  }
  Value *Sum = W.fma(Binade, W.number(std::ldexp(1, Dropped)), A);
  Value *Rounded = W.fma(Binade, W.number(-std::ldexp(1, Dropped)), Sum);
  Value *Scaled = W.fma(Rounded, W.number(std::ldexp(1, To.Bias - W.getBias())),
                        W.number(0));
  return W.shift(Scaled, HighByte - Dropped);
}

Value *Converter::roundToE4M3InHalves(const Elements &Pair) {
  WordMath W = getMath(Half);
  const FormatInfo &To = getFormatInfo(E4M3);
  // What is not rounded to zero is a normal half, which keeps the top three of
  // its float's low 16 bits. If those are clear, the 16 bits are a positive
  // half, and tell whether a sticky bit is needed.
  Value *IsInexact =
      W.greater(W.permute(Pair.Words[0], Pair.Words[1], 0x5410), W.number(0));
  Value *X = convert({Conversion, Float, Half, FPRoundingMode::ROUND_RZ}, Pair)
                 .Words[0];
  X = B.CreateOr(X, B.CreateAnd(IsInexact, W.bits(1)));
  Value *A = W.minOrNaN(W.abs(X), W.number(To.getLargest()));
  Value *Binade = getBinade(B, W, To, A);
  Value *Sum = W.fma(A, W.number(std::ldexp(1, -BiasOfRoundedE4M3)), Binade);
  return W.selectBits(0x80008000, X, W.fma(Binade, W.number(-1), Sum));
}

/// Like roundByAdding, for e5m2 in halves. The power of two that roundByAdding
/// adds would overflow a half, so this rounds the bits as an integer.
static Value *roundToHighByte(IRBuilderBase &B, const WordMath &W, Value *A,
                              bool MayOverflow, bool MayBeNaN) {
  Value *Odd = B.CreateAnd(B.CreateLShr(A, 8), W.bits(1));
  Value *Sum = B.CreateAdd(B.CreateAdd(A, Odd), W.bits(0x7F));
  if (!MayBeNaN)
    return Sum;
  if (MayOverflow)
    Sum = B.CreateAnd(Sum, W.bits(0xFF00));
  // The carry has wiped out a NaN. A * 0 + Sum is Sum, or a NaN if A is one.
  return W.fma(A, W.number(0), Sum);
}

/// \p In is float, or from sm_80 on also half or bfloat.
Elements Converter::toMiniFloat(const Operation &Op, const Elements &In) {
  bool HasHalves = WordMath::hasModernMinMax(Target);
  WordMath W = getMath(HasHalves ? Half : Float);
  const FormatInfo &To = getFormatInfo(Op.Result);

  // Apply relu, and make a NaN positive.
  Elements Signed = In;
  if (In.Format != W.getFormat())
    Signed = toStickyHalves(In, Op.Relu);
  else
    for (Value *&X : Signed.Words) {
      if ((HasHalves && !Facts.NoNaN) || Op.Relu)
        X = W.maxOrNaN(X, W.number(Op.Relu ? 0 : -INFINITY));
      if (!HasHalves)
        X = W.ifNaN(X, W.bits(0x7FFFFFFF), X);
    }

  Value *Limit = W.number(Op.saturates() ? To.getLargest() : To.getOverflow());
  bool MayBeNaN = To.HasNaN && !Facts.NoNaN;
  // In a format without a NaN, the clamp makes the largest value of one.
  bool Clamps = !Facts.InRange || (!To.HasNaN && !Facts.NoNaN);
  auto Codes = map_to_vector(Signed.Words, [&](Value *X) {
    Value *A = Op.Relu ? X : W.abs(X);
    if (Clamps)
      A = To.HasNaN ? W.minOrNaN(A, Limit) : W.min(A, Limit);
    return To.Bias == W.getBias()
               ? roundToHighByte(B, W, A, !Op.saturates(), MayBeNaN)
               : roundByAdding(B, W, To, A, MayBeNaN);
  });

  // Only the code of a NaN has a bit set where the sign goes.
  uint32_t SignBits = 0x01010101U << To.MagnitudeBits;
  auto AddSigns = [&](Value *Code, Value *Signs) {
    if (Op.Relu)
      return MayBeNaN ? B.CreateAnd(Code, ~SignBits) : Code;
    return W.selectBits(SignBits, Signs, Code);
  };
  auto Gather = [&](ArrayRef<Value *> Words, unsigned Mode = 0) {
    return gatherBytes(Words, W.getLaneBits(), W.getLaneBits() / 8 - 1 + Mode);
  };
  // With this in its selector, prmt fills a byte with that byte's sign.
  constexpr unsigned SpreadSign = 8;

  // Four elements to a word of bytes. Several words share the work on signs.
  SmallVector<Value *> Bytes;
  for (unsigned I = 0, Size = 4 / Signed.getPerWord(); I < Codes.size();
       I += Size) {
    ArrayRef<Value *> Group = ArrayRef(Codes).drop_front(I).take_front(Size);
    ArrayRef<Value *> Numbers = ArrayRef(Signed.Words).slice(I, Group.size());
    if (Group.size() == 1) {
      Bytes.push_back(Gather(
          AddSigns(Group[0], W.shift(Numbers[0], To.MagnitudeBits - 7))));
      continue;
    }
    Value *Code = Gather(Group);
    Bytes.push_back(
        AddSigns(Code, Gather(Numbers, isFP8(Op.Result) ? 0 : SpreadSign)));
  }
  return packBytes(Bytes, Op.Result, In.Count, Clamps);
}

/// Packs \p Count codes, given one to a byte in \p Words, as \p Result does.
/// Facts do not hold for a poison element. So unless all \p AreClamped, a byte
/// may have bits above its code.
Elements Converter::packBytes(ArrayRef<Value *> Words, FormatID Result,
                              unsigned Count, bool AreClamped) {
  Elements Out{Result, Count};
  if (Out.getBits() == 8) {
    append_range(Out.Words, Words);
    return Out;
  }
  // Each even byte takes in the nibble of the next.
  auto Pairs = map_to_vector(Words, [&](Value *Word) {
    Value *Next = B.CreateLShr(Word, 4);
    return AreClamped ? B.CreateAdd(Word, Next)
                      : F32.selectBits(0x000F000F, Word, Next);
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
  if (Facts.InRange)
    return Out;

  // The tie goes to the even one of the two codes.
  const FormatInfo &To = getFormatInfo(Op.Result);
  bool IsLargestOdd =
      APFloat::getLargest(To.getSemantics()).bitcastToAPInt()[0];
  Value *Tie = F32.number((To.getLargest() + To.getOverflow()) / 2);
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
