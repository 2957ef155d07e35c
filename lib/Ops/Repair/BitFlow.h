//===- BitFlow.h - Which values may exchange bits ---------------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_REPAIR_BITFLOW_H
#define NVPTX_EXT_OPS_REPAIR_BITFLOW_H

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/IR/Module.h"

namespace nvptx_ext {

using ValueGroups = llvm::EquivalenceClasses<const llvm::Value *>;

/// Puts two instructions of \p M in one group if the optimizer may trace bits
/// from one to the other: through registers, through memory, or by inlining.
ValueGroups groupByBits(const llvm::Module &M);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_REPAIR_BITFLOW_H
