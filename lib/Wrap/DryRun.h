//===- DryRun.h - What nvcc says that it would do ---------------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_DRYRUN_H
#define NVPTX_EXT_WRAP_DRYRUN_H

#include "Wrap/System.h"

namespace nvptx_ext {

/// The output of nvcc --dryrun. No line of it ever goes to a shell.
struct DryRun {
  explicit DryRun(llvm::StringRef Listing);

  /// Those that nvcc's profile sets.
  std::vector<std::pair<std::string, std::string>> Variables;
  std::vector<Arguments> Commands;

  /// How many commands run a program called \p Name.
  size_t count(llvm::StringRef Name) const;
  /// As nvcc calls it. Empty if it is not called.
  std::string findHostCompiler() const;
  size_t countHostCompiles() const;
  /// The files that a command writes, and that no later one reads.
  Arguments findProducts() const;
  /// The toolkit's major version. 0 if the command compiles no CUDA.
  unsigned findRelease() const;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_DRYRUN_H
