//===- FoldConversion.cpp - A conversion of a constant --------------------===//

#include "Ops/Convert/FoldConversion.h"
#include "Ops/Convert/ConversionPlan.h"
#include "llvm/ADT/APSInt.h"
#include <cmath>

using namespace llvm;
using namespace nvptx_ext;

static RoundingMode toAPFloatRounding(FPRoundingMode Rounding) {
  switch (Rounding) {
  case FPRoundingMode::ROUND_RZ:
    return APFloat::rmTowardZero;
  case FPRoundingMode::ROUND_RP:
    return APFloat::rmTowardPositive;
  case FPRoundingMode::ROUND_RM:
    return APFloat::rmTowardNegative;
  case FPRoundingMode::ROUND_RNA:
    return APFloat::rmNearestTiesToAway;
  case FPRoundingMode::NONE:
  case FPRoundingMode::ROUND_RN:
    break;
  }
  return APFloat::rmNearestTiesToEven;
}

static double decodeUnsigned(const FormatInfo &Format, uint64_t Code) {
  // The subnormals and the first binade have the same ulp.
  int Binade = std::max(int(Code >> Format.FractionBits) - 1, 0);
  return std::ldexp(Code - (Binade << Format.FractionBits),
                    Format.LeastExponent + Binade);
}

/// The value of \p Bits as a double, which holds every value of every format.
static APFloat decode(const FormatInfo &Format, const APInt &Bits) {
  switch (Format.Encoding) {
  case FormatEncoding::PowerOfTwo:
    if (Bits.isAllOnes())
      return APFloat::getNaN(APFloat::IEEEdouble());
    return APFloat(std::ldexp(1.0, int(Bits.getZExtValue()) - Format.Bias));
  case FormatEncoding::UnsignedFloat:
    return APFloat(
        Bits.isAllOnes() ? NAN : decodeUnsigned(Format, Bits.getZExtValue()));
  case FormatEncoding::FixedPoint:
    return APFloat(std::ldexp(Bits.getSExtValue(), Format.LeastExponent));
  case FormatEncoding::FloatingPoint:
    break;
  }
  APFloat Value(Format.getSemantics(),
                Bits.extractBits(1 + Format.MagnitudeBits, Format.PaddingBits));
  bool LosesInfo = false;
  Value.convert(APFloat::IEEEdouble(), APFloat::rmTowardZero, &LosesInfo);
  return Value;
}

/// For a result without a sign.
static bool isTowardZero(const Operation &Op) {
  return Op.Rounding == FPRoundingMode::ROUND_RZ ||
         Op.Rounding == FPRoundingMode::ROUND_RM;
}

static bool staysFinite(const APFloat &Value, const Operation &Op) {
  return Op.saturates() || (isTowardZero(Op) && Value.isFinite());
}

/// APFloat has no way to convert to a format without sign and zero.
static APInt toPowerOfTwo(const APFloat &Value, const Operation &Op) {
  const FormatInfo &To = getFormatInfo(Op.Result);
  int NaN = static_cast<int>(maxUIntN(To.MagnitudeBits));
  if (Value.isNaN() || Value.isZero())
    return APInt(To.getStorageBits(), Value.isNaN() ? NaN : 0);
  int Exponent = std::min(ilogb(Value), NaN);
  double Significand =
      std::abs(std::scalbn(Value.convertToDouble(), -Exponent));
  if (!isTowardZero(Op))
    Exponent += Op.Rounding == FPRoundingMode::ROUND_RP ? Significand > 1
                                                        : Significand >= 1.5;
  return APInt(To.getStorageBits(),
               std::clamp(Exponent + To.Bias, 0, NaN - staysFinite(Value, Op)));
}

/// APFloat lacks this format too.
static APInt toUnsignedFloat(const APFloat &Value, const Operation &Op) {
  const FormatInfo &To = getFormatInfo(Op.Result);
  uint64_t NaN = maxUIntN(To.MagnitudeBits);
  if (Value.isNaN())
    return APInt(To.getStorageBits(), NaN);
  APFloat Magnitude = minnum(abs(Value), APFloat(To.getOverflow()));
  int Binade = std::max(ilogb(Magnitude), 1 - To.Bias) - (1 - To.Bias);
  APFloat Ulps =
      scalbn(Magnitude, -To.LeastExponent - Binade, APFloat::rmTowardZero);
  Ulps.roundToIntegral(toAPFloatRounding(Op.Rounding));
  uint64_t Code =
      (Binade << To.FractionBits) + uint64_t(Ulps.convertToDouble());
  return APInt(To.getStorageBits(),
               std::min(Code, NaN - staysFinite(Value, Op)));
}

static APInt toFixedPoint(const APFloat &Value, const Operation &Op) {
  const FormatInfo &To = getFormatInfo(Op.Result);
  if (Value.isNaN())
    return APInt::getSignedMaxValue(To.getStorageBits());
  APSInt Code(To.getStorageBits(), /*isUnsigned=*/false);
  bool IsExact = false;
  // This saturates.
  scalbn(Value, -To.LeastExponent, APFloat::rmTowardZero)
      .convertToInteger(Code, toAPFloatRounding(Op.Rounding), &IsExact);
  return Code;
}

static std::optional<APInt> toFloatingPoint(APFloat Value,
                                            const Operation &Op) {
  const FormatInfo &To = getFormatInfo(Op.Result);
  bool LosesInfo = false;
  if (Value.isNaN() && !keepsNaNPayload(Op)) {
    if (To.getStorageBits() > 16 || Op.Source == Op.Result)
      return std::nullopt;
    // All ones but the sign: a NaN, or else the largest value.
    return APInt::getLowBitsSet(To.getStorageBits(), To.MagnitudeBits);
  }
  if (APFloat Largest(To.getLargest()); Op.saturates() && abs(Value) > Largest)
    Value = APFloat::copySign(Largest, Value);
  Value.convert(To.getSemantics(), toAPFloatRounding(Op.Rounding), &LosesInfo);
  if (Op.clearsNegativeZero() && Value.isZero())
    Value.clearSign();
  return Value.bitcastToAPInt().zext(To.getStorageBits()) << To.PaddingBits;
}

static std::optional<APInt> encode(APFloat Value, const Operation &Op) {
  if (Op.Relu && Value.isNegative() && !Value.isNaN())
    Value = APFloat::getZero(APFloat::IEEEdouble());
  const FormatInfo &To = getFormatInfo(Op.Result);
  switch (To.Encoding) {
  case FormatEncoding::PowerOfTwo:
    return toPowerOfTwo(Value, Op);
  case FormatEncoding::UnsignedFloat:
    return toUnsignedFloat(Value, Op);
  case FormatEncoding::FixedPoint:
    return toFixedPoint(Value, Op);
  case FormatEncoding::FloatingPoint:
    break;
  }
  return toFloatingPoint(Value, Op);
}

std::optional<APInt> nvptx_ext::foldConversion(const Operation &Op,
                                               const APInt &Bits) {
  return encode(decode(getFormatInfo(Op.Source), Bits), Op);
}

std::optional<APInt> nvptx_ext::foldScaledConversion(const Operation &Op,
                                                     const APInt &Bits,
                                                     const APInt &Scale) {
  const FormatInfo &From = getFormatInfo(Op.Source);
  APFloat Value = decode(From, Bits);
  if (Op.Family == ScaledFTZ && APFloat(From.getSemantics(), Bits).isDenormal())
    Value = APFloat::getZero(APFloat::IEEEdouble(), Value.isNegative());
  APFloat Factor = decode(getFormatInfo(UE8M0), Scale);
  return encode(dividesByScale(Op) ? Value / Factor : Value * Factor, Op);
}
