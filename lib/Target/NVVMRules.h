//===- NVVMRules.h - What LLVM's own NVVM intrinsics need -------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_NVVMRULES_H
#define NVPTX_EXT_TARGET_NVVMRULES_H

#include "Target/PTXTarget.h"
#include "llvm/ADT/SmallVector.h"

namespace nvptx_ext {

inline constexpr llvm::StringLiteral NVVMPrefix = "llvm.nvvm.";

/// What a family of intrinsics needs; see NVVMRules.td.
struct NVVMRule {
  /// Holds if a constant operand is from Low to High.
  struct FlagTest {
    /// Counted from the end: 1 is the last. With 0 the test always holds.
    unsigned Operand = 0;
    uint64_t Low = 0, High = 0;
  };

  /// The rule's place in NVVMRules.td, by which the table is sorted.
  unsigned Order;
  /// Glob patterns, with spaces between them.
  llvm::StringLiteral Names;
  FlagTest Flag;
  /// If set, the rule does not apply to OpenCL, where a texture and its sampler
  /// are separate operands.
  bool OnlyUnifiedTextures;
  Requirement Needs;
  /// "with kind::i8", if not all calls of the family need this.
  llvm::StringLiteral Variant;
  /// What the user can do instead of changing the target.
  llvm::StringLiteral Advice;
};

llvm::ArrayRef<NVVMRule> getNVVMRules();

/// The rules for the intrinsic \p Name, which has the suffixes of its types.
/// The first whose test holds applies. If none does, any target will do.
llvm::SmallVector<const NVVMRule *, 2> findNVVMRules(llvm::StringRef Name);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_NVVMRULES_H
