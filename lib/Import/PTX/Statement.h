//===- Statement.h - The tokens and the statements of PTX -------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_STATEMENT_H
#define NVPTX_EXT_IMPORT_PTX_STATEMENT_H

#include "llvm/ADT/SmallString.h"
#include <string>

namespace nvptx_ext {

/// Drops white space and comments from the front of \p Text.
void skipBlanks(llvm::StringRef &Text);

/// Takes a word, a string or one other character. Empty at the end. A word is a
/// name, a number, an opcode with its modifiers, or an operand of inline asm.
llvm::StringRef takeToken(llvm::StringRef &Text);

/// Its strings are parts of the text that was read.
struct PTXStatement {
  enum KindID { Instruction, Directive, Label, Open, Close } Kind = Instruction;
  /// From its first token to its last.
  llvm::StringRef Text;
  /// The p of @p or @!p.
  llvm::StringRef Guard;
  bool IsGuardNegated = false;
  /// With its modifiers, even if they stand apart, as in ".reg .b32".
  llvm::SmallString<64> Opcode;
  /// Up to the semicolon.
  llvm::StringRef OperandText;
  unsigned NumOperands = 0;
  /// False if it lacks its semicolon, as the header of a function does.
  bool IsComplete = true;

  /// Takes the next statement from \p Rest. Empty at the end. This never fails:
  /// what is not PTX runs up to the next semicolon or brace.
  static std::optional<PTXStatement> take(llvm::StringRef &Rest);

  llvm::StringRef getStem() const { return Opcode.str().split('.').first; }
  /// "@p ", "@!p " or "".
  std::string spellGuard() const;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_STATEMENT_H
