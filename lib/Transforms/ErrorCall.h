//===- ErrorCall.h - An error in the place of a call ------------*- C++ -*-===//

#ifndef NVPTX_EXT_TRANSFORMS_ERRORCALL_H
#define NVPTX_EXT_TRANSFORMS_ERRORCALL_H

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace nvptx_ext {

/// Replaces \p I by a carrier for \p E, which vanishes where \p I would:
/// with its block, or, if it has no side effects, with the last use of it.
void replaceWithError(llvm::Instruction &I, llvm::Error E);

/// Adds an error that is reported unless its block is removed.
void insertError(llvm::Instruction &Before, llvm::StringRef Message);

/// Reports \p Message wherever \p V is used, also within other constants.
void reportUses(llvm::Value &V, llvm::StringRef Message);

/// Makes a declaration of \p F, after an error that NVPTX could not get past.
void abandonBody(llvm::Function &F);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TRANSFORMS_ERRORCALL_H
