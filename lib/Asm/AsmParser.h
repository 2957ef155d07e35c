//===- AsmParser.h - Straight-line inline PTX -------------------*- C++ -*-===//

#ifndef NVPTX_EXT_ASM_ASMPARSER_H
#define NVPTX_EXT_ASM_ASMPARSER_H

#include "Asm/AsmLexer.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace nvptx_ext {

struct AsmValue {
  /// An index into AsmProgram::RegisterBits. Empty for a literal.
  std::optional<unsigned> Register;
  /// As it was written: a number, or _ for a result that is dropped.
  std::string Literal;
};

/// One value, or those of a list in braces.
using AsmOperand = llvm::SmallVector<AsmValue, 1>;

struct AsmStatement {
  /// With its modifiers.
  std::string Opcode;
  llvm::SmallVector<AsmOperand, 3> Operands;
};

struct AsmProgram {
  /// The widths of $0, $1 and so on, and then of the asm's own registers.
  llvm::SmallVector<unsigned> RegisterBits;
  llvm::SmallVector<AsmStatement, 1> Statements;
};

/// Reads blocks, .reg declarations, and instructions on registers and numbers.
/// The error for anything else completes "cannot be emulated, because".
llvm::Expected<AsmProgram> parseAsm(llvm::ArrayRef<PTXToken> Tokens,
                                    llvm::ArrayRef<unsigned> OperandBits);

/// The width of a PTX type, given as "b32" or "f16x2". 0 for any other word.
unsigned getPTXTypeBits(llvm::StringRef Type);

} // namespace nvptx_ext

#endif // NVPTX_EXT_ASM_ASMPARSER_H
