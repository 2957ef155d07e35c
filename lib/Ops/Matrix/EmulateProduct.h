//===- EmulateProduct.h - An mma from those that the target has -*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_MATRIX_EMULATEPRODUCT_H
#define NVPTX_EXT_OPS_MATRIX_EMULATEPRODUCT_H

#include "Ops/Matrix/Fragments.h"

namespace nvptx_ext {

/// Whether the emulation of \p P needs no tensor core, and so is slow.
inline bool isEmulatedByShuffles(const Product &P) {
  return P.A == BFloat || P.A == TF32;
}

/// Builds D from the operands of \p P, in the order of PTX. \p SumsInPlace is
/// as in RetargetOptions.
Words emulateProduct(llvm::IRBuilderBase &B, const PTXTarget &Target,
                     const Product &P, llvm::ArrayRef<llvm::Value *> Operands,
                     bool SumsInPlace);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_MATRIX_EMULATEPRODUCT_H
