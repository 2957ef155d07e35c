//===- EmulateProduct.h - An mma from those that the target has -*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_MATRIX_EMULATEPRODUCT_H
#define NVPTX_EXT_OPS_MATRIX_EMULATEPRODUCT_H

#include "IR/Options.h"
#include "Ops/Matrix/Fragments.h"

namespace nvptx_ext {

/// The target, with the PTX version that its products will get.
inline PTXTarget getTargetOfProducts(const Options &Opts) {
  PTXTarget Target = Opts.Target;
  if (Opts.MayRaisePTX)
    Target.PTX = findVersionForEmulation(Target).value_or(Target.PTX);
  return Target;
}

/// Builds D from the operands of \p P, in the order of PTX. \p SumsInPlace is
/// as in RetargetOptions.
Words emulateProduct(llvm::IRBuilderBase &B, const PTXTarget &Target,
                     const Product &P, llvm::ArrayRef<llvm::Value *> Operands,
                     bool SumsInPlace);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_MATRIX_EMULATEPRODUCT_H
