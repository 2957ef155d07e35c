//===- Wrap.h - A launcher in front of a compiler ---------------*- C++ -*-===//
//
// nvcc runs each of its steps itself, so its dependency files, response files
// and messages need no help. But it finds stand-ins for its tools, which call
// this program again. docs/internals/architecture.md says what each one does.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_WRAP_WRAP_H
#define NVPTX_EXT_WRAP_WRAP_H

#include "Wrap/System.h"
#include "nvptx-ext/OffloadArch.h"

namespace nvptx_ext {

struct WrapOptions {
  /// --arch: the GPUs that the user has.
  std::vector<OffloadArch> GPUs;
  /// --as: the GPU that the program shall believe it has.
  std::optional<OffloadArch> As;
  bool SkipsUnsupported = false;
  /// The words that start this program.
  Arguments Own;

  /// The words that start \p Command of this program with these options.
  Arguments getCommand(llvm::StringRef Command) const;
};

/// Runs \p Compiler, a command of nvcc or of a C++ compiler.
llvm::Error wrapCompiler(const WrapOptions &Options, const Arguments &Compiler);

/// A stand-in calls this program with that command. \p Words are its role, the
/// real tool, and the tool's arguments.
inline constexpr llvm::StringLiteral StandInCommand = "wrap-step";
llvm::Error runStandIn(const WrapOptions &Options, const Arguments &Words);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_WRAP_H
