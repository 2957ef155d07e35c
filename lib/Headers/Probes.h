//===- Probes.h - Does a function compute a conversion? ---------*- C++ -*-===//

#ifndef NVPTX_EXT_HEADERS_PROBES_H
#define NVPTX_EXT_HEADERS_PROBES_H

#include "Target/Spellings.h"

namespace llvm {
class Function;
} // namespace llvm

namespace nvptx_ext {

/// Runs \p Wrapper with the modes of \p S on each input where two conversions
/// could differ, and says whether it always gives the bits of S.Op. It takes
/// its elements and then its modes, and returns an integer.
bool givesBitsOf(llvm::Function &Wrapper, const Spelling &S);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HEADERS_PROBES_H
