//===- Module.h - The functions of a file, and their calls ------*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_MODULE_H
#define NVPTX_EXT_RETARGET_MODULE_H

#include "Import/PTX/Reader.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace nvptx_ext {

bool isFunctionHeader(const PTXStatement &S);

/// Its strings are parts of the text that was read. It refers to other
/// functions by their index in the module.
struct PTXFunction {
  llvm::StringRef Name;
  /// From the header to the closing brace.
  llvm::StringRef Text;
  bool IsKernel = false;
  /// Whether another file may call it, or a variable holds its address.
  bool IsExported = false, IsInTable = false;
  /// Whether a statement of its own may write global memory, or stop the
  /// kernel. Printing does not count.
  bool HasEffect = false;
  /// Whether it calls a function that is not the driver's, and one that this
  /// file may not define.
  bool MakesCalls = false, CallsUnknown = false;
  /// Of the shared variables that it declares or names.
  uint64_t StaticSharedBytes = 0;
  /// The functions that call it by name.
  llvm::SmallVector<size_t, 0> Callers = {};
  /// The functions that it calls, or whose address it takes.
  llvm::SmallVector<size_t, 0> Uses = {};
};

/// The text must outlive it.
struct PTXModule {
  /// Gets each statement, the reader that has just read it, and the index of
  /// its function if it is in one.
  using Visitor = llvm::function_ref<void(const PTXStatement &, PTXReader &,
                                          std::optional<size_t> Function)>;
  explicit PTXModule(llvm::StringRef Text, Visitor Visit = nullptr);

  /// The functions that can run: kernels, what they use, and unless the file
  /// \p IsWholeProgram, what other files may call.
  llvm::BitVector findCallable(bool IsWholeProgram) const;

  /// For each function, one of \p Callees that it is, or that it calls directly
  /// or through others.
  std::vector<std::optional<size_t>>
  findReached(const llvm::BitVector &Callees) const;

  /// Those that are defined, in their order.
  std::vector<PTXFunction> Functions;
  /// Empty if all was read. Otherwise it completes "cannot be read, because".
  std::string Mistake;
  llvm::StringRef LastStatement;
};

/// For each kernel of \p Text: whether it, or a function that it calls, has an
/// effect.
llvm::MapVector<llvm::StringRef, bool> findKernelEffects(llvm::StringRef Text);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_MODULE_H
