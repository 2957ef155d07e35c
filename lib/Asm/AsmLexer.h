//===- AsmLexer.h - The tokens of inline PTX --------------------*- C++ -*-===//

#ifndef NVPTX_EXT_ASM_ASMLEXER_H
#define NVPTX_EXT_ASM_ASMLEXER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace nvptx_ext {

struct PTXToken {
  enum {
    /// A name, a number, a directive, or an opcode with all its modifiers.
    Word,
    /// $N or ${N}. Text is N.
    Operand,
    /// Any other character.
    Mark,
  } Kind;
  std::string Text;
};

/// Drops white space and comments. Any text has tokens.
llvm::SmallVector<PTXToken> splitAsm(llvm::StringRef Text);

} // namespace nvptx_ext

#endif // NVPTX_EXT_ASM_ASMLEXER_H
