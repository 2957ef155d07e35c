//===- PTXVersion.cpp - The versions of the PTX ISA -----------------------===//

#include "Compat/LLVMVersion.h"
#include "Target/PTXTarget.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
struct VersionInfo {
  PTXVersion Version;
};
#define GET_PTXVersionTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

static bool exists(PTXVersion Version) {
  return any_of(PTXVersionTable,
                [&](const VersionInfo &V) { return V.Version == Version; });
}

std::string nvptx_ext::formatPTXVersion(PTXVersion Version) {
  return formatv("{0}.{1}", Version / 10, Version % 10);
}

std::optional<PTXVersion> nvptx_ext::parsePTXVersion(StringRef Text) {
  auto [Major, Minor] = Text.split('.');
  PTXVersion Version = 0;
  if (Minor.size() > 1 || !to_integer((Major + Minor).str(), Version, 10))
    return std::nullopt;
  bool IsMajorAlone = Minor.empty() && Major.size() == 1;
  return IsMajorAlone ? 10 * Version : Version;
}

Expected<PTXVersion> nvptx_ext::readPTXVersion(StringRef Text) {
  if (std::optional<PTXVersion> Version = parsePTXVersion(Text))
    return *Version;
  return makeError("'{0}' is no PTX version; write it as in --ptx=8.1", Text);
}

PTXVersion nvptx_ext::getHighestPTXVersion() {
  return ArrayRef(PTXVersionTable).back().Version;
}

bool nvptx_ext::isLLVMPTXVersion(PTXVersion Version) {
  return Version <= HighestLLVMPTXVersion && exists(Version);
}

Error nvptx_ext::checkPTXVersion(PTXVersion Version, OffloadArch Arch) {
  std::string Floor = formatPTXVersion(getMinPTXVersion(Arch));
  if (Version < 10 && exists(10 * Version))
    return makeError("unknown PTX version {0}; write {0}.0 as {0}0", Version);
  // A later version than we know has all that the latest known one has.
  if (!exists(Version) && (Version < getHighestPTXVersion() || Version >= 200))
    return makeError("unknown PTX version {0}; use one from {1} to {2}",
                     formatPTXVersion(Version), Floor,
                     formatPTXVersion(getHighestPTXVersion()));
  if (Version < getMinPTXVersion(Arch))
    return makeError(
        "{0} needs PTX {1}, but the version is {2}; use {1} or later",
        Arch.getName(), Floor, formatPTXVersion(Version));
  return Error::success();
}

PTXTarget PTXTarget::get(OffloadArch Arch, PTXVersion PTX,
                         const Vocabulary *Words) {
  PTXVersion Default = Arch == OffloadArch(30) ? DefaultPTXVersionOfSM30
                                               : getMinPTXVersion(Arch);
  return {"", Arch, PTX == 0 ? Default : PTX, PTX != 0, 0, Words};
}
