//===- AsmTranslator.h - From inline PTX to IR ------------------*- C++ -*-===//

#ifndef NVPTX_EXT_ASM_ASMTRANSLATOR_H
#define NVPTX_EXT_ASM_ASMTRANSLATOR_H

#include "Asm/AsmParser.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// Builds IR for \p Program, in which each cvt that has a form is a call of our
/// intrinsic. \p Registers has an integer for each operand of the asm, before
/// and after. Only the first \p NumOutputs of them may be written.
///
/// The error completes "cannot be emulated, because". What has been built by
/// then is dead.
llvm::Error translateAsm(llvm::IRBuilderBase &B, const AsmProgram &Program,
                         llvm::SmallVectorImpl<llvm::Value *> &Registers,
                         unsigned NumOutputs);

} // namespace nvptx_ext

#endif // NVPTX_EXT_ASM_ASMTRANSLATOR_H
