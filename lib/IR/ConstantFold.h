//===- ConstantFold.h - Our operations on constants -------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_CONSTANTFOLD_H
#define NVPTX_EXT_IR_CONSTANTFOLD_H

#include "Target/Forms.h"

namespace llvm {
class Constant;
class Instruction;
} // namespace llvm

namespace nvptx_ext {

/// What llvm.nvvm.fmod gives. \p Rounding is one that it has a form for.
llvm::APFloat foldRemainder(llvm::APFloat X, llvm::APFloat Y,
                            FPRoundingMode Rounding, bool FlushSubnormals);

/// The bits that the conversion \p Op gives. Empty for a NaN whose bits only
/// the GPU knows.
std::optional<llvm::APInt> foldConversion(const Operation &Op,
                                          const llvm::APInt &Bits);

/// The result of \p I, which applies \p Op to its first operands. Null unless
/// each element of those is a number, and each result is known.
llvm::Constant *foldOperation(const Operation &Op, const llvm::Instruction &I);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_CONSTANTFOLD_H
