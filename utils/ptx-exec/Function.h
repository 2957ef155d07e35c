//===- Function.h - A PTX function, ready to run ----------------*- C++ -*-===//
//
// Runs a .func that computes its result from its parameters, with arrays and
// calls that are not recursive. It needs no LLVM, and shares no code with what
// it tests. Anything that is not modelled throws std::runtime_error.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_EXEC_FUNCTION_H
#define PTX_EXEC_FUNCTION_H

#include "Opcodes.h"
#include <vector>

namespace ptx {

using Register = unsigned;

struct Instruction {
  /// Without Op, a branch to Target; ret is a branch to the end.
  Opcode Op;
  size_t Target = 0;
  Register Result = 0;
  std::array<Register, 4> Operands = {};
  std::optional<Register> Guard;
  bool IsGuardNegated = false;
  /// False for ld.param, st.param, mov and ret, which cost nothing once the
  /// function is inlined.
  bool IsCounted = false;
};

struct Function {
  std::string Name;
  std::vector<Instruction> Body;
  /// The initial value of each register. Constants are registers too.
  std::vector<uint64_t> Registers;
  /// Each parameter, and the result, as little-endian 64-bit words.
  std::vector<std::vector<Register>> Parameters;
  std::vector<Register> Result;
  /// The first contents of all its arrays, local or global. Each lane has a
  /// copy.
  std::vector<uint8_t> Memory;
  /// How much of the result the function writes.
  unsigned ResultBits = 0;
};

std::string readFile(const std::string &Path);

/// The names of the .func definitions in \p Text, in order.
std::vector<std::string> listFunctions(const std::string &Text);
std::vector<Function> parseFunctions(const std::string &Text);
Function parseFunction(const std::string &Text, const std::string &Name);

/// Runs NumLanes calls of a function at a time.
class Executor {
public:
  explicit Executor(const Function &F);

  /// Sets element \p Index, of \p Width bits, of a parameter. A vector's
  /// elements are packed. Parameters that the function lacks are ignored.
  void setArgument(unsigned Parameter, unsigned Index, unsigned Width,
                   const uint64_t *Values);
  void run(Approx Approximation);
  void getResult(unsigned Index, unsigned Width, uint64_t *Values) const;

  /// The instructions that each lane went through in the last run, whether or
  /// not their guards held.
  const Lanes &getCounts() const { return Counts; }

private:
  void compute(const Instruction &I, Approx Approximation);
  size_t branch(size_t PC);
  void applyGuard(const Instruction &I, Lanes &Mask) const;
  void wait(size_t PC, const Lanes &Mask);
  void addPendingCount();

  const Function &F;
  std::vector<Lanes> Registers;
  std::vector<std::vector<uint8_t>> Memories;
  /// Masks: the lanes that run, and those that wait at each instruction.
  Lanes Active = {};
  std::vector<std::optional<Lanes>> Waiting;
  Lanes Counts = {};
  uint64_t PendingCount = 0;
};

} // namespace ptx

#endif // PTX_EXEC_FUNCTION_H
