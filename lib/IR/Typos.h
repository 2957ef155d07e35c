//===- Typos.h - What a misspelt intrinsic was meant to be ------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_TYPOS_H
#define NVPTX_EXT_IR_TYPOS_H

#include "llvm/ADT/StringRef.h"

namespace nvptx_ext {

/// \p Name, cut to as many dot-separated parts as \p Meant has.
llvm::StringRef dropSuffix(llvm::StringRef Name, llvm::StringRef Meant);

/// Whether \p Name starts as one of our intrinsics does (llvm.nvvm.cvt), or
/// differs from one in a few letters.
bool resemblesOurs(llvm::StringRef Name);

/// The NVVM intrinsic, ours or LLVM's, that is nearest to \p Name.
llvm::StringRef findNearestIntrinsic(llvm::StringRef Name);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_TYPOS_H
