//===- ErrorCall.h - An error in the place of a call ------------*- C++ -*-===//

#ifndef NVPTX_EXT_TRANSFORMS_ERRORCALL_H
#define NVPTX_EXT_TRANSFORMS_ERRORCALL_H

#include "llvm/Support/Error.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace nvptx_ext {

/// Replaces \p I by a carrier for \p E, which vanishes where \p I would:
/// with its block, or, if it has no side effects, with the last use of it.
void replaceWithError(llvm::Instruction &I, llvm::Error E);

/// Adds an error that is reported unless its block is removed.
void insertError(llvm::Instruction &Before, llvm::StringRef Message);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TRANSFORMS_ERRORCALL_H
