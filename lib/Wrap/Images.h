//===- Images.h - The code in a fatbin, and who loads it --------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_IMAGES_H
#define NVPTX_EXT_WRAP_IMAGES_H

#include "Wrap/Step.h"

namespace nvptx_ext {

/// What nvcc has compiled, before we have changed anything.
struct Source {
  /// Its PTX. For a device link, only a name.
  std::string Path;
  /// Its __CUDA_ARCH__ and features.
  OffloadArch Arch{0};
  /// The run of ptxas or nvlink that makes a cubin of it.
  Step Assembler;
};

struct Image {
  enum KindID { Cubin, PTX } Kind;
  OffloadArch Arch;
  std::string Path;
  Source From;
  /// The PTX that a GPU executes in the end. Empty for a device link.
  std::string Executed = {};
  /// Whether the chip would have loaded other code, or none, without us.
  bool IsForeign = false;
  /// If it is foreign: the chip that host code must see, or 0 for the real one.
  unsigned Believed = 0;

  bool isRewritten() const {
    return !Executed.empty() && Executed != From.Path;
  }
};

/// NVIDIA promises no cubin across Tegra and desktop chips, but a driver may
/// load one all the same.
enum class Loading { Promised, Possible };

/// The image that the driver chooses for the chip of \p GPU, or null.
const Image *findLoaded(llvm::ArrayRef<Image> Images, OffloadArch GPU,
                        Loading Rule = Loading::Promised);

/// The generic target of each chip, from the oldest on.
llvm::SmallVector<OffloadArch> getChips();
/// The chips after its own that are promised to load a cubin for \p Arch.
llvm::SmallVector<OffloadArch> findLaterChips(OffloadArch Arch);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_IMAGES_H
