//===- NVVMChecker.h - LLVM's intrinsics against a target -------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_NVVMCHECKER_H
#define NVPTX_EXT_IR_NVVMCHECKER_H

#include "Target/NVVMRules.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class CallBase;
class FunctionType;
} // namespace llvm

namespace nvptx_ext {

/// Checks the well-formed calls of one module.
class NVVMChecker {
public:
  explicit NVVMChecker(const PTXTarget &Target) : Target(Target) {}

  /// Whether LLVM can compile \p Call, and ptxas assemble the result. True for
  /// a call of anything but an NVVM intrinsic.
  bool canCompile(const llvm::CallBase &Call) { return !findBrokenRule(Call); }
  /// The same, with an error that says what to do.
  llvm::Error check(const llvm::CallBase &Call);

private:
  struct Verdict {
    const NVVMRule *Rule;
    bool IsMet;
  };
  const NVVMRule *findBrokenRule(const llvm::CallBase &Call);

  PTXTarget Target;
  /// The rules that match a callee, by its intrinsic ID and its type.
  llvm::DenseMap<std::pair<unsigned, llvm::FunctionType *>,
                 llvm::SmallVector<Verdict, 2>>
      Verdicts;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_NVVMCHECKER_H
