//===- PTXTarget.cpp - Requirements and the wording of their errors -------===//

#include "Target/PTXTarget.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

using Since = Requirement::Since;

namespace {
struct CapabilityInfo {
  CapabilityID ID;
  Requirement Needs;
};
#define GET_CapabilityTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

bool PTXTarget::has(CapabilityID Capability) const {
  return CapabilityTable[Capability].Needs.isMetBy(*this);
}

PTXTarget PTXTarget::asLLVMKnowsIt() const {
  return {CPU,
          ArchOfLLVM ? ArchOfLLVM : Arch,
          PTXOfLLVM == 0 ? PTX : PTXOfLLVM,
          IsPTXExplicit,
          0,
          Words};
}

Error PTXTarget::require(CapabilityID Capability, const Twine &Subject,
                         StringRef LastResort) const {
  // A target that we do not know may have anything.
  if (!Arch || asLLVMKnowsIt().has(Capability))
    return Error::success();
  return makeError(
      "{0} {1}", Subject.str(),
      CapabilityTable[Capability].Needs.explain(asLLVMKnowsIt(), LastResort));
}

/// Of the alternatives that \p Arch includes, the one with the lowest version.
static const Since *findBest(ArrayRef<Since> Alternatives, OffloadArch Arch) {
  const Since *Best = nullptr;
  for (const Since &S : Alternatives)
    if (Arch.includes(S.Arch) && (!Best || S.PTX < Best->PTX))
      Best = &S;
  return Best;
}

bool Requirement::isMetBy(const PTXTarget &Target) const {
  const Since *Best =
      Target.Arch ? findBest(alternatives(), *Target.Arch) : nullptr;
  return Best && Target.PTX >= Best->PTX && !isRemovedFrom(Target);
}

bool Requirement::isRemovedFrom(const PTXTarget &Target) const {
  return Removed.PTX != 0 && Target.Arch && Target.PTX >= Removed.PTX &&
         Target.Arch->includes(Removed.Arch);
}

static std::string describeTarget(const PTXTarget &Target) {
  return Target.Arch->getName() + " with PTX " + formatPTXVersion(Target.PTX);
}

std::string Requirement::explainRemoval(const PTXTarget &Target,
                                        StringRef Successor) const {
  if (Removed.PTX <= getMinPTXVersion(Removed.Arch))
    return formatv("needs a target below {0}, but the target is {1}; use {2}",
                   Removed.Arch.getName(), Target.Arch->getName(), Successor);
  PTXVersion Last = Removed.PTX - 1;
  bool IsOnlyOnNewerChips = !alternatives().front().Arch.includes(Removed.Arch);
  bool CanGoBack = Target.PTXOfLLVM == 0 &&
                   isMetBy({Target.CPU, Target.Arch, Last}) &&
                   getMinPTXVersion(*Target.Arch) <= Last;
  return formatv(
      "was removed after PTX {0}{1}, but the target is {2}; use {3}{4}",
      formatPTXVersion(Last),
      IsOnlyOnNewerChips ? " for " + Removed.Arch.getName() + " and later" : "",
      describeTarget(Target), Successor,
      CanGoBack ? " or " + Target.Words->advisePTX(Last) : "");
}

/// The options that turn \p Target into \p Arch with at least version \p PTX.
static std::string getWayOut(const PTXTarget &Target, OffloadArch Arch,
                             PTXVersion PTX) {
  const Vocabulary &Words = *Target.Words;
  SmallVector<std::string, 2> Options;
  // The option that sets such a target sets its PTX version too.
  if (std::optional<OffloadArch> StandIn = findStandIn(Arch);
      StandIn && Words.NewerTarget)
    return Words.adviseTarget(StandIn->getName()) + Words.And +
           formatv(Words.NewerTarget, Arch.getName()).str();
  if (Target.Arch != Arch)
    Options.push_back(Words.adviseTarget(Arch.getName()));
  PTXVersion Floor = getMinPTXVersion(Arch);
  PTXVersion Needed = std::max(PTX, Floor);
  PTXVersion Given = Target.IsPTXExplicit ? Target.PTX : Floor;
  // Even with -nvptx-ext-ptx, LLVM's own version must be able to name Arch.
  bool NeedsNewerPTX =
      Words.NewerPTX && (Target.PTXOfLLVM != 0 || !isLLVMPTXVersion(Needed));
  if (PTXVersion ForLLVM = NeedsNewerPTX ? Floor : Needed; Given < ForLLVM)
    Options.push_back(Words.advisePTX(ForLLVM));
  if (NeedsNewerPTX && Given < Needed)
    Options.push_back(formatv(Words.NewerPTX, formatPTXVersion(Needed)));
  return join(Options, Words.And);
}

std::string nvptx_ext::explainUnknownTarget(const PTXTarget &Target) {
  std::optional<OffloadArch> Meant = OffloadArch::parse(Target.CPU);
  return formatv("needs a target that LLVM knows, but the target is '{0}'; {1}",
                 Target.CPU,
                 Meant && findStandIn(*Meant)
                     ? "use " + getWayOut(Target, *Meant, 0)
                 : Meant && Meant->getName() != Target.CPU
                     ? "use " + Target.Words->adviseTarget(Meant->getName())
                     : "use one that llc -mcpu=help lists, such as sm_90");
}

/// For brevity, an 'a' or 'f' alternative is named only if it comes first.
std::string Requirement::describe() const {
  SmallVector<std::string, 2> Parts;
  for (const Since &S : alternatives())
    if (Parts.empty() || S.Arch.getKind() == OffloadArch::Kind::Generic)
      Parts.push_back(S.Arch.getName() + " and PTX " + formatPTXVersion(S.PTX));
  return join(Parts, ", or ");
}

std::string Requirement::explain(const PTXTarget &Target,
                                 StringRef LastResort) const {
  if (!Target.Arch)
    return explainUnknownTarget(Target);
  if (isRemovedFrom(Target))
    return explainRemoval(Target, LastResort);
  OffloadArch Arch = *Target.Arch;

  // Advise the smallest change: a higher PTX version, or else a suffix on the
  // same chip, or else another chip.
  Since WayOut = alternatives().front();
  OffloadArch Chip(Arch.getSM(), OffloadArch::Kind::ArchSpecific);
  OffloadArch Family(Arch.getSM(), OffloadArch::Kind::FamilySpecific);
  if (const Since *S = findBest(alternatives(), Arch))
    WayOut = {Arch, S->PTX};
  else if (const Since *S = findBest(alternatives(), Chip))
    return formatv("needs an {0} target, but the target is {1}; use {2}",
                   findBest(alternatives(), Family) ? "'a' or 'f'" : "'a'",
                   Arch.getName(), getWayOut(Target, Chip, S->PTX));

  // A later chip may lack what an earlier 'a' or 'f' target has.
  SmallVector<std::string> Others;
  if (!Arch.includes(WayOut.Arch) && Arch.getSM() > WayOut.Arch.getSM())
    for (const Since &S : drop_begin(alternatives()))
      Others.push_back(S.Arch.getName());
  return formatv(
      "needs {0}{1}, but the target is {2}; use {3}{4}{5}", describe(),
      Others.empty() ? "" : ", or else " + listAlternatives(Others),
      describeTarget(Target), getWayOut(Target, WayOut.Arch, WayOut.PTX),
      LastResort.empty() ? "" : " or ", LastResort);
}
