//===- Functions.h - The functions of a file, and their calls ---*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_FUNCTIONS_H
#define NVPTX_EXT_RETARGET_FUNCTIONS_H

#include "Import/PTX/Statement.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace nvptx_ext {

bool isFunctionHeader(const PTXStatement &S);
llvm::StringRef getFunctionName(const PTXStatement &Header);

/// Its strings are parts of the text that was read.
struct PTXFunction {
  bool IsKernel = false;
  /// From the header to the closing brace.
  llvm::StringRef Text;
  llvm::SmallVector<llvm::StringRef, 0> Callers;
  /// Whether a statement of its own may write global memory, or stop the
  /// kernel. Printing does not count.
  bool HasEffect = false;
};

/// The functions that a file defines, by name.
using PTXFunctions = llvm::MapVector<llvm::StringRef, PTXFunction>;
PTXFunctions readFunctions(llvm::StringRef Text);

/// Calls \p Visit for each function that calls one of \p Callees, directly or
/// not, with that callee. Each of \p Callees counts as calling itself.
void forEachCaller(
    const PTXFunctions &Functions, llvm::ArrayRef<llvm::StringRef> Callees,
    llvm::function_ref<void(llvm::StringRef Caller, llvm::StringRef Callee)>
        Visit);

/// For each kernel of \p Text: whether it, or a function that it calls, has an
/// effect.
llvm::MapVector<llvm::StringRef, bool> findKernelEffects(llvm::StringRef Text);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_FUNCTIONS_H
