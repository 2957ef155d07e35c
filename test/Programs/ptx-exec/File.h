//===- File.h - The variables and functions of a file -----------*- C++ -*-===//

#ifndef PTX_EXEC_FILE_H
#define PTX_EXEC_FILE_H

#include "Lexer.h"
#include "Memory.h"
#include <map>

namespace ptx {

/// What a declaration such as ".align 4 .b8 name[8]" says.
struct Declaration {
  std::string Name;
  unsigned ElementBytes;
  /// 0 for an array without a length.
  uint64_t Size;
  uint64_t Alignment;

  /// Reads from after the state space.
  static Declaration parse(Lexer &Text);
};

/// Only the variables are read at once, so an instruction that is not modelled
/// matters only to those who call it. The text must outlive this.
struct File {
  /// With \p Device, the code is that of a real program. It may then read
  /// unwritten memory, leave a rounding to ptxas, and let threads end while
  /// others wait for them.
  explicit File(std::string_view Text, DeviceMemory *Device = nullptr);

  struct Definition {
    bool IsKernel;
    /// After .func or .entry.
    Lexer Start;
    /// What .maxntid or .reqntid allows, or 0.
    uint64_t MaxThreads = 0;
  };
  std::map<std::string, Definition> Definitions;
  /// The definitions in order, without kernels and the helpers that we add.
  std::vector<std::string> FunctionNames;
  Memory Variables;
  /// The number of the .target, whose tensor cores are modelled.
  unsigned SM = 0;
};

} // namespace ptx

#endif // PTX_EXEC_FILE_H
