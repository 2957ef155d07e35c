//===- AsmForms.h - Our forms in inline PTX ---------------------*- C++ -*-===//

#ifndef NVPTX_EXT_ASM_ASMFORMS_H
#define NVPTX_EXT_ASM_ASMFORMS_H

#include "Asm/AsmLexer.h"
#include "Target/Forms.h"

namespace nvptx_ext {

/// The form of the cvt \p Opcode, whose modifiers may be in any order. Null for
/// any other instruction.
const Form *findCvtForm(llvm::StringRef Opcode);

/// The forms that \p Tokens name, whether or not the rest can be parsed.
llvm::SmallVector<const Form *> findCvtForms(llvm::ArrayRef<PTXToken> Tokens);

} // namespace nvptx_ext

#endif // NVPTX_EXT_ASM_ASMFORMS_H
