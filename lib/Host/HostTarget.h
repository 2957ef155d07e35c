//===- HostTarget.h - What the host compiles for ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_HOST_HOSTTARGET_H
#define NVPTX_EXT_HOST_HOSTTARGET_H

#include "Target/PTXTarget.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace nvptx_ext {

/// The .target and .version that \p TM prints. NVPTX takes both from the target
/// machine and ignores the attributes of functions. A request for a version
/// that does not fit is ignored.
PTXTarget getPTXTarget(const llvm::TargetMachine &TM);

/// For a host that may have no target machine, or one without a CPU. The oldest
/// target that a function of \p M names is then taken.
PTXTarget findPTXTarget(const llvm::TargetMachine *TM, const llvm::Module &M);

/// Whether NVPTX gives the f32 instructions of \p F the .ftz modifier.
bool flushesF32Subnormals(const llvm::Function &F);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOST_HOSTTARGET_H
