//===- Kernel.h - Launching an .entry ---------------------------*- C++ -*-===//

#ifndef PTX_EXEC_KERNEL_H
#define PTX_EXEC_KERNEL_H

#include "Function.h"
#include "Launch.h"

namespace ptx {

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
  /// Drops all buffers, and resets the variables.
  void dropBuffers() { F.Variables = Unused; }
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
  /// Returns how many instructions each warp of each block has executed.
  std::vector<uint64_t> launch(const Launch &Shape,
                               const std::vector<Argument> &Arguments);

private:
  Function F;
  /// The memory before any buffer was added.
  Memory Unused;
};

} // namespace ptx

#endif // PTX_EXEC_KERNEL_H
