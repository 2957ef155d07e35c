//===- ClusterSpace.h - Address space 7 without clusters --------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_ASM_CLUSTERSPACE_H
#define NVPTX_EXT_IMPORT_ASM_CLUSTERSPACE_H

#include "Import/Asm/KernelSupport.h"

namespace nvptx_ext {

/// In a cluster of one block, an address in .shared::cluster is that in
/// .shared. Where the user allows emulation, this makes the casts and the
/// accesses of \p F say so. Returns whether anything changed.
bool replaceClusterSpace(llvm::Function &F, const FunctionSupport &Support,
                         const Options &Opts);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_ASM_CLUSTERSPACE_H
