//===- AdoptAsm.h - Inline asm that the target lacks ------------*- C++ -*-===//

#ifndef NVPTX_EXT_ASM_ADOPTASM_H
#define NVPTX_EXT_ASM_ADOPTASM_H

#include "llvm/Support/Error.h"

namespace llvm {
class CallInst;
class Value;
} // namespace llvm

namespace nvptx_ext {

struct PTXTarget;

/// Whether \p Call is inline asm that is worth a call of adoptAsm.
bool mayHoldCvt(const llvm::CallInst &Call);

/// If the asm \p Call holds a cvt that \p Target lacks, builds its result in
/// front of it from our intrinsics, or says why not. Null for any other asm.
llvm::Expected<llvm::Value *> adoptAsm(llvm::CallInst &Call,
                                       const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_ASM_ADOPTASM_H
