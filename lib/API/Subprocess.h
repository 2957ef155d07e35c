//===- Subprocess.h - Running a tool ----------------------------*- C++ -*-===//
//
// LLVM's functions for temporary files and for waits with a limit install
// signal handlers, which belong to the host. The files here are in memory, so
// none is left behind, however the host ends.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_API_SUBPROCESS_H
#define NVPTX_EXT_API_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <atomic>
#include <optional>

namespace nvptx_ext {

/// The names by which the tool opens its two files.
inline constexpr const char *SubprocessInput = "/dev/fd/0";
inline constexpr const char *SubprocessOutput = "/dev/fd/3";

struct SubprocessOptions {
  /// If set, the tool reads this, and what it writes goes to the result.
  /// Otherwise it has the streams of this process.
  std::optional<llvm::StringRef> Input;
  /// The tool is killed once this is true.
  const std::atomic<bool> *IsCancelled = nullptr;
  /// Holds the tool's process ID while it runs, for a signal handler.
  std::atomic<int> *Running = nullptr;
};

struct SubprocessResult {
  /// Its exit status, or the signal that has ended it.
  int Status = 0, Signal = 0;
  std::string Output;
  /// Its standard output and standard error.
  std::string Messages;
};

/// Runs \p Command, whose first word is a path.
llvm::Expected<SubprocessResult>
runSubprocess(llvm::ArrayRef<std::string> Command,
              const SubprocessOptions &Options);

} // namespace nvptx_ext

#endif // NVPTX_EXT_API_SUBPROCESS_H
