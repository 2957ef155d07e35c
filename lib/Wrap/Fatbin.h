//===- Fatbin.h - The stand-in for fatbinary --------------------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_FATBIN_H
#define NVPTX_EXT_WRAP_FATBIN_H

#include "Wrap/Wrap.h"

namespace nvptx_ext {

/// Runs \p Packer, a command of fatbinary, with its PTX mended and with the
/// cubins that the options ask for.
llvm::Error packFatbin(const WrapOptions &Options, const Arguments &Packer);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_FATBIN_H
