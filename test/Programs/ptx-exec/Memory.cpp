//===- Memory.cpp - The state spaces --------------------------------------===//

#include "Memory.h"
#include <algorithm>
#include <array>
#include <cstring>
#include <sstream>
#include <stdexcept>

using namespace ptx;

static constexpr std::array<std::string_view, 6> SpaceNames = {
    "global", "shared", "const", "local", "param", "generic"};

/// Larger than any shared memory, so that a dynamic array fits in it.
static constexpr uint64_t Gap = 1 << 18;

std::optional<Space> ptx::findSpace(std::string_view Name) {
  if (Name == "shared::cta" || Name == "shared::cluster")
    return Space::Shared;
  const auto *Found = std::find(SpaceNames.begin(), SpaceNames.end() - 1, Name);
  if (Found == SpaceNames.end() - 1)
    return std::nullopt;
  return Space(Found - SpaceNames.begin());
}

void Region::initialize(std::vector<uint8_t> Contents) {
  Bytes = std::move(Contents);
  Bytes.resize(Size);
  IsWritten.assign(Size, true);
}

Region &Memory::allocate(const std::string &Name, Space Where, uint64_t Size,
                         uint64_t Alignment) {
  std::vector<Region> &All = Regions[size_t(Where)];
  if (Device && (Where == Space::Global || Where == Space::Const))
    return All.emplace_back(
        Region{Name, Where, uintptr_t(Device->allocate(Size)), Size});
  // A driver aligns shared memory more than it is asked to.
  if (Device && Where == Space::Shared)
    Alignment = std::max<uint64_t>(Alignment, 1024);
  // Only a global address needs more than 32 bits.
  uint64_t First = Where == Space::Global ? uint64_t(1) << 40 : 0;
  uint64_t End = All.empty() ? First : All.back().Address + All.back().Size;
  uint64_t Address = (End / Gap + 2) * Gap + Alignment;
  return All.emplace_back(Region{Name, Where, Address, Size,
                                 std::vector<uint8_t>(Size),
                                 std::vector<uint8_t>(Size)});
}

void Memory::addDynamicArray(const std::string &Name, uint64_t Alignment) {
  if (DynamicArrays.empty())
    allocate(Name, Space::Shared, 0, Alignment).IsDynamic = true;
  DynamicArrays.push_back(Name);
}

Region *Memory::find(const std::string &Given) {
  const std::string &Name =
      std::count(DynamicArrays.begin(), DynamicArrays.end(), Given) != 0
          ? DynamicArrays.front()
          : Given;
  for (std::vector<Region> &All : Regions)
    for (Region &R : All)
      if (R.Name == Name)
        return &R;
  return nullptr;
}

void Memory::startBlock(unsigned NumThreads, uint64_t DynamicSharedBytes,
                        bool FillsLocal, bool FillsShared) {
  Copies.clear();
  Late = {};
  UnwrittenRead.clear();
  Races.startBlock(NumThreads);
  for (Space Where : {Space::Shared, Space::Local}) {
    for (Region &R : Regions[size_t(Where)]) {
      if (R.IsDynamic)
        R.Size = DynamicSharedBytes;
      // LLVM may load a short vector as a longer one.
      if (FillsLocal && Where == Space::Local)
        R.Size = (R.Size + 63) / 64 * 64;
      constexpr uint8_t Junk = 0xA5;
      R.Bytes.assign(R.Size * (Where == Space::Local ? NumThreads : 1), Junk);
      R.IsWritten.assign(R.Bytes.size(),
                         Where == Space::Local ? FillsLocal : FillsShared);
    }
  }
}

uint8_t *Memory::access(Access Kind, Request What, const void *New) {
  Space &Where = What.Where;
  uint64_t &Address = What.Address;
  const unsigned Size = What.Size, Thread = What.Thread;
  Region *R = nullptr;
  auto Fault = [&](const std::string &Problem) {
    std::ostringstream OS;
    OS << "thread " << Thread
       << (Kind == Access::Read || Kind == Access::Probe ? " reads "
           : Kind == Access::Update                      ? " updates "
                                                         : " writes ")
       << Size << " bytes at ";
    if (R)
      OS << R->Name << std::showpos << int64_t(Address - R->Address);
    else
      OS << "the " << SpaceNames[size_t(Where)] << " address 0x" << std::hex
         << Address;
    return std::runtime_error(OS.str() + ", " + Problem);
  };
  if (Where == Space::Generic) {
    if (Address >= getWindow(Space::Generic))
      throw Fault("out of bounds");
    Where = Space(Address / getWindow(Space(1)));
    Address -= getWindow(Where);
  }
  if (Device && (Where == Space::Global || Where == Space::Const)) {
    if (!Device->find(toPointer(Address), Size))
      throw Fault("out of bounds");
    if (Address % What.Alignment != 0)
      throw Fault("misaligned");
    return toPointer(Address);
  }

  std::vector<Region> &All = Regions[size_t(Where)];
  auto Near = std::partition_point(All.begin(), All.end(), [&](auto &Each) {
    return Each.Address + Each.Size + Gap / 2 < Address;
  });
  if (Near != All.end() && Address + Gap / 2 >= Near->Address)
    R = &*Near;
  if (!R || Address < R->Address || Address + Size > R->Address + R->Size)
    throw Fault("out of bounds");
  if (Address % What.Alignment != 0)
    throw Fault("misaligned");
  if (Kind == Access::Probe)
    return nullptr;
  if (Kind != Access::Read && (Where == Space::Const || Where == Space::Param))
    throw Fault("which is read-only");
  if (Kind == Access::Update && Where == Space::Local)
    throw Fault("but local memory has no atomics");

  uint64_t Offset =
      Address - R->Address + (Where == Space::Local ? Thread * R->Size : 0);
  uint8_t *Bytes = &R->Bytes[Offset], *Flags = &R->IsWritten[Offset];
  bool IsWatched = Where == Space::Shared && ReportsRaces;
  if (std::optional<RaceDetector::Touch> Other =
          IsWatched ? Races.touch(R->Address, Offset, Size,
                                  {uint16_t(Thread), Kind != Access::Read,
                                   What.Order.IsAtomic, Line},
                                  /*KeepsValue=*/New &&
                                      std::memcmp(Bytes, New, Size) == 0)
                    : std::nullopt) {
    UnwrittenRead.clear();
    throw Fault(std::string("in a race with the ") +
                (Other->IsWrite ? "write" : "read") + " of thread " +
                std::to_string(Other->Thread) + " in line " +
                std::to_string(Other->Line));
  }
  if ((Kind == Access::Read || Kind == Access::Update) &&
      std::count(Flags, Flags + Size, false) != 0) {
    if (!IsWatched)
      throw Fault("which nobody has written");
    if (UnwrittenRead.empty())
      UnwrittenRead = "line " + std::to_string(Line) + ": " +
                      Fault("which nobody has written").what();
  }
  std::fill_n(Flags, Size, Kind != Access::Reserve);
  return Bytes;
}

const uint8_t *Memory::read(const Request &What) {
  const uint8_t *Place = access(Access::Read, What);
  if (What.Order.IsAtomic)
    Races.readAtomically(Place, What.Thread, What.Order.Acquires);
  return Place;
}

void Memory::write(const Request &What, const void *Bytes) {
  uint8_t *Place = access(Access::Write, What, Bytes);
  NumChanges += std::memcmp(Place, Bytes, What.Size) != 0;
  std::memcpy(Place, Bytes, What.Size);
  if (What.Order.IsAtomic)
    Races.writeAtomically(Place, What.Thread, What.Order.Releases,
                          /*IsUpdate=*/false);
}

uint64_t Memory::update(const Request &What,
                        const std::function<uint64_t(uint64_t Old)> &Change) {
  uint8_t *Place = access(Access::Update, What);
  uint64_t Old = 0;
  std::memcpy(&Old, Place, What.Size);
  uint64_t New = Change(Old);
  NumChanges += std::memcmp(Place, &New, What.Size) != 0;
  std::memcpy(Place, &New, What.Size);
  Races.readAtomically(Place, What.Thread, What.Order.Acquires);
  Races.writeAtomically(Place, What.Thread, What.Order.Releases,
                        /*IsUpdate=*/true);
  return Old;
}

void Memory::reserve(unsigned Thread, uint64_t To,
                     const std::vector<uint8_t> &Bytes, unsigned Alignment) {
  // The flags keep it from being read early. With its bytes in place, another
  // copy of the same bytes is no race.
  std::copy(
      Bytes.begin(), Bytes.end(),
      access(Access::Reserve,
             {Space::Shared, To, unsigned(Bytes.size()), Alignment, Thread},
             Bytes.data()));
}

void Memory::startCopy(unsigned Thread, uint64_t To,
                       std::vector<uint8_t> Bytes) {
  reserve(Thread, To, Bytes, /*Alignment=*/Bytes.size());
  CopiesOfThread &Own = Copies[Thread];
  ++Own.NumStarted;
  Own.Pending.push_back({Own.NumGroups, To, std::move(Bytes)});
}

void Memory::commitCopies(unsigned Thread) { ++Copies[Thread].NumGroups; }

void Memory::finishCopies(unsigned Thread, uint64_t Left) {
  const CopiesOfThread &Own = Copies[Thread];
  auto MayStay = [&](const Copy &C) { return C.Group + Left >= Own.NumGroups; };
  finishFirstCopies(Thread,
                    Own.NumStarted - std::count_if(Own.Pending.begin(),
                                                   Own.Pending.end(), MayStay));
}

void Memory::finishFirstCopies(unsigned Thread, uint64_t Count) {
  auto &[NumGroups, NumStarted, Pending] = Copies[Thread];
  for (; NumStarted - Pending.size() < Count; Pending.pop_front()) {
    const auto &[Group, To, Bytes] = Pending.front();
    write({Space::Shared, To, unsigned(Bytes.size()), 1, Thread}, Bytes.data());
  }
}
