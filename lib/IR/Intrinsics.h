//===- Intrinsics.h - Building and recognising our calls --------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_INTRINSICS_H
#define NVPTX_EXT_IR_INTRINSICS_H

#include "Target/Forms.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// Vectors are split into elements, so their length bounds the compile time.
constexpr unsigned MaxVectorLength = 4096;
/// Whether \p T is a scalable vector, on which NVPTX aborts, or one longer than
/// MaxVectorLength.
bool isUnwieldyVector(const llvm::Type *T);

/// The type of \p Info for operands that have the shapes of the one or more
/// \p Given types, or the nearest that it takes.
llvm::FunctionType *getIntrinsicType(const IntrinsicInfo &Info,
                                     llvm::ArrayRef<llvm::Type *> Given);

/// A call of our intrinsic for \p Op. \p Sources must have the right types.
llvm::CallInst *createCall(llvm::IRBuilderBase &B, const Operation &Op,
                           llvm::ArrayRef<llvm::Value *> Sources);

/// Whether \p V is such a call.
bool isCallOf(const llvm::Value *V, const Operation &Op);

/// \p Name, cut to as many dot-separated parts as \p Meant has.
llvm::StringRef dropSuffix(llvm::StringRef Name, llvm::StringRef Meant);

/// Whether \p F is an llvm.nvvm.* intrinsic that LLVM knows.
bool isNVVMIntrinsic(const llvm::Function &F);

llvm::SmallVector<llvm::Type *> getTypes(llvm::ArrayRef<llvm::Value *> Values);

/// Calls the function \p Name, which is declared first if need be.
llvm::CallInst *callByName(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                           llvm::Type *Result,
                           llvm::ArrayRef<llvm::Value *> Operands);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_INTRINSICS_H
