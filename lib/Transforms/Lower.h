//===- Lower.h - From calls and frem to the carrier -------------*- C++ -*-===//

#ifndef NVPTX_EXT_TRANSFORMS_LOWER_H
#define NVPTX_EXT_TRANSFORMS_LOWER_H

#include "Target/Forms.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// An instruction that applies Op to the elements of its first operands.
struct Site {
  llvm::Instruction *I;
  Operation Op;
};

/// Element \p Index of \p V. A scalar is its own only element.
llvm::Value *getElement(llvm::IRBuilderBase &B, llvm::Value *V, unsigned Index);

/// Replaces \p I by the scalar or vector that \p MakeElement fills.
void replaceByElements(
    llvm::Instruction &I,
    llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &, unsigned)>
        MakeElement);

/// Tells -pass-remarks=nvptx-ext what was done to \p I.
void remark(const llvm::Instruction &I, llvm::StringRef Name,
            llvm::function_ref<std::string()> GetMessage);

/// Whether the user allows software for the conversion \p Call.
bool mayEmulate(const llvm::Instruction &Call);

/// Turns a max with zero in front of the conversion \p S into its relu flag.
void foldRelu(Site &S, const PTXTarget &Target);

/// Replaces conversions, given in the order of their function. Each is native
/// on \p Target or may be emulated.
void lowerConversions(llvm::MutableArrayRef<Site> Sites,
                      const PTXTarget &Target);

/// Removes the bitcasts of <N x i4>, which NVPTX does through local memory.
void expandNibbleCasts(llvm::Function &F);

/// Replaces the remainders of one function. The target has a form for each.
void lowerRemainders(llvm::ArrayRef<Site> Sites, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TRANSFORMS_LOWER_H
