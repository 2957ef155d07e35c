//===- Program.h - A program of libNVVM's API -------------------*- C++ -*-===//

#ifndef NVPTX_EXT_HOSTS_LIBNVVM_PROGRAM_H
#define NVPTX_EXT_HOSTS_LIBNVVM_PROGRAM_H

#include "nvptx-ext/OffloadArch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace nvptx_ext {

/// The values of nvvmResult.
enum class NVVMResult {
  Success,
  OutOfMemory,
  ProgramCreationFailure,
  IRVersionMismatch,
  InvalidInput,
  InvalidProgram,
  InvalidIR,
  InvalidOption,
  NoModuleInProgram,
  Compilation,
  Cancelled,
};

/// The newest versions that a module may name in !nvvmir.version.
inline constexpr int NVVMIRVersion[] = {2, 0}, NVVMDebugVersion[] = {3, 2};

struct NVVMProgram {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Modules, Libraries;
  /// The results of the last call of `build`.
  std::string PTX, Log;

  NVVMResult build(llvm::ArrayRef<const char *> Strings, bool OnlyVerifies);
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOSTS_LIBNVVM_PROGRAM_H
