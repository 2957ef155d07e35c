//===- StandIns.h - The programs that nvcc takes for its tools --*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_STANDINS_H
#define NVPTX_EXT_WRAP_STANDINS_H

#include "Wrap/Wrap.h"

namespace nvptx_ext {

/// The other roles are the names of nvcc's own tools.
inline constexpr llvm::StringLiteral HostCompilerRole = "host";

/// Writes the program \p Name into \p Folder, which stands in for \p Real.
llvm::Error writeStandIn(const WrapOptions &Options, llvm::StringRef Folder,
                         llvm::StringRef Role, llvm::StringRef Name,
                         llvm::StringRef Real);
/// Sets the environment so that nvcc finds the programs in \p Folder.
void activateStandIns(llvm::StringRef Folder, bool MakesFatbin);
/// How often the stand-ins have finished ptxas, nvlink, fatbinary or a compile
/// for the host.
size_t countFinishedSteps();

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_STANDINS_H
