//===- FatalHandler.h - Reading LLVM's fatal error handler ------*- C++ -*-===//

#ifndef NVPTX_EXT_COMPAT_FATALHANDLER_H
#define NVPTX_EXT_COMPAT_FATALHANDLER_H

#include "llvm/Support/ErrorHandling.h"

namespace nvptx_ext {

struct FatalHandler {
  llvm::fatal_error_handler_t Function = nullptr;
  void *UserData = nullptr;
};

/// What llvm::install_fatal_error_handler was last given. The first call must
/// not overlap with a change of the handler.
FatalHandler getFatalHandler();
void setFatalHandler(FatalHandler Handler);

} // namespace nvptx_ext

#endif // NVPTX_EXT_COMPAT_FATALHANDLER_H
