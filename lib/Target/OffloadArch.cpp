//===- OffloadArch.cpp - The name of a GPU target -------------------------===//

#include "nvptx-ext/OffloadArch.h"
#include "Target/PTXTarget.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

struct ArchInfo {
  OffloadArch Arch;
  unsigned Family;
  PTXVersion MinPTX;
  unsigned RenamedTo, StandIn;
  bool IsTegra;
};

#define GET_ArchTable_IMPL
#include "NVPTXExtGenTables.inc"

} // namespace

static const ArchInfo *lookup(OffloadArch Arch) {
  const auto *Info =
      find_if(ArchTable, [&](const ArchInfo &I) { return I.Arch == Arch; });
  return Info == std::end(ArchTable) ? nullptr : Info;
}

static unsigned getChipFamily(OffloadArch Arch) {
  const ArchInfo *Info = lookup(Arch);
  return Info ? Info->Family : Arch.getSM() / 10;
}

PTXVersion nvptx_ext::getMinPTXVersion(OffloadArch Arch) {
  const ArchInfo *Info = lookup(Arch);
  return Info ? Info->MinPTX : 0;
}

bool nvptx_ext::isTegra(OffloadArch Arch) {
  const ArchInfo *Info = lookup(Arch);
  return Info && Info->IsTegra;
}

std::optional<OffloadArch> nvptx_ext::findStandIn(OffloadArch Arch) {
  const ArchInfo *Info = lookup(Arch);
  if (!Info || Info->StandIn == 0)
    return std::nullopt;
  // The 'a' target of another chip may have what this one lacks.
  return OffloadArch(
      Info->StandIn,
      std::min(Arch.getKind(), OffloadArch::Kind::FamilySpecific));
}

std::optional<OffloadArch> nvptx_ext::findNewName(const PTXTarget &Target) {
  const ArchInfo *Info = Target.Arch ? lookup(*Target.Arch) : nullptr;
  if (!Info || Info->RenamedTo == 0)
    return std::nullopt;
  OffloadArch Renamed(Info->RenamedTo, Target.Arch->getKind());
  if (Target.PTX < getMinPTXVersion(Renamed))
    return std::nullopt;
  return Renamed;
}

std::optional<OffloadArch> OffloadArch::parse(StringRef Name) {
  for (const ArchInfo &Info : ArchTable)
    if (Name.equals_insensitive(Info.Arch.getName()))
      return Info.Arch;
  return std::nullopt;
}

std::string OffloadArch::getName() const {
  StringRef Suffix = TheKind == Kind::ArchSpecific     ? "a"
                     : TheKind == Kind::FamilySpecific ? "f"
                                                       : "";
  return ("sm_" + Twine(SM) + Suffix).str();
}

bool OffloadArch::includes(OffloadArch Other) const {
  if (Other.TheKind == Kind::ArchSpecific)
    return *this == Other;
  if (Other.TheKind == Kind::FamilySpecific &&
      (TheKind == Kind::Generic ||
       getChipFamily(*this) != getChipFamily(Other)))
    return false;
  return SM >= Other.SM;
}

SmallVector<OffloadArch> nvptx_ext::getOffloadArchs() {
  SmallVector<OffloadArch> All;
  for (const ArchInfo &Info : ArchTable)
    All.push_back(Info.Arch);
  sort(All, [](OffloadArch A, OffloadArch B) {
    return std::pair(A.getSM(), A.getKind()) <
           std::pair(B.getSM(), B.getKind());
  });
  return All;
}
