//===- Plan.cpp - Which cubins a fatbin gains -----------------------------===//

#include "Wrap/Plan.h"
#include "Target/Wording.h"
#include "Wrap/Cubins.h"

using namespace llvm;
using namespace nvptx_ext;

static bool haveSameSource(const Image *A, const Image *B) {
  return A && B && A->From.Path == B->From.Path;
}

std::optional<OffloadArch> FatbinPlan::findNamed(OffloadArch Chip) const {
  for (OffloadArch GPU : Options.GPUs)
    if (GPU.getSM() == Chip.getSM())
      return GPU;
  return std::nullopt;
}

const Image *FatbinPlan::findFinal(OffloadArch Chip) const {
  const Image *Promised = findLoaded(Final, Chip);
  return Promised ? Promised : findLoaded(Final, Chip, Loading::Possible);
}

unsigned FatbinPlan::getBelieved(OffloadArch Chip) const {
  const Image *Loaded = findFinal(Chip);
  unsigned SM =
      Options.As && findNamed(Chip) && findLoaded(Original, *Options.As)
          ? Options.As->getSM()
      : Loaded ? Loaded->Believed
               : 0;
  return SM == Chip.getSM() ? 0 : SM;
}

/// nvcc also embeds generic PTX beside an 'a' or 'f' image. It lacks the code
/// that needs the suffix.
const Image &FatbinPlan::findOldest() const {
  auto GetRank = [](const Image &Code) {
    return std::pair(-int(Code.Arch.getSM()), Code.From.Arch.getKind());
  };
  return *max_element(Original, [&](const Image &A, const Image &B) {
    return GetRank(A) < GetRank(B);
  });
}

const Image *FatbinPlan::findNarrowerTwin(const Image &Generic) const {
  const Image *Twin = findLoaded(Original, Generic.Arch);
  return Twin && Twin->From.Arch.getKind() > Generic.From.Arch.getKind()
             ? Twin
             : nullptr;
}

/// Host code takes the newest architecture of the file that is not above the
/// GPU that it sees. That must be the one of \p From.
unsigned FatbinPlan::chooseBelieved(const Image &From, OffloadArch GPU) const {
  if (Options.As)
    return Options.As->getSM();
  OffloadArch Compiled = From.From.Arch;
  bool IsRightForRealGPU = OffloadArch(GPU.getSM()).includes(Compiled) &&
                           none_of(Original, [&](const Image &Other) {
                             unsigned SM = Other.From.Arch.getSM();
                             return SM > Compiled.getSM() && SM <= GPU.getSM();
                           });
  return IsRightForRealGPU ? 0 : From.Arch.getSM();
}

/// A later chip loads this cubin too, unless that chip will get its own.
SmallVector<OffloadArch> FatbinPlan::findUsersOf(OffloadArch Cubin) const {
  SmallVector<OffloadArch> Chips = {Cubin};
  for (OffloadArch Chip : findLaterChips(Cubin))
    if (!findNamed(Chip) && !findLoaded(Original, Chip))
      Chips.push_back(Chip);
  return Chips;
}

Error FatbinPlan::add(const Image &From, OffloadArch Arch) {
  bool IsForeign =
      !haveSameSource(&From, findLoaded(Original, Arch)) &&
      !haveSameSource(&From, findLoaded(Original, Arch, Loading::Possible));
  CubinRequest Request;
  if (IsForeign)
    Request.Strangers = findUsersOf(Arch);
  Expected<Image> Made = makeCubin(Options, From, Arch, Request);
  if (!Made)
    return Made.takeError();
  Made->IsForeign = IsForeign;
  if (IsForeign)
    Made->Believed = chooseBelieved(From, Arch);
  erase_if(Final, [&](const Image &Each) {
    return Each.Kind == Image::Cubin && Each.Arch.getSM() == Arch.getSM();
  });
  Final.push_back(std::move(*Made));
  return Error::success();
}

Error FatbinPlan::serveNamed(OffloadArch GPU) {
  const Image *From = findLoaded(Original, Options.As.value_or(GPU));
  if (!From && Options.As) {
    if (!IsLink)
      printNote(formatv("this file has no code that {0} would load, so it "
                        "gains none for {1}",
                        Options.As->getName(), GPU.getName()));
    return protect(GPU);
  }
  if (!From)
    From = findLoaded(Original, GPU, Loading::Possible);
  if (!From)
    From = &findOldest();
  if (const Image *Twin = Options.As ? nullptr : findNarrowerTwin(*From))
    printNote(
        formatv("{0} runs the code for {1}, which lacks what only {2} has; "
                "to retarget that, pass --as={2}",
                GPU.getName(), From->Arch.getName(), Twin->Arch.getName()));
  // The driver may be too old for PTX, so only a cubin will do.
  const Image *Now = findLoaded(Final, GPU);
  bool IsServed = haveSameSource(Now, From) && Now->Kind == Image::Cubin &&
                  (Now->Arch.getSM() == GPU.getSM() ||
                   (!Now->IsForeign && !Now->isRewritten()));
  if (!IsServed)
    return add(*From, GPU);
  if (!IsLink && !Now->isRewritten())
    printNote(formatv("the code for {0} already runs on {1}, so nothing is "
                      "added for it",
                      Now->Arch.getName(), GPU.getName()));
  return Error::success();
}

static Expected<bool> isKnownToPtxas(OffloadArch Chip) {
  Expected<SubprocessResult> Help = runQuietly({"ptxas", "--help"});
  if (!Help)
    return Help.takeError();
  return StringRef(Help->Messages).contains("'" + Chip.getName() + "'");
}

Error FatbinPlan::protect(OffloadArch Chip) {
  for (Loading Rule : {Loading::Promised, Loading::Possible}) {
    const Image *Before = findLoaded(Original, Chip, Rule),
                *Now = findLoaded(Final, Chip, Rule);
    // If mending has made a cubin specific to one chip, this chip may be left
    // with only PTX that it cannot run.
    if (!Before || (haveSameSource(Before, Now) && !Now->IsForeign &&
                    (Now->Kind == Image::Cubin || Before->Kind == Image::PTX)))
      continue;
    Expected<bool> IsKnown = isKnownToPtxas(Chip);
    if (!IsKnown)
      return IsKnown.takeError();
    return *IsKnown ? add(*Before, Chip) : Error::success();
  }
  return Error::success();
}

/// A cubin is loaded only by its own chip and later ones, so one pass will do.
Error FatbinPlan::addCubins() {
  for (OffloadArch Chip : getChips()) {
    std::optional<OffloadArch> Named = findNamed(Chip);
    if (Error E = Named ? serveNamed(*Named) : protect(Chip))
      return E;
  }
  return Error::success();
}
