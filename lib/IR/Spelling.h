//===- Spelling.h - What a misspelt intrinsic was meant to be ---*- C++ -*-===//

#ifndef NVPTX_EXT_IR_SPELLING_H
#define NVPTX_EXT_IR_SPELLING_H

#include "llvm/ADT/StringRef.h"

namespace nvptx_ext {

/// \p Name, less what would be its suffix if it meant \p Meant.
llvm::StringRef dropSuffix(llvm::StringRef Name, llvm::StringRef Meant);

/// Whether \p Name is in the family of one of our intrinsics, or a slip of the
/// pen away from one.
bool resemblesOurs(llvm::StringRef Name);

/// The NVVM intrinsic, ours or LLVM's, that is nearest to \p Name.
llvm::StringRef findNearestIntrinsic(llvm::StringRef Name);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_SPELLING_H
