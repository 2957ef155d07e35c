//===- SlowPath.h - Products that have two paths ----------------*- C++ -*-===//
//
// Such a product first becomes a call of a helper, which takes any operands but
// is slow. Once its neighbours are known, the calls are put into groups. A
// group gets a FastPath, and its calls move behind one branch. Where that would
// not pay, the helper's code takes the place of each call.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_OPS_MATRIX_SLOWPATH_H
#define NVPTX_EXT_OPS_MATRIX_SLOWPATH_H

#include "IR/Options.h"
#include "Ops/Matrix/Fragments.h"

namespace nvptx_ext {

/// Whether the emulation of \p P has two paths.
bool hasFastPath(const Product &P, const PTXTarget &Target);

/// Builds D by a call. The module gets one helper for each product.
Words callSlowPath(llvm::IRBuilderBase &B, const PTXTarget &Target,
                   const Product &P, llvm::ArrayRef<llvm::Value *> Operands);

/// Replaces each such call. Returns whether anything changed.
bool addFastPaths(llvm::Module &M, const Options &Opts);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_MATRIX_SLOWPATH_H
