//===- Function.h - A PTX function, ready to run ----------------*- C++ -*-===//
//
// The executor needs no LLVM, and shares no code with what it tests. Anything
// that is not modelled throws std::runtime_error, as does a fault of the
// program. Executor.h calls a .func, and Kernel.h launches an .entry.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_EXEC_FUNCTION_H
#define PTX_EXEC_FUNCTION_H

#include "File.h"
#include "Opcodes.h"

namespace ptx {

using Register = unsigned;

struct Instruction {
  enum Kind : uint8_t {
    /// Result = Op(Operands).
    Compute,
    /// To Target. ret and exit are branches to the end.
    Branch,
    /// Waits for the lanes of the warp that the first operand names.
    WarpBarrier,
    /// Waits at the barrier that the first operand numbers, for as many threads
    /// as the second says, or if that is 0 for all. Result counts those whose
    /// third operand is true.
    BlockBarrier,
    /// Arrives at such a barrier, and goes on.
    BlockArrival,
  } Does = Compute;
  Opcode Op;
  size_t Target = 0;
  Register Result = 0;
  std::array<Register, 4> Operands = {};
  std::optional<Register> Guard;
  bool IsGuardNegated = false;
  /// False for ld.param, st.param, mov and ret, which cost nothing once the
  /// function is inlined.
  bool IsCounted = false;
  /// Whether lanes that have parted may meet again here.
  bool IsJoin = false;
  bool Sleeps = false;
  unsigned Line = 0;
};

struct Function {
  std::string Name;
  std::vector<Instruction> Body;
  /// The initial value of each register. Constants are registers too.
  std::vector<uint64_t> Registers;
  /// For a .func: each parameter, and the result, as little-endian 64-bit
  /// words.
  std::vector<std::vector<Register>> Parameters;
  std::vector<Register> Result;
  /// How much of the result the function writes.
  unsigned ResultBits = 0;
  /// For an .entry: the names of its parameters, which are in memory, and the
  /// special registers that it reads, such as "%tid.x".
  std::vector<std::string> KernelParameters;
  std::map<std::string, Register> SpecialRegisters;
  /// Whether it would notice if its cluster had other blocks.
  bool UsesClusters = false;
  bool Sleeps = false;
  /// The variables of the module, and then those of the function.
  Memory Variables;
};

std::string readFile(const std::string &Path);

/// A .func or an .entry of \p Source, with all its calls inlined.
Function parseFunction(const File &Source, const std::string &Name);
Function parseFunction(const std::string &Text, const std::string &Name);

/// The .func definitions in \p Text, in order, without the helpers that we add.
std::vector<std::string> listFunctions(const std::string &Text);
std::vector<Function> parseFunctions(const std::string &Text);

} // namespace ptx

#endif // PTX_EXEC_FUNCTION_H
