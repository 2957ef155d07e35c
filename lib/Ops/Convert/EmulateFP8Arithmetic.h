//===- EmulateFP8Arithmetic.h - Arithmetic on four fp8 ----------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_CONVERT_EMULATEFP8ARITHMETIC_H
#define NVPTX_EXT_OPS_CONVERT_EMULATEFP8ARITHMETIC_H

#include "Target/FP8Arithmetic.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// Each of \p Operands is an integer with the bits of its register. So is the
/// result.
llvm::Value *emulateFP8Arithmetic(llvm::IRBuilderBase &B,
                                  const FP8Arithmetic &Statement,
                                  llvm::ArrayRef<llvm::Value *> Operands,
                                  const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_CONVERT_EMULATEFP8ARITHMETIC_H
