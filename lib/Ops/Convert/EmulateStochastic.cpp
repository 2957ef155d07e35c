//===- EmulateStochastic.cpp - Stochastic rounding ------------------------===//
//
// Identity: scaled by 2^(bias - 127), a magnitude is a float whose high bits
// are the code below it, subnormals included, and whose other bits are those
// that are dropped.
//
// Method: add the random bits to the top of the dropped ones. A carry gives the
// code above.
//
// Bound: the scaling rounds toward zero, and only loses bits below the random
// ones, which could not cause a carry.
//
// Special cases: the magnitude is first clamped to the highest code, which then
// has no bits to drop. A NaN becomes all ones but the sign.
//
//===----------------------------------------------------------------------===//

#include "Ops/Convert/Converter.h"
#include <cmath>

using namespace llvm;
using namespace nvptx_ext;

Elements Converter::convertStochastically(const Operation &Op,
                                          const Scattered &Operand,
                                          Value *Random) {
  Elements In = Operand.gather(B);
  // PTX wants the bits that it does not use to be zero.
  uint32_t Used =
      maskTrailingOnes<uint32_t>(getFormatInfo(Op.Result).RandomBits);
  Random = B.CreateAnd(Random, Used << 16 | Used);
  if (std::optional<ConversionPlan> Plan = findNativePlan(Op, Target))
    return runStep(Plan->front(), In, [&](unsigned) { return Random; });
  return roundStochastically(Op, In, Random);
}

/// The random bits of each element, in the low bits of a word.
SmallVector<Value *, 4> Converter::dealRandomBits(Value *Random,
                                                  FormatID Result) {
  auto Low = [&](Value *Word) { return B.CreateAnd(Word, 0xFFFF); };
  auto High = [&](Value *Word) { return B.CreateLShr(Word, 16); };
  if (!isMiniFloat(Result))
    return {Low(Random), High(Random)};
  // Two elements share 16 bits: a half of the word, or for fp4 a byte of each
  // half. The second element reads them reversed.
  if (Result == E2M1)
    Random = F32.permute(Random, Random, 0x3120);
  Value *Reversed = B.CreateUnaryIntrinsic(Intrinsic::bitreverse, Random);
  return {Low(Random), High(Reversed), High(Random), Low(Reversed)};
}

Elements Converter::roundStochastically(const Operation &Op, const Elements &In,
                                        Value *Random) {
  const FormatInfo &To = getFormatInfo(Op.Result);
  int Dropped = F32.getFractionBits() - To.FractionBits;
  // Each code goes to the top byte or half of its word.
  int Bottom = isMiniFloat(Op.Result) ? 24 : 16;
  double Limit =
      Op.saturates() ? To.getLargest() : std::ldexp(2, To.MaxExponent);

  SmallVector<Value *, 4> Randoms = dealRandomBits(Random, Op.Result);
  Elements Codes{Float, In.Count};
  for (auto [X, Bits] : zip(In.Words, Randoms)) {
    Value *A = Op.Relu ? F32.max(X, F32.number(0)) : F32.abs(X);
    if (!Facts.InRange && Limit <= getFormatInfo(Float).getLargest())
      A = F32.min(A, F32.number(Limit));
    if (To.Bias != F32.getBias())
      A = F32.mulTowardZero(A,
                            F32.number(std::ldexp(1, To.Bias - F32.getBias())));
    Value *Sum = B.CreateAdd(A, F32.shift(Bits, Dropped - To.RandomBits));
    Value *Code = F32.shift(Sum, Bottom - Dropped);
    int SignBit = Bottom + To.MagnitudeBits;
    if (!Op.Relu)
      Code = B.CreateOr(Code,
                        B.CreateAnd(F32.shift(X, SignBit - 31), 1U << SignBit));
    Codes.Words.push_back(
        F32.ifNaN(X, B.getInt32(maskTrailingOnes<uint32_t>(SignBit)), Code));
  }

  if (isMiniFloat(Op.Result))
    return packBytes(gatherBytes(Codes.Words, /*LaneBits=*/32, /*Byte=*/3),
                     Op.Result, In.Count, /*AreClamped=*/!Facts.InRange);
  Elements Out = takeHighHalves(Codes);
  Out.Format = Op.Result;
  return Out;
}
