//===- HostTarget.h - What the host compiles for ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_BACKEND_HOSTTARGET_H
#define NVPTX_EXT_BACKEND_HOSTTARGET_H

#include "Target/PTXTarget.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace nvptx_ext {

/// The .target and .version that \p TM prints. NVPTX takes both from the target
/// machine and ignores the attributes of functions. A requested version that
/// checkRequestedPTXVersion refuses is ignored.
PTXTarget getPTXTarget(const llvm::TargetMachine &TM);

/// The target of \p TM, which may be null. If \p TM names no CPU, the oldest
/// target that a function of \p M names; and failing that, LLVM's default.
PTXTarget findPTXTarget(const llvm::TargetMachine *TM, const llvm::Module &M);

/// A feature such as +sm_90 has LLVM use that chip's instructions, while
/// .target still names the CPU.
llvm::Error checkFeatures(const llvm::TargetMachine &TM);

} // namespace nvptx_ext

#endif // NVPTX_EXT_BACKEND_HOSTTARGET_H
