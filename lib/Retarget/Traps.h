//===- Traps.h - Functions that trap in the place of their code -*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_TRAPS_H
#define NVPTX_EXT_RETARGET_TRAPS_H

#include "llvm/ADT/StringMap.h"
#include <string>

namespace nvptx_ext {

/// \p Text, in which each function that \p Reasons names only traps. A kernel
/// first prints its reason, which completes "cannot run, because". All lines
/// keep their numbers.
std::string replaceWithTraps(llvm::StringRef Text,
                             const llvm::StringMap<std::string> &Reasons);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_TRAPS_H
