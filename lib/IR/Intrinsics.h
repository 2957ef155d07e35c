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
/// Whether \p T is a scalable vector, on which NVPTX aborts, or one longer than
/// MaxVectorLength.
bool isUnwieldyVector(const llvm::Type *T);

/// The type of \p Info for operands that have the shapes of the one or more
/// \p Given types, or the nearest that it takes.
llvm::FunctionType *getIntrinsicType(const IntrinsicInfo &Info,
                                     llvm::ArrayRef<llvm::Type *> Given);

/// Checks the types of the operands that come before the flags.
llvm::Error checkSources(const IntrinsicInfo &Info,
                         llvm::ArrayRef<llvm::Value *> Sources);
/// A call of our intrinsic for \p Op. \p Sources must pass checkSources.
llvm::CallInst *createCall(llvm::IRBuilderBase &B, const Operation &Op,
                           llvm::ArrayRef<llvm::Value *> Sources);

/// Whether \p F declares one of our intrinsics, or misspells any NVVM one.
bool isOurDeclaration(const llvm::Function &F);
llvm::SmallVector<llvm::Function *> findOurDeclarations(llvm::Module &M);

/// The intrinsic that has the name and the type of \p F, or null.
const IntrinsicInfo *findIntrinsic(const llvm::Function &F);
/// The same, with an error that says how to declare it. This also refuses an
/// unwieldy vector.
llvm::Expected<const IntrinsicInfo &> checkDeclaration(const llvm::Function &F);

/// Reads and checks the flags of \p Call, whose type is right for \p Info.
llvm::Expected<Operation> checkCall(const llvm::CallBase &Call,
                                    const IntrinsicInfo &Info);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_INTRINSICS_H
