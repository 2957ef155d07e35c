//===- FatalErrors.h - Surviving LLVM's fatal errors ------------*- C++ -*-===//

#ifndef NVPTX_EXT_API_FATALERRORS_H
#define NVPTX_EXT_API_FATALERRORS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace nvptx_ext {

/// Runs \p Work, and returns the reason if it calls llvm::report_fatal_error.
/// No destructor within \p Work is then run, so all that it owns is leaked, and
/// what must be undone belongs outside it.
llvm::Error catchFatalErrors(llvm::function_ref<void()> Work);

} // namespace nvptx_ext

#endif // NVPTX_EXT_API_FATALERRORS_H
