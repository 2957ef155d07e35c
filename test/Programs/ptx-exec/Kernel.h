//===- Kernel.h - Launching an .entry ---------------------------*- C++ -*-===//

#ifndef PTX_EXEC_KERNEL_H
#define PTX_EXEC_KERNEL_H

#include "Function.h"

namespace ptx {

struct Launch {
  std::array<unsigned, 3> Grid = {1, 1, 1}, Block = {1, 1, 1};
  uint64_t DynamicSharedBytes = 0;
  Approx Approximation = Approx::Nearest;
  /// A block that takes more steps than this is taken to hang.
  uint64_t MaxSteps = 20'000'000;
  /// Whether unwritten local memory reads as junk, up to a multiple of 64
  /// bytes.
  bool FillsLocalMemory = false;
  /// The same for shared memory. A pipelined loop reads one tile too many.
  bool FillsSharedMemory = false;
  /// For a cooperative launch, whose blocks take turns: the address of 8 zero
  /// bytes, which hold the grid's barrier.
  uint64_t GridWorkspace = 0;
};

/// A kernel with its memory. Unless a launch is cooperative, its blocks run one
/// after another, so none may wait for a later one.
class Kernel {
public:
  Kernel(const std::string &Text, const std::string &Name)
      : Kernel(File(Text), Name) {}
  Kernel(const File &Source, const std::string &Name);

  /// Adds a buffer in global memory, and returns its address. Without \p
  /// Contents it is unwritten.
  uint64_t addBuffer(const std::string &Name, uint64_t Size,
                     const void *Contents = nullptr);
  /// A buffer or a variable.
  const Region &get(const std::string &Name) const;

  /// The bytes of one parameter.
  using Argument = std::vector<uint8_t>;
  template <typename T> static Argument pass(T Value) {
    Argument Bytes(sizeof(T));
    std::memcpy(Bytes.data(), &Value, sizeof(T));
    return Bytes;
  }
  std::vector<uint64_t> getParameterSizes() const;
  void launch(const Launch &Shape, const std::vector<Argument> &Arguments);

private:
  Function F;
};

} // namespace ptx

#endif // PTX_EXEC_KERNEL_H
