//===- Plan.h - Which cubins a fatbin gains ---------------------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_PLAN_H
#define NVPTX_EXT_WRAP_PLAN_H

#include "Wrap/Images.h"
#include "Wrap/Wrap.h"

namespace nvptx_ext {

/// One fatbin, as nvcc has asked for it and as we pack it.
struct FatbinPlan {
  const WrapOptions &Options;
  std::vector<Image> Original, Final;
  bool IsLink;

  /// Gives each GPU of --arch its cubin, and each other chip that would now get
  /// worse code one of its own.
  llvm::Error addCubins();

  /// The image of Final that \p Chip runs, or null.
  const Image *findFinal(OffloadArch Chip) const;
  /// The chip that host code must see on \p Chip, or 0 for the real one.
  unsigned getBelieved(OffloadArch Chip) const;
  /// Its entry in --arch, if it has one.
  std::optional<OffloadArch> findNamed(OffloadArch Chip) const;

private:
  llvm::Error serveNamed(OffloadArch GPU);
  llvm::Error protect(OffloadArch Chip);
  llvm::Error add(const Image &From, OffloadArch Arch);
  const Image &findOldest() const;
  const Image *findNarrowerTwin(const Image &Generic) const;
  llvm::SmallVector<OffloadArch> findUsersOf(OffloadArch Cubin) const;
  unsigned chooseBelieved(const Image &From, OffloadArch GPU) const;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_PLAN_H
