//===- Traps.h - Functions that trap in the place of their code -*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_TRAPS_H
#define NVPTX_EXT_RETARGET_TRAPS_H

#include "Retarget/Edits.h"
#include "Retarget/Module.h"

namespace nvptx_ext {

/// Makes \p F only trap. A kernel first prints its \p Reason, which completes
/// "cannot run, because". All lines keep their numbers.
void replaceWithTrap(EditedText &Output, const PTXFunction &F,
                     llvm::StringRef Reason);

/// The same for each function of \p Text that \p Reasons names.
std::string replaceWithTraps(llvm::StringRef Text,
                             const llvm::StringMap<std::string> &Reasons);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_TRAPS_H
