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

namespace {

struct MiniFloat {
  explicit MiniFloat(FormatID ID)
      : ID(ID), Semantics(getFormatInfo(ID).getSemantics()),
        Largest(getLargest(ID)),
        FractionBits(getFormatInfo(ID).getFractionBits()),
        MagnitudeBits(static_cast<int>(APFloat::getSizeInBits(Semantics)) - 1),
        Bias(1 - APFloat::semanticsMinExponent(Semantics)) {}

  bool hasNaN() const { return isFP8(ID); }
  bool hasInf() const { return ID == E5M2; }
  uint32_t getMagnitudeMask() const {
    return maskTrailingOnes<uint32_t>(MagnitudeBits);
  }
  /// The value that the code after the largest would have: that of an overflow.
  double getOverflow() const {
    return Largest + std::ldexp(1, std::ilogb(Largest) - FractionBits);
  }

  FormatID ID;
  const fltSemantics &Semantics;
  double Largest;
  int FractionBits, MagnitudeBits, Bias;
};

} // namespace

/// One word of lanes from element \p First on, each in its lane's top bits.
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

/// Makes each NaN in a pair of widened e5m2 the usual one, with integers alone.
static Value *replaceNaNs(IRBuilderBase &B, const WordMath &W, Value *Halves) {
  Value *IsNaN =
      B.CreateAdd(B.CreateAnd(Halves, W.bits(0x7F00)), W.bits(0x0300));
  // A selector's high bit fills the byte with the sign of the one that it
  // picks.
  Value *Mask = W.permute(IsNaN, IsNaN, 0xBB99);
  return B.CreateXor(Halves,
                     B.CreateAnd(B.CreateXor(Halves, W.bits(0x7FFF)), Mask));
}

/// To half where the target can work in it, and else to float.
Elements Converter::fromMiniFloat(const Elements &In, bool Relu) {
  MiniFloat From(In.Format);
  // Before sm_70, an fma of halves is missing or may be slow.
  bool HasMax = WordMath::hasModernMinMax(Target);
  bool HasFMA = Target.Arch->includes(OffloadArch(70));
  FormatID Working =
      HasMax || (!Relu && (HasFMA || In.Format == E5M2)) ? Half : Float;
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
    Value *X = B.CreateAnd(W.shift(Codes, Place - Bottom),
                           W.bits(From.getMagnitudeMask() << Place));
    if (From.hasNaN()) {
      // From the first code that is no number on, a carry leaves the field. It
      // becomes the missing high bits of an exponent of all ones.
      uint32_t Specials = From.hasInf() ? 1U << From.FractionBits : 1;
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

/// Cuts floats to halves that round as the floats would. A NaN becomes
/// positive.
Elements Converter::toStickyHalves(const Elements &In, bool Relu) {
  // Below every tie, yet within a half that is as small as the least tie.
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
                            const MiniFloat &To, Value *A) {
  int Dropped = W.getFractionBits() - To.FractionBits;
  Value *Binade = B.CreateAnd(A, W.number(INFINITY));
  Binade = W.max(Binade, W.number(std::ldexp(1, 1 - To.Bias)));
  Value *Sum = W.fma(Binade, W.number(std::ldexp(1, Dropped)), A);
  Value *Rounded = W.fma(Binade, W.number(-std::ldexp(1, Dropped)), Sum);
  Value *Scaled = W.fma(Rounded, W.number(std::ldexp(1, To.Bias - W.getBias())),
                        W.number(0));
  return W.shift(Scaled, static_cast<int>(W.getLaneBits()) - 8 - Dropped);
}

/// The same for e5m2 in halves. The sum would overflow, but no scaling is
/// needed.
static Value *roundToHighByte(IRBuilderBase &B, const WordMath &W, Value *A,
                              bool MayOverflow) {
  Value *Odd = B.CreateAnd(B.CreateLShr(A, 8), W.bits(1));
  Value *Sum = B.CreateAdd(B.CreateAdd(A, Odd), W.bits(0x7F));
  if (MayOverflow)
    Sum = B.CreateAnd(Sum, W.bits(0xFF00));
  // The carry has wiped out a NaN; this brings it back.
  return W.fma(A, W.number(0), Sum);
}

/// \p In is float, or from sm_80 on also half.
Elements Converter::toMiniFloat(const Operation &Op, const Elements &In) {
  bool HasHalves = WordMath::hasModernMinMax(Target);
  WordMath W(B, HasHalves ? Half : Float, Target);
  MiniFloat To(Op.Result);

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

  Value *Limit = W.number(Op.saturates() ? To.Largest : To.getOverflow());
  auto Codes = map_to_vector(Signed.Words, [&](Value *X) {
    Value *A = Op.Relu ? X : W.abs(X);
    A = To.hasNaN() ? W.minOrNaN(A, Limit) : W.min(A, Limit);
    return To.Bias == W.getBias() ? roundToHighByte(B, W, A, !Op.saturates())
                                  : roundByAdding(B, W, To, A);
  });

  // Works on each byte. Only a NaN's code may have a bit where the sign goes.
  auto AddSigns = [&](Value *Code, Value *Number) {
    uint32_t SignBits = 0x01010101U << To.MagnitudeBits;
    if (Op.Relu)
      return To.hasNaN() ? B.CreateAnd(Code, ~SignBits) : Code;
    // Written so, it stays one three-input logic instruction.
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

/// \p Words have a code in each byte.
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

/// The target has the saturating form, and an overflow is the next code.
Elements Converter::toUnsaturatedFP8(const Operation &Op, const Elements &In) {
  Elements Out = convert(Op.withSaturation(), In);

  // The tie goes to the even one of the two codes.
  MiniFloat To(Op.Result);
  bool IsLargestOdd = APFloat::getLargest(To.Semantics).bitcastToAPInt()[0];
  Value *Tie = F32.number((To.Largest + To.getOverflow()) / 2);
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
