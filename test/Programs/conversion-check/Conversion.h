//===- Conversion.h - What a function under test should compute -*- C++ -*-===//

#ifndef CONVERSION_CHECK_CONVERSION_H
#define CONVERSION_CHECK_CONVERSION_H

#include "llvm/ADT/APFloat.h"
#include <vector>

namespace ptx {

struct NumberFormat {
  llvm::StringRef Name;
  /// Null for a format that APFloat lacks in some release.
  const llvm::fltSemantics *Semantics;
  unsigned StorageBits;
  /// The unused bits below the number.
  unsigned Padding = 0;

  llvm::APFloat decode(uint64_t Bits) const;
  uint64_t encode(const llvm::APFloat &Value) const {
    return Value.bitcastToAPInt().getZExtValue() << Padding;
  }
};

/// A function says in its name which conversion it is; see
/// utils/bench/make_conversions.py.
struct Conversion {
  static std::optional<Conversion> parse(llvm::StringRef Name);

  /// The right result for one element, from APFloat and the PTX ISA's rules.
  uint64_t compute(uint64_t Bits) const;
  /// Whether \p Input or its scale is a NaN.
  bool hasNaN(uint64_t Input) const;
  /// Equal bits. Some NaNs have no specified bits, and equal any other.
  bool agree(uint64_t Input, uint64_t A, uint64_t B) const;
  /// Whether a NaN keeps its sign and the top of its payload, and becomes
  /// quiet.
  bool keepsNaNPayload() const;
  /// Whether the result is the source with zeros appended, even for a NaN.
  bool onlyMovesBits() const;
  /// Every input of up to 16 bits. For wider ones, every value and every tie of
  /// the result's format with their neighbours.
  std::vector<uint64_t> getInputs() const;

  /// The element of the operand that element \p Index of the result comes from.
  unsigned getOrigin(unsigned Index) const;

  /// The name without its vN.
  std::string Scalar;
  NumberFormat Source, Result;
  llvm::RoundingMode Rounding;
  bool Relu = false, Saturate = false;
  /// Then an input has its scale from bit 32 on.
  bool IsScaled = false;
  /// Then there is no one right result; see Stochastic.h.
  bool IsStochastic = false;
  /// Then all elements of a call have the same scale.
  bool SharesScale = false;
  /// Then no input may be a NaN.
  bool NoNaN = false;
  bool IsInterleaved = false, IsScrambled = false;
  bool FlushesInput = false, ClearsNegativeZero = false;
  unsigned Length = 1;
};

} // namespace ptx

#endif // CONVERSION_CHECK_CONVERSION_H
