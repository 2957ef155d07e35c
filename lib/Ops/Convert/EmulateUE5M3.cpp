//===- EmulateUE5M3.cpp - To and from ue5m3 -------------------------------===//
//
// Identity: scaled by 2^(15 - 127), a value of ue5m3 is a float or a bfloat
// that has its code below the high exponent bits, subnormals included.
//
// Method: to round a magnitude, add and subtract a power of two whose ulp is
// the result's ulp there.
//
// Special cases: the sign is ignored. The code after the largest is the NaN, so
// an overflow gives that.
//
//===----------------------------------------------------------------------===//

#include "Ops/Convert/Converter.h"
#include <cmath>

using namespace llvm;
using namespace nvptx_ext;

/// \p In is float.
Elements Converter::toUE5M3(const Operation &Op, const Elements &In) {
  const FormatInfo &To = getFormatInfo(UE5M3);
  int Dropped = F32.getFractionBits() - To.FractionBits;
  Value *Zero = F32.number(0), *Largest = F32.number(To.getLargest());
  auto Clamp = [&](Value *A) {
    if (Op.saturates())
      return F32.minOrNaN(A, Largest);
    // Only Inf overflows toward zero, and Inf * 0 is a NaN.
    if (Op.Rounding == FPRoundingMode::ROUND_RZ)
      return F32.fma(A, Zero, F32.min(A, Largest));
    return F32.min(A, F32.number(To.getOverflow()));
  };
  FPRoundingMode Directed = Op.Rounding == FPRoundingMode::ROUND_RN
                                ? FPRoundingMode::NONE
                                : Op.Rounding;
  Elements Codes = map(In, Float, [&](Value *X) {
    Value *A = Clamp(F32.abs(X));
    Value *Binade = F32.max(B.CreateAnd(A, F32.number(INFINITY)),
                            F32.number(std::ldexp(1, 1 - To.Bias)));
    Value *Sum =
        F32.fma(Binade, F32.number(std::ldexp(1, Dropped)), A, Directed);
    Value *Rounded = F32.fma(Binade, F32.number(-std::ldexp(1, Dropped)), Sum);
    // A NaN is all ones here. The code moves to the high byte.
    return F32.shift(
        F32.mul(Rounded, F32.number(std::ldexp(1, To.Bias - F32.getBias()))),
        24 - Dropped);
  });
  return takeBytes(Codes, /*Byte=*/3, UE5M3);
}

/// To bfloat or to float, whichever is the cheaper way to \p Final.
Elements Converter::fromUE5M3(const Elements &In, FormatID Final) {
  const FormatInfo &From = getFormatInfo(UE5M3);
  bool IsInPairs = Final == BFloat && Target.has(BFloatFMA);
  WordMath W = getMath(IsInPairs ? BFloat : Float);
  Elements Out{W.getFormat(), In.Count};
  for (unsigned I = 0; I < In.Count; I += Out.getPerWord()) {
    Value *Codes =
        W.permute(In.Words[I / 4], B.getInt32(0),
                  IsInPairs ? 0x4140 + 0x0101 * (I % 4) : 0x4440 + I % 4);
    Value *Scaled = W.shift(Codes, W.getFractionBits() - From.FractionBits);
    // Adding 1 sets bit 8 only for the code 0xFF. The addend is a NaN for that
    // code, and -0 for all others.
    Value *Addend = W.number(-0.0);
    if (!Facts.NoNaN) {
      Value *IsNaN = B.CreateAnd(B.CreateLShr(B.CreateAdd(Codes, W.bits(1)), 8),
                                 W.bits(1));
      Addend = B.CreateSub(Addend, IsNaN);
    }
    Out.Words.push_back(W.fma(
        Scaled, W.number(std::ldexp(1, W.getBias() - From.Bias)), Addend));
  }
  return Out;
}
