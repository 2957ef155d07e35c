//===- MemoryBarriers.h - The state of an mbarrier --------------*- C++ -*-===//

#ifndef PTX_EXEC_MEMORYBARRIERS_H
#define PTX_EXEC_MEMORYBARRIERS_H

#include "Memory.h"

namespace ptx {

/// An mbarrier, as one thread addresses it.
struct MemoryBarrier {
  Memory &Variables;
  Space Where;
  uint64_t Address;
  unsigned Thread;

  struct Change {
    /// Those that come, and those that later phases no longer expect.
    int64_t Arrivals = 0, Dropped = 0;
    /// Those that are expected, less those that are complete.
    int64_t Transactions = 0;
    bool Releases = true;
  };

  void initialize(uint32_t Arrivals) const;
  /// Returns the state before.
  uint64_t apply(const Change &Given) const;
  void completeTransactions(int64_t Count) const { apply({0, 0, -Count}); }
  /// Whether the phase with \p Parity has ended.
  bool test(uint64_t Parity, bool Acquires) const;

  static uint64_t getParity(uint64_t State);
  static uint64_t getPendingCount(uint64_t State);
};

} // namespace ptx

#endif // PTX_EXEC_MEMORYBARRIERS_H
