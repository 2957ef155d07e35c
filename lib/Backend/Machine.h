//===- Machine.h - A target machine of our own ------------------*- C++ -*-===//
//
// Not for the plugin, whose host may have no NVPTX backend to link to.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_BACKEND_MACHINE_H
#define NVPTX_EXT_BACKEND_MACHINE_H

#include "Target/PTXTarget.h"
#include "llvm/Target/TargetMachine.h"

namespace nvptx_ext {

struct MachineOptions {
  llvm::CodeGenOptLevel Level = llvm::CodeGenOptLevel::Default;
  bool ContractsFMA = false;
  bool UsesShortPointers = false;
};

/// Initializes NVPTX if need be. It is an error if LLVM does not know the chip
/// of \p Target. For a PTX version that LLVM lacks, also hold a
/// ScopedVersionRequest.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createMachine(const llvm::Triple &TT, const PTXTarget &Target,
              const MachineOptions &Options = {});

/// Runs the backend of \p TM on \p M. \p Verify adds LLVM's verifier to it.
std::string emitPTX(llvm::TargetMachine &TM, llvm::Module &M,
                    bool Verify = false);

} // namespace nvptx_ext

#endif // NVPTX_EXT_BACKEND_MACHINE_H
