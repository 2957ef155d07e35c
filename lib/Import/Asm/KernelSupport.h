//===- KernelSupport.h - BlockSupport.h, for a module of IR -----*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_ASM_KERNELSUPPORT_H
#define NVPTX_EXT_IMPORT_ASM_KERNELSUPPORT_H

#include "IR/Options.h"
#include "Import/PTX/BlockSupport.h"
#include "llvm/IR/Module.h"

namespace nvptx_ext {

struct FunctionSupport : BlockSupport {
  /// Whether it may run in a kernel that asks for clusters of several blocks.
  /// Before sm_90, LLVM drops that wish without a word.
  bool HasLargeClusters = false;
};

/// For each function that \p M defines.
std::vector<std::pair<llvm::Function *, FunctionSupport>>
planKernelSupport(llvm::Module &M, const Options &Opts);

/// Adds the hooks that \p F needs, as inline asm. Returns whether there are
/// any.
bool addHooks(llvm::Function &F, const BlockSupport &Support);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_ASM_KERNELSUPPORT_H
