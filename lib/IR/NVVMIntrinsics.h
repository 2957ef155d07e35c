//===- NVVMIntrinsics.h - Checking LLVM's own NVVM intrinsics ---*- C++ -*-===//

#ifndef NVPTX_EXT_IR_NVVMINTRINSICS_H
#define NVPTX_EXT_IR_NVVMINTRINSICS_H

#include "Target/NVVMRules.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"

namespace llvm {
class CallBase;
class Function;
class FunctionType;
} // namespace llvm

namespace nvptx_ext {

/// Whether \p F is an llvm.nvvm.* intrinsic that LLVM knows.
bool isNVVMIntrinsic(const llvm::Function &F);

/// These two find what LLVM's verifier would, but the caller can say where.
llvm::Error checkNVVMDeclaration(const llvm::Function &F);
llvm::Error checkNVVMOperands(const llvm::CallBase &Call);

/// Checks the well-formed calls of one module against a target.
class NVVMChecker {
public:
  explicit NVVMChecker(const PTXTarget &Target) : Target(Target) {}

  /// Whether LLVM can compile \p Call, and ptxas assemble that. Any call of
  /// another function can be.
  bool canCompile(const llvm::CallBase &Call) { return !findBrokenRule(Call); }
  /// The same, with an error that gives the way out.
  llvm::Error check(const llvm::CallBase &Call);

private:
  const NVVMRule *findBrokenRule(const llvm::CallBase &Call);

  PTXTarget Target;
  /// By intrinsic and type.
  llvm::DenseMap<std::pair<unsigned, llvm::FunctionType *>,
                 llvm::SmallVector<const NVVMRule *, 2>>
      Rules;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_NVVMINTRINSICS_H
