//===- FP8Arithmetic.h - The records of FP8Arithmetic.td --------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_FP8ARITHMETIC_H
#define NVPTX_EXT_TARGET_FP8ARITHMETIC_H

#include "Target/Formats.h"
#include "Target/PTXTarget.h"

namespace nvptx_ext {

/// An add, sub, mul or fma that gives four numbers of fp8.
struct FP8Arithmetic {
  static constexpr unsigned Lanes = 4;
  struct Source {
    FormatID Format;
    /// Each element is in the low bits of a field of this width.
    unsigned FieldBits;
  };

  llvm::StringLiteral Mnemonic;
  FormatID Result;
  bool Saturates;
  unsigned NumSources;
  Source Sources[3];
  Requirement Needs;

  llvm::ArrayRef<Source> sources() const { return {Sources, NumSources}; }
};

/// The flags of \p Opcode may stand anywhere. Null if there is no such record.
const FP8Arithmetic *findFP8Arithmetic(llvm::StringRef Opcode);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_FP8ARITHMETIC_H
