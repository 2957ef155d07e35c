//===- DeviceMemory.h - The memory of a whole program -----------*- C++ -*-===//

#ifndef PTX_EXEC_DEVICEMEMORY_H
#define PTX_EXEC_DEVICEMEMORY_H

#include <cstdint>
#include <map>

namespace ptx {

inline uint8_t *toPointer(uint64_t Address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<uint8_t *>(Address);
}

/// Global and constant memory that all kernels of a program share with its host
/// code. An address in it is a pointer of this process.
class DeviceMemory {
public:
  enum class Kind : uint8_t { Device, Pinned, Managed, Registered };
  struct Block {
    uint8_t *Start;
    uint64_t Size;
    Kind Is;
  };

  /// The bytes are junk. Null if there is not so much memory.
  uint8_t *allocate(uint64_t Size, Kind Is = Kind::Device);
  /// For memory that the program owns.
  void add(void *Start, uint64_t Size);
  /// False if no block starts at \p Start.
  bool release(void *Start);
  /// The block that holds all \p Size bytes at \p Address, or null.
  const Block *find(const void *Address, uint64_t Size = 1) const;
  uint64_t getUsedBytes() const;

private:
  std::map<const void *, Block> Blocks;
};

} // namespace ptx

#endif // PTX_EXEC_DEVICEMEMORY_H
