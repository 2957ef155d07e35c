//===- TensorMaps.h - The maps of a GPU that has TMA ------------*- C++ -*-===//
//
// This follows the PTX ISA, and goes element by element. Its layout is not that
// of the emulation, so neither can read the other's maps.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_EXEC_TENSORMAPS_H
#define PTX_EXEC_TENSORMAPS_H

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ptx {

/// One element, or as many narrow ones as fill whole bytes.
struct Piece {
  uint64_t Shared;
  /// Empty outside the tensor.
  std::optional<uint64_t> Global;
  unsigned Size;
};

/// The fields hold what tensormap.replace is given.
struct NativeTensorMap {
  uint64_t Address = 0;
  /// These stay zero.
  uint64_t Reserved = 0;
  std::array<uint64_t, 5> Strides = {};
  std::array<uint32_t, 5> Sizes = {};
  std::array<uint16_t, 5> Box = {};
  std::array<uint8_t, 5> Steps = {};
  uint8_t RankLessOne = 0, Type = 0, Interleave = 0, Swizzle = 0, Atomicity = 0,
          Fill = 0;
  uint8_t Padding[31] = {};

  /// As "f16" or "b4x16_p64".
  std::string getTypeName() const;
  /// \p Field is as in the mnemonic. False if there is no such field.
  bool replace(const std::string &Field, unsigned Axis, uint64_t Value);

  /// Where each part of the box at \p Start lies, if shared memory has it at
  /// \p Shared. Throws where a GPU would end the kernel.
  std::vector<Piece> locate(const std::vector<int32_t> &Start, unsigned Rank,
                            uint64_t Shared, bool IsStore) const;
};
static_assert(sizeof(NativeTensorMap) == 128);

} // namespace ptx

#endif // PTX_EXEC_TENSORMAPS_H
