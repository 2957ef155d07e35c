//===- NVVMIntrinsics.h - Checking LLVM's own NVVM intrinsics ---*- C++ -*-===//

#ifndef NVPTX_EXT_IR_NVVMINTRINSICS_H
#define NVPTX_EXT_IR_NVVMINTRINSICS_H

#include "llvm/Support/Error.h"

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

namespace nvptx_ext {

/// Whether \p F is an llvm.nvvm.* intrinsic that LLVM knows.
bool isNVVMIntrinsic(const llvm::Function &F);

/// These two find the mistakes that LLVM's verifier would, and return them as
/// errors, so that the caller can add a location.
llvm::Error checkNVVMDeclaration(const llvm::Function &F);
llvm::Error checkNVVMOperands(const llvm::CallBase &Call);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_NVVMINTRINSICS_H
