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
class FunctionType;
class IRBuilderBase;
class LLVMContext;
class Module;
class Type;
class Value;
} // namespace llvm

namespace nvptx_ext {

/// Vectors are split into elements, so their length bounds the compile time.
constexpr unsigned MaxVectorLength = 4096;
/// Whether NVPTX would abort on the type \p T, or take ages over it.
bool isUnwieldyVector(const llvm::Type *T);

llvm::Type *getIRType(FormatID Format, llvm::LLVMContext &Ctx);

/// The type of \p Info for operands that have the shape of \p Like.
llvm::FunctionType *getIntrinsicType(const IntrinsicInfo &Info,
                                     llvm::Type *Like);

/// llvm.nvvm.fmod for the scalar type \p T, if it takes that type.
const IntrinsicInfo *findRemainder(llvm::Type *T);

/// Checks the types of the operands that come before the flags.
llvm::Error checkSources(const IntrinsicInfo &Info,
                         llvm::ArrayRef<llvm::Value *> Sources);
/// A call for \p Op, on sources of the right types.
llvm::CallInst *createCall(llvm::IRBuilderBase &B, const Operation &Op,
                           llvm::ArrayRef<llvm::Value *> Sources);

/// Whether \p F declares one of our intrinsics, or misspells any NVVM one.
bool isOurDeclaration(const llvm::Function &F);
llvm::SmallVector<llvm::Function *> findOurDeclarations(llvm::Module &M);

/// Checks the name and the type of such a declaration.
llvm::Expected<const IntrinsicInfo &> checkDeclaration(const llvm::Function &F);

/// Reads the flags of a call that has the type of a valid declaration of \p
/// Info.
llvm::Expected<Operation> checkCall(const llvm::CallBase &Call,
                                    const IntrinsicInfo &Info);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_INTRINSICS_H
