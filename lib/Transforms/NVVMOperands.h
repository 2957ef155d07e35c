//===- NVVMOperands.h - How NVVM's conversions pack values ------*- C++ -*-===//
//
// Our intrinsics take and give vectors, with element 0 in the low bits. LLVM's
// NVVM intrinsics follow PTX: the highest element comes first, and narrow ones
// are packed into an integer.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_TRANSFORMS_NVVMOPERANDS_H
#define NVPTX_EXT_TRANSFORMS_NVVMOPERANDS_H

#include "Target/Spellings.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// The sources of our intrinsic for \p Call, which is spelt \p S.
llvm::SmallVector<llvm::Value *, 2> unpackNVVMOperands(llvm::IRBuilderBase &B,
                                                       llvm::CallInst &Call,
                                                       const Spelling &S);

/// Turns the result of our intrinsic into the type \p T that NVVM's returns.
llvm::Value *packNVVMResult(llvm::IRBuilderBase &B, llvm::Value *Ours,
                            llvm::Type *T);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TRANSFORMS_NVVMOPERANDS_H
