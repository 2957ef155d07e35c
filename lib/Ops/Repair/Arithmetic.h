//===- Arithmetic.h - Which instructions compute on floats ------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_REPAIR_ARITHMETIC_H
#define NVPTX_EXT_OPS_REPAIR_ARITHMETIC_H

#include "llvm/IR/Instruction.h"

namespace nvptx_ext {

/// Whether \p I, if it takes or gives floating-point numbers, treats them as
/// numbers. Then the bits of a NaN do not reach its result.
bool isArithmetic(const llvm::Instruction &I);

/// Whether \p V rounds a float to a whole number of the same type.
bool roundsToWhole(const llvm::Value *V);

/// The PTX instruction \p Mnemonic, without .ftz, on the halves or bfloats that
/// are the operands of \p I. Where it can, it works on pairs.
llvm::Value *buildShortInstruction(llvm::Instruction &I,
                                   llvm::StringRef Mnemonic);

/// The same on \p Operands, which have the type of those of \p I.
llvm::Value *buildShortInstruction(llvm::Instruction &I,
                                   llvm::StringRef Mnemonic,
                                   llvm::ArrayRef<llvm::Value *> Operands);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_REPAIR_ARITHMETIC_H
