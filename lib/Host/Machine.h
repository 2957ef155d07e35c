//===- Machine.h - A target machine of our own ------------------*- C++ -*-===//
//
// Not for the plugin, whose host may have no NVPTX backend to link to.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_HOST_MACHINE_H
#define NVPTX_EXT_HOST_MACHINE_H

#include "Target/PTXTarget.h"
#include "llvm/Target/TargetMachine.h"

namespace nvptx_ext {

/// Initializes NVPTX if need be. It is an error if LLVM does not know \p
/// Target.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createMachine(const llvm::Triple &TT, const PTXTarget &Target,
              llvm::CodeGenOptLevel Level = llvm::CodeGenOptLevel::Default);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOST_MACHINE_H
