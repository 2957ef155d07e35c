//===- HostTarget.h - What the host compiles for ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_CODEGEN_HOSTTARGET_H
#define NVPTX_EXT_CODEGEN_HOSTTARGET_H

#include "IR/Options.h"
#include "llvm/Target/TargetMachine.h"

namespace nvptx_ext {

/// The .target and .version that \p TM prints. NVPTX takes both from the target
/// machine and ignores the attributes of functions. A request that
/// checkRequests refuses is ignored.
PTXTarget getPTXTarget(const llvm::TargetMachine &TM, const Options &Opts);

/// Checks the target and the PTX version that \p Opts requests, if it does.
llvm::Error checkRequests(const Options &Opts);

/// The target of \p TM, which may be null. If \p TM names no CPU, the oldest
/// target that a function of \p M names; and failing that, LLVM's default.
PTXTarget findPTXTarget(const llvm::TargetMachine *TM, const llvm::Module &M,
                        const Options &Opts);

/// A feature such as +sm_90 has LLVM use that chip's instructions, while
/// .target still names the CPU.
llvm::Error checkFeatures(const llvm::TargetMachine &TM, const Options &Opts);

} // namespace nvptx_ext

#endif // NVPTX_EXT_CODEGEN_HOSTTARGET_H
