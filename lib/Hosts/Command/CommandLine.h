//===- CommandLine.h - The options of nvptx-ext -----------------*- C++ -*-===//

#ifndef NVPTX_EXT_HOSTS_COMMAND_COMMANDLINE_H
#define NVPTX_EXT_HOSTS_COMMAND_COMMANDLINE_H

#include "Wrap/System.h"

namespace nvptx_ext {

struct CommandLine {
  Arguments Targets, Libraries;
  /// For compile: those of CompileOptions.
  Arguments Others;
  /// For wrap, the command that it runs.
  Arguments Inputs;
  std::string Output = "-", Version, As;
  bool Emulates = false, SkipsUnsupported = false, AsksForHelp = false;
};

/// \p Command is retarget, wrap or compile, and \p Words follow it.
llvm::Expected<CommandLine> parseCommandLine(llvm::StringRef Command,
                                             llvm::ArrayRef<std::string> Words);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOSTS_COMMAND_COMMANDLINE_H
