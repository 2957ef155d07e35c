//===- PTXTarget.h - What is compiled for, and what it must be --*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_PTXTARGET_H
#define NVPTX_EXT_TARGET_PTXTARGET_H

#include "Target/Vocabulary.h"
#include "nvptx-ext/OffloadArch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <array>

namespace nvptx_ext {

#define GET_CapabilityID_DECL
#include "NVPTXExtGenTables.inc"

/// A PTX ISA version as LLVM numbers it: 78 is PTX 7.8.
using PTXVersion = unsigned;
std::string formatPTXVersion(PTXVersion Version);
/// From "7.8" or "78". A single digit is a major version: "9" is 9.0.
std::optional<PTXVersion> parsePTXVersion(llvm::StringRef Text);
/// The same for the value of an option, with an error that says how to write
/// it.
llvm::Expected<PTXVersion> readPTXVersion(llvm::StringRef Text);
/// The highest version that the records know.
PTXVersion getHighestPTXVersion();
/// Whether the host's LLVM has +ptxNN for \p Version.
bool isLLVMPTXVersion(PTXVersion Version);
/// Checks that \p Version exists and can name \p Arch.
llvm::Error checkPTXVersion(PTXVersion Version, OffloadArch Arch);

/// All targets, from the oldest chip on.
llvm::SmallVector<OffloadArch> getOffloadArchs();

/// The lowest version that can name \p Arch.
PTXVersion getMinPTXVersion(OffloadArch Arch);

/// Whether the chip is part of a system on a chip, such as a Jetson.
bool isTegra(OffloadArch Arch);

/// If no LLVM knows \p Arch, the target that LLVM compiles for in its place.
std::optional<OffloadArch> findStandIn(OffloadArch Arch);

/// What a module is compiled for.
struct PTXTarget {
  /// The target's name as the user gave it.
  llvm::StringRef CPU;
  /// Empty if LLVM does not know that name.
  std::optional<OffloadArch> Arch;
  PTXVersion PTX = 0;
  /// Whether the user chose PTX. Otherwise it is the default for Arch, and
  /// would follow a change of -mcpu.
  bool IsPTXExplicit = false;
  /// If -nvptx-ext-ptx has set PTX: the version that LLVM itself compiles for,
  /// which is not higher. Otherwise 0.
  PTXVersion PTXOfLLVM = 0;
  /// How this user would ask for another target.
  const Vocabulary *Words = &HostVocabulary;
  /// If -nvptx-ext-arch has set Arch: the target that LLVM itself compiles for.
  std::optional<OffloadArch> ArchOfLLVM = std::nullopt;

  /// With \p PTX 0, the version that LLVM picks for \p Arch.
  static PTXTarget get(OffloadArch Arch, PTXVersion PTX,
                       const Vocabulary *Words = &HostVocabulary);

  bool has(CapabilityID Capability) const;
  /// An error that starts with \p Subject, unless LLVM's backend can use \p
  /// Capability.
  llvm::Error require(CapabilityID Capability, const llvm::Twine &Subject,
                      llvm::StringRef LastResort = "") const;
  /// With the target and the PTX version that LLVM itself compiles for.
  PTXTarget asLLVMKnowsIt() const;
};

/// The new name of the chip of \p Target, if its PTX version has renamed it.
std::optional<OffloadArch> findNewName(const PTXTarget &Target);

/// "needs a target that LLVM knows, but ...", for a \p Target without an Arch.
std::string explainUnknownTarget(const PTXTarget &Target);

/// The targets that have an instruction.
class Requirement {
public:
  /// Every target that includes Arch, from version PTX on.
  struct Since {
    OffloadArch Arch{0};
    PTXVersion PTX = 0;
  };

  constexpr Requirement(std::initializer_list<Since> List) {
    for (const Since &S : List)
      Alternatives[Size++] = S;
  }

  /// This requirement, less the targets that \p From stands for.
  constexpr Requirement removedFrom(Since From) const {
    Requirement Limited = *this;
    Limited.Removed = From;
    return Limited;
  }

  /// Empty if no target has the instruction.
  llvm::ArrayRef<Since> alternatives() const {
    return {Alternatives.data(), Size};
  }

  /// The number of the oldest target. There must be one.
  unsigned getFirstSM() const { return Alternatives[0].Arch.getSM(); }

  bool isMetBy(const PTXTarget &Target) const;
  bool isRemovedFrom(const PTXTarget &Target) const;

  /// "sm_89 and PTX 8.1, or sm_90 and PTX 7.8"
  std::string describe() const;

  /// "needs ..., but the target is ...; use ...", for a target that fails.
  /// \p LastResort is further advice, such as "-nvptx-ext-emulate". It is left
  /// out if the target only lacks its 'a' or 'f' suffix.
  std::string explain(const PTXTarget &Target,
                      llvm::StringRef LastResort) const;

private:
  std::string explainRemoval(const PTXTarget &Target,
                             llvm::StringRef Successor) const;

  std::array<Since, 6> Alternatives;
  size_t Size = 0;
  Since Removed;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_PTXTARGET_H
