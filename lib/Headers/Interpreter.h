//===- Interpreter.h - Running a function on constants ----------*- C++ -*-===//

#ifndef NVPTX_EXT_HEADERS_INTERPRETER_H
#define NVPTX_EXT_HEADERS_INTERPRETER_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Constant;
class Function;
} // namespace llvm

namespace nvptx_ext {

/// What \p F returns for \p Arguments. Null if on the way it writes memory,
/// calls anything that does not fold, or runs for long. llvm::Evaluator takes
/// neither loops nor the inline asm of NVIDIA's headers.
llvm::Constant *interpret(llvm::Function &F,
                          llvm::ArrayRef<llvm::Constant *> Arguments);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HEADERS_INTERPRETER_H
