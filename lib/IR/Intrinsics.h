//===- Intrinsics.h - Recognising and checking our intrinsics ---*- C++ -*-===//
//
// LLVM does not know these intrinsics, so its verifier checks none of this.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_IR_INTRINSICS_H
#define NVPTX_EXT_IR_INTRINSICS_H

#include "Target/Forms.h"
#include "llvm/Support/Error.h"

namespace llvm {
class CallBase;
class CallInst;
class Function;
class IRBuilderBase;
class LLVMContext;
class Module;
class Type;
class Value;
} // namespace llvm

namespace nvptx_ext {

/// Vectors are split into elements, so their length bounds the compile time.
constexpr unsigned MaxVectorLength = 4096;

llvm::Type *getIRType(FormatID Format, llvm::LLVMContext &Ctx);

/// llvm.nvvm.fmod for the scalar type \p T, if it takes that type.
const IntrinsicInfo *findRemainder(llvm::Type *T);

/// A call for \p Op. \p Sources are scalars or vectors of the right type.
llvm::CallInst *createCall(llvm::IRBuilderBase &B, const Operation &Op,
                           llvm::ArrayRef<llvm::Value *> Sources);

/// The declarations that name one of our intrinsics, or misspell any NVVM one.
llvm::SmallVector<llvm::Function *> findOurDeclarations(llvm::Module &M);

/// Checks the name and the type of such a declaration.
llvm::Expected<const IntrinsicInfo &> checkDeclaration(const llvm::Function &F);

/// Reads the flags of a call that has the type of a valid declaration of \p
/// Info.
llvm::Expected<Operation> checkCall(const llvm::CallBase &Call,
                                    const IntrinsicInfo &Info);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_INTRINSICS_H
