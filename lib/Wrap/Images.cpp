//===- Images.cpp - The code in a fatbin, and who loads it ----------------===//

#include "Wrap/Images.h"
#include "Target/PTXTarget.h"

using namespace llvm;
using namespace nvptx_ext;

/// Machine code runs on later chips of its major number, and PTX on all.
static bool runsOn(const Image &Code, OffloadArch GPU, Loading Rule) {
  OffloadArch Chip(GPU.getSM(), OffloadArch::Kind::ArchSpecific);
  if (!Chip.includes(Code.Arch))
    return false;
  if (Code.Kind == Image::PTX || Code.Arch.getSM() == GPU.getSM())
    return true;
  return Code.Arch.getSM() / 10 == GPU.getSM() / 10 &&
         (Rule == Loading::Possible || (!isTegra(GPU) && !isTegra(Code.Arch)));
}

const Image *nvptx_ext::findLoaded(ArrayRef<Image> Images, OffloadArch GPU,
                                   Loading Rule) {
  // A cubin that fits always wins over PTX.
  auto GetRank = [](const Image &Code) {
    return std::tuple(Code.Kind == Image::Cubin, Code.Arch.getSM(),
                      Code.Arch.getKind());
  };
  const Image *Best = nullptr;
  for (const Image &Each : Images)
    if (runsOn(Each, GPU, Rule) && (!Best || GetRank(Each) > GetRank(*Best)))
      Best = &Each;
  return Best;
}

SmallVector<OffloadArch> nvptx_ext::getChips() {
  SmallVector<OffloadArch> Chips = getOffloadArchs();
  erase_if(Chips, [](OffloadArch Arch) {
    return Arch.getKind() != OffloadArch::Kind::Generic;
  });
  return Chips;
}

SmallVector<OffloadArch> nvptx_ext::findLaterChips(OffloadArch Arch) {
  SmallVector<OffloadArch> Chips = getChips();
  erase_if(Chips, [&](OffloadArch Chip) {
    return Chip.getSM() == Arch.getSM() ||
           !runsOn({Image::Cubin, Arch, "", {}}, Chip, Loading::Promised);
  });
  return Chips;
}
