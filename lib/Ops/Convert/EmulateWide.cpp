//===- EmulateWide.cpp - Formats with the exponent range of float ---------===//

#include "Ops/Convert/Converter.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr uint32_t FloatSign = 0x80000000, FloatExponent = 0x7F800000;

/// The double is first rounded to an odd float: toward zero, with the last bit
/// set if that was inexact. That float lies on the same side of every value and
/// every tie of a narrower format as the double, so rounding it gives what
/// rounding the double would.
Elements Converter::fromDouble(const Operation &Op, const Elements &In) {
  Elements Floats =
      convert({Conversion, Double, Float, FPRoundingMode::ROUND_RZ}, In);
  Elements Back = widen(Floats, Double);
  for (auto [Word, Before, After] : zip(Floats.Words, In.Words, Back.Words))
    Word = B.CreateOr(
        Word, B.CreateZExt(B.CreateICmpNE(Before, After), Word->getType()));
  Elements Rounded = convert(Op.between(Float, Op.Result), Floats);
  if (!keepsNaNPayload(Op) || Facts.NoNaN)
    return Rounded;

  // The float still has a NaN's sign and payload, and is quiet. The second
  // rounding has replaced it by 0x7FFF.
  const FormatInfo &To = getFormatInfo(Op.Result);
  int Dropped = F32.getFractionBits() - To.FractionBits;
  uint32_t Fraction = maskTrailingOnes<uint32_t>(To.FractionBits);
  Elements Out{Op.Result};
  for (auto [I, X] : enumerate(Floats.Words)) {
    Value *NaN = B.CreateLShr(X, 16);
    if (!isShortenedFloat(Op.Result))
      NaN = B.CreateOr(B.CreateAnd(NaN, ~Fraction),
                       B.CreateAnd(B.CreateLShr(X, Dropped), Fraction));
    Out.append(B, F32.ifNaN(X, B.CreateTrunc(NaN, B.getInt16Ty()),
                            Rounded.extract(B, I)));
  }
  return Out;
}

/// What to add to the bits of the float \p X, so that cutting off the low
/// \p Dropped of them rounds it. The carry may run into the exponent, as it
/// should.
static Value *getIncrement(IRBuilderBase &B, Value *X, FPRoundingMode Rounding,
                           unsigned Dropped) {
  uint32_t Unit = 1U << Dropped;
  switch (Rounding) {
  case FPRoundingMode::ROUND_RN:
    return B.CreateAdd(B.CreateAnd(B.CreateLShr(X, Dropped), 1),
                       B.getInt32(Unit / 2 - 1));
  case FPRoundingMode::ROUND_RNA:
    return B.getInt32(Unit / 2);
  case FPRoundingMode::ROUND_RM:
    return B.CreateAnd(B.CreateAShr(X, 31), Unit - 1);
  case FPRoundingMode::ROUND_RP:
    return B.CreateAnd(B.CreateNot(B.CreateAShr(X, 31)), Unit - 1);
  case FPRoundingMode::ROUND_RZ:
  case FPRoundingMode::NONE:
    break;
  }
  return B.getInt32(0);
}

/// From float to bfloat or tf32.
Elements Converter::dropFloatBits(const Operation &Op, const Elements &In) {
  unsigned Dropped =
      F32.getFractionBits() - getFormatInfo(Op.Result).FractionBits;
  uint32_t Unit = 1U << Dropped;
  Elements Rounded = map(In, Float, [&](Value *X) {
    Value *Sum = B.CreateAdd(X, getIncrement(B, X, Op.Rounding, Dropped));
    // For .rna, the machine code of ptxas drops the low bits of a NaN, and does
    // not make it all ones.
    bool CutsNaN = Op.Rounding == FPRoundingMode::ROUND_RNA;
    Value *Result = F32.ifNaN(X, CutsNaN ? X : B.getInt32(~FloatSign), Sum);
    if (!Op.saturates())
      return Result;
    Value *IsFinite = B.CreateICmpNE(B.CreateAnd(Result, FloatExponent),
                                     B.getInt32(FloatExponent));
    return B.CreateSelect(IsFinite, Result,
                          B.CreateSub(Result, B.getInt32(Unit)));
  });
  return Op.Result == TF32 ? moveBits(Rounded, TF32) : takeHighHalves(Rounded);
}

Elements Converter::takeHighHalves(const Elements &Floats) {
  Elements Out{BFloat, Floats.Count};
  for (unsigned I = 0; I < Floats.Count; I += 2)
    Out.Words.push_back(
        F32.permute(Floats.Words[I],
                    Floats.Words[std::min(I + 1, Floats.Count - 1)], 0x7632));
  return Out;
}

/// The result is the exponent field of a float.
Elements Converter::toUE8M0(const Operation &Op, const Elements &In) {
  Elements Pairs = takeHighHalves(map(In, Float, [&](Value *X) {
    if (Op.Rounding == FPRoundingMode::ROUND_RP || Op.saturates())
      X = F32.abs(X);
    // Multiplied by the largest float below 2, each value but a power of two
    // gets the next exponent. Subtracting the least subnormal keeps the
    // subnormal 2^-127 from getting it.
    if (Op.Rounding == FPRoundingMode::ROUND_RP)
      X = F32.fma(X, F32.number(2 - 0x1p-23), F32.number(-0x1p-149));
    if (Op.saturates())
      X = F32.minOrNaN(X, F32.number(getFormatInfo(Float).getLargest()));
    return X;
  }));
  for (Value *&Pair : Pairs.Words)
    Pair = B.CreateShl(Pair, 1);
  return takeBytes(Pairs, /*Byte=*/1, UE8M0);
}

/// To bfloat, in which 2^-127 is a subnormal.
Elements Converter::fromUE8M0(const Elements &In) {
  int FractionBits = getFormatInfo(BFloat).FractionBits;
  uint32_t Least = 1U << (FractionBits - 1);
  if (!Target.has(BFloatFMA) || In.Count == 1)
    return map(In, BFloat, [&](Value *X) {
      Value *Number = B.CreateBinaryIntrinsic(
          Intrinsic::umax, B.CreateShl(X, FractionBits), B.getInt32(Least));
      return Facts.NoNaN ? Number
                         : B.CreateSelect(B.CreateICmpEQ(X, B.getInt32(0xFF)),
                                          B.getInt32(0x7FFF), Number);
    });

  WordMath W = getMath(BFloat);
  Elements Out{BFloat, In.Count};
  for (unsigned I = 0; I < In.Count; I += 2) {
    Value *Codes =
        W.permute(In.Words[I / 4], B.getInt32(0), 0x4140 + 0x0101 * (I % 4));
    Value *X = W.max(B.CreateShl(Codes, FractionBits), W.bits(Least));
    // The code of a NaN has become Inf, and Inf * 0 is a NaN.
    Out.Words.push_back(Facts.NoNaN ? X : W.fma(X, W.number(0), X));
  }
  return Out;
}
