//===- Fatbins.h - The images of a program ----------------------*- C++ -*-===//

#ifndef CUDA_RUN_FATBINS_H
#define CUDA_RUN_FATBINS_H

#include "GPUs.h"
#include <cstdint>
#include <optional>
#include <string_view>

namespace cudarun {

/// What nvcc registers for each file, or for a device link.
struct FatbinWrapper {
  int Magic, Version;
  const char *Fatbin;
  /// In version 2, those of the linked objects. The list ends in a null.
  const char *const *Objects;
};

struct LoadedCode {
  /// Empty if the driver would compile the PTX.
  std::string Cubin;
  std::string PTX;
  int BinaryVersion;
};

/// What the driver of \p Played would choose. Empty if no image fits.
std::optional<LoadedCode> load(const FatbinWrapper &Wrapper, const GPU &Played);

/// The value at \p Offset, which may be misaligned.
template <typename T> T readAt(std::string_view Bytes, size_t Offset) {
  T Value = {};
  Bytes.substr(Offset).copy(reinterpret_cast<char *>(&Value), sizeof(T));
  return Value;
}

} // namespace cudarun

#endif // CUDA_RUN_FATBINS_H
