//===- Formats.h - Number formats -------------------------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_FORMATS_H
#define NVPTX_EXT_TARGET_FORMATS_H

#include "llvm/ADT/APFloat.h"
#include "llvm/CodeGenTypes/MachineValueType.h"
#include <cmath>

namespace llvm {
class LLVMContext;
class Type;
} // namespace llvm

namespace nvptx_ext {

#define GET_FormatID_DECL
#include "NVPTXExtGenTables.inc"

enum class FormatEncoding {
  /// A sign, an exponent and a fraction.
  FloatingPoint,
  /// An exponent alone: no sign and no zero. All ones is a NaN.
  PowerOfTwo,
  /// An exponent and a fraction, with subnormals but no sign. All ones is a
  /// NaN.
  UnsignedFloat,
  /// A two's complement count of the least positive value.
  FixedPoint,
};

/// A record of Formats.td.
struct FormatInfo {
  FormatID ID;
  /// As in the name of an intrinsic, and as in the name of an instruction.
  llvm::StringLiteral Name, PTX;
  /// As APFloat and LLVM's LangRef call it. Empty if they lack the format.
  llvm::StringLiteral LLVMName;
  llvm::MVT IRType;
  FormatEncoding Encoding;
  /// Present for the FloatingPoint formats.
  std::optional<llvm::APFloat::Semantics> SemanticsID;

  int FractionBits;
  /// The bits of a code other than its sign.
  int MagnitudeBits;
  /// The unused bits of the IR type below the code.
  int PaddingBits;
  int Bias;
  /// The exponents of the largest and of the least positive value.
  int MaxExponent, LeastExponent;
  /// How many random bits a stochastic rounding into this format reads.
  int RandomBits;
  bool HasNaN, HasInfinity;
  /// The next format on the way to float, which has every value of this one.
  /// Float and double name themselves.
  FormatID WidensTo;

  const llvm::fltSemantics &getSemantics() const {
    return llvm::APFloat::EnumToSemantics(*SemanticsID);
  }
  /// The bits of an element in IR. fp6 and tf32 do not use them all.
  unsigned getStorageBits() const { return IRType.getFixedSizeInBits(); }
  bool hasSign() const {
    return Encoding == FormatEncoding::FloatingPoint ||
           Encoding == FormatEncoding::FixedPoint;
  }
  /// The largest finite value of a FloatingPoint or UnsignedFloat format.
  double getLargest() const {
    // The code after it is all ones.
    if (Encoding == FormatEncoding::UnsignedFloat)
      return std::ldexp(2 - std::ldexp(2, -FractionBits), MaxExponent);
    return llvm::APFloat::getLargest(getSemantics()).convertToDouble();
  }
  /// The value that the code after the largest would have: that of an overflow.
  double getOverflow() const {
    return getLargest() + std::ldexp(1, MaxExponent - FractionBits);
  }
};

/// In the order of their IDs.
llvm::ArrayRef<FormatInfo> getFormats();
inline const FormatInfo &getFormatInfo(FormatID Format) {
  return getFormats()[Format];
}

/// The type that holds one number of \p Format.
llvm::Type *getIRType(FormatID Format, llvm::LLVMContext &Ctx);

/// The format of the IR type \p T, if that is half, bfloat, float or double.
std::optional<FormatID> findFloatFormat(const llvm::Type *T);

/// A "mini float" is an fp8, fp6 or fp4 format.
bool isMiniFloat(FormatID Format);
bool isFP8(FormatID Format);
/// Whether each code of \p Format is the high bits of the equal float.
bool isShortenedFloat(FormatID Format);

/// Whether \p Result has every value of \p Source.
bool isExact(FormatID Source, FormatID Result);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_FORMATS_H
