//===- Scalarize.h - Working on a vector element by element -----*- C++ -*-===//

#ifndef NVPTX_EXT_IR_SCALARIZE_H
#define NVPTX_EXT_IR_SCALARIZE_H

#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// Element \p Index of \p V. A scalar is its own only element.
llvm::Value *getElement(llvm::IRBuilderBase &B, llvm::Value *V, unsigned Index);

/// Replaces \p I by the scalar or vector whose elements \p MakeElement builds.
void replaceByElements(
    llvm::Instruction &I,
    llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &, unsigned)>
        MakeElement);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_SCALARIZE_H
