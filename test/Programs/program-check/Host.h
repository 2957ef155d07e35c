//===- Host.h - Running a program through LLVM for the host -----*- C++ -*-===//

#ifndef PROGRAM_CHECK_HOST_H
#define PROGRAM_CHECK_HOST_H

#include "llvm/ExecutionEngine/Orc/ThreadSafeModule.h"
#include "llvm/Support/CodeGen.h"

namespace fuzz {

using ThreadFunction = void(const uint8_t *Input, uint8_t *Output,
                            uint8_t *Parameter);

/// Takes the vectors of \p F apart.
void simplifyForHost(llvm::Function &F);

/// Compiles the function `thread` of \p M with the backend alone.
ThreadFunction *compileForHost(llvm::orc::ThreadSafeModule M,
                               llvm::CodeGenOptLevel Level);

} // namespace fuzz

#endif // PROGRAM_CHECK_HOST_H
