//===- LaunchSizes.h - What a kernel says of its launch ---------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_LAUNCHSIZES_H
#define NVPTX_EXT_IR_LAUNCHSIZES_H

#include "llvm/IR/Module.h"

namespace nvptx_ext {

using SizeVisitor = llvm::function_ref<void(
    llvm::Function &Kernel, llvm::StringRef Bound, uint64_t Size)>;

/// Calls \p Visit for each axis of each bound: "maxntid", "reqntid",
/// "cluster_dim" or "maxclusterrank".
void visitLaunchBounds(llvm::Module &M, SizeVisitor Visit);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_LAUNCHSIZES_H
