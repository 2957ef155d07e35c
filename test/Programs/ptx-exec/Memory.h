//===- Memory.h - The state spaces ------------------------------*- C++ -*-===//

#ifndef PTX_EXEC_MEMORY_H
#define PTX_EXEC_MEMORY_H

#include "DeviceMemory.h"
#include "LateWork.h"
#include "RaceDetector.h"
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptx {

enum class Space : uint8_t { Global, Shared, Const, Local, Param, Generic };

/// By its name in PTX, without the dot.
std::optional<Space> findSpace(std::string_view Name);

/// What cvta adds to an address in \p S. As on a GPU, that is 0 for Global.
constexpr uint64_t getWindow(Space S) { return uint64_t(S) << 56; }

/// One variable or buffer. One in local memory has a copy for each thread.
struct Region {
  std::string Name;
  Space Where;
  uint64_t Address, Size;
  std::vector<uint8_t> Bytes = {};
  /// One flag for each of Bytes.
  std::vector<uint8_t> IsWritten = {};
  /// Whether the launch chooses the size.
  bool IsDynamic = false;

  void initialize(std::vector<uint8_t> Contents);
};

class Memory {
public:
  /// If set, global and constant memory are those of a whole program. Real
  /// programs also rely on more than our own code may: see File.
  DeviceMemory *Device = nullptr;
  RaceDetector Races;
  bool ReportsRaces = false;
  /// The first read of shared memory that nobody has written. It is reported
  /// later, since a write that races with it may yet come, and explain it.
  std::string UnwrittenRead;
  /// The line of the instruction that runs.
  unsigned Line = 0;
  /// Goes up whenever a byte changes.
  uint64_t NumChanges = 0;
  LateWork Late;
  /// For a kernel that uses clusters: how often each thread has arrived at
  /// barrier.cluster. The most there is for one that has ended.
  std::vector<uint64_t> ClusterArrivals;
  /// Tries to keep a later block from starting. Gives its index and 1, or
  /// zeros.
  std::function<std::array<uint32_t, 4>()> CancelBlock;

  /// The region is unwritten. It is no more aligned than it asks to be, and has
  /// a gap on each side, so that a wrong assumption is an error.
  Region &allocate(const std::string &Name, Space Where, uint64_t Size,
                   uint64_t Alignment);
  /// All arrays whose size the launch chooses are the same memory.
  void addDynamicArray(const std::string &Name, uint64_t Alignment);
  /// Null if no region has this name.
  Region *find(const std::string &Name);
  const Region *find(const std::string &Name) const {
    return const_cast<Memory *>(this)->find(Name);
  }

  /// Gives a new block its own unwritten shared and local memory.
  void startBlock(unsigned NumThreads, uint64_t DynamicSharedBytes = 0,
                  bool FillsLocal = false, bool FillsShared = false);

  struct Request {
    Space Where;
    uint64_t Address;
    unsigned Size, Alignment, Thread;
    Ordering Order = {};
  };
  /// These throw if a GPU would fault, if the program reads what nobody has
  /// written, or if the access races with another one.
  const uint8_t *read(const Request &What);
  void write(const Request &What, const void *Bytes);
  /// Only throws if a GPU would fault.
  void probe(const Request &What) { access(Access::Probe, What); }
  /// Replaces up to 8 bytes atomically, and returns the old ones.
  uint64_t update(const Request &What,
                  const std::function<uint64_t(uint64_t Old)> &Change);

  /// An asynchronous copy to shared memory arrives as late as it may: when its
  /// thread waits until only \p Left newer groups are pending.
  void startCopy(unsigned Thread, uint64_t To, std::vector<uint8_t> Bytes);
  void commitCopies(unsigned Thread);
  void finishCopies(unsigned Thread, uint64_t Left);
  /// How many the thread has started, and an end for the first \p Count.
  uint64_t countCopies(unsigned Thread) { return Copies[Thread].NumStarted; }
  void finishFirstCopies(unsigned Thread, uint64_t Count);
  /// Announces a write to shared memory. Until it comes, a read is an error.
  void reserve(unsigned Thread, uint64_t To, const std::vector<uint8_t> &Bytes,
               unsigned Alignment = 1);

private:
  /// Reserve is a write that has not happened yet: the bytes become unwritten.
  enum class Access : uint8_t { Read, Write, Update, Reserve, Probe };
  /// \p New holds the bytes that will be written, if those are known.
  uint8_t *access(Access Kind, Request What, const void *New = nullptr);

  struct Copy {
    uint64_t Group, To;
    std::vector<uint8_t> Bytes;
  };
  struct CopiesOfThread {
    uint64_t NumGroups = 0, NumStarted = 0;
    std::deque<Copy> Pending;
  };
  std::map<unsigned, CopiesOfThread> Copies;
  /// The first is the name of their region.
  std::vector<std::string> DynamicArrays;
  /// For each space, in the order of their addresses.
  std::vector<Region> Regions[size_t(Space::Generic)];
};

} // namespace ptx

#endif // PTX_EXEC_MEMORY_H
