//===- Compilers.h - The kinds of command that wrap runs --------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_COMPILERS_H
#define NVPTX_EXT_WRAP_COMPILERS_H

#include "Wrap/Wrap.h"

namespace nvptx_ext {

// Each may keep files in the temporary \p Folder.

llvm::Error runNVCC(const WrapOptions &Options, llvm::StringRef Folder,
                    const Arguments &Command);
llvm::Error runCxxCompiler(const WrapOptions &Options, llvm::StringRef Folder,
                           const Arguments &Command);

/// Whether \p Program is ccache, or a link to it.
bool isCcache(llvm::StringRef Program);
/// Has ccache call wrap when it misses, and puts \p Options into its keys.
llvm::Error runThroughCcache(const WrapOptions &Options, llvm::StringRef Folder,
                             Arguments Command);
/// The command that sccache would run. Any other command stays as it is.
llvm::Expected<Arguments> bypassSccache(Arguments Command);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_COMPILERS_H
