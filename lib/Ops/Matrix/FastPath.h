//===- FastPath.h - Products whose exponents are ordinary -------*- C++ -*-===//
//
// Some factors fit the tensor cores exactly, but only within a range of
// exponents. The warp checks that for a group of products at once, and votes.
//
// The fast path has no branch. If the vote fails, it adds zeros, and the caller
// must add the products to C in another way.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_OPS_MATRIX_FASTPATH_H
#define NVPTX_EXT_OPS_MATRIX_FASTPATH_H

#include "Ops/Matrix/Fragments.h"

namespace nvptx_ext {

class FastPath {
public:
  virtual ~FastPath() = default;

  /// Builds D for a member of the group, with \p C in the place of its own.
  virtual Words multiply(const ProductOperands &Member, const Words &C) = 0;

  /// Whether the vote has failed. All lanes agree.
  llvm::Value *HasFailed = nullptr;
};

/// bf16 and tf32 as halves. This builds the vote.
std::unique_ptr<FastPath> fitIntoHalves(llvm::IRBuilderBase &B,
                                        const PTXTarget &Target,
                                        const Product &P,
                                        llvm::ArrayRef<ProductOperands> Group);
/// The same for fp8 with a scale, as bfloats.
std::unique_ptr<FastPath> fitIntoBFloats(llvm::IRBuilderBase &B,
                                         const PTXTarget &Target,
                                         const Product &P,
                                         llvm::ArrayRef<ProductOperands> Group);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_MATRIX_FASTPATH_H
