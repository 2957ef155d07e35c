//===- MemoryBarriers.cpp - The state of an mbarrier ----------------------===//

#include "MemoryBarriers.h"
#include "Floats.h"
#include <stdexcept>

using namespace ptx;

namespace {
/// The 8 bytes of an mbarrier are opaque, so any layout will do. This is not
/// that of the emulation, so code that mixes the two fails.
struct Fields {
  int64_t Transactions : 22;
  uint64_t Parity : 1, IsValid : 1, Expected : 20, Pending : 20;
};
} // namespace

static constexpr int64_t MaxCount = (1 << 20) - 1;

void MemoryBarrier::initialize(uint32_t Arrivals) const {
  // This is a plain write, so a barrier must order it.
  Fields Fresh{0, 0, Arrivals != 0, Arrivals, Arrivals};
  Variables.write({Where, Address, 8, 8, Thread}, &Fresh);
}

/// Arrivals release at the barrier's first byte. The end of a phase passes
/// that on to the second byte, where waiters acquire: they must not see the
/// arrivals of the next phase.
uint64_t MemoryBarrier::apply(const Change &Given) const {
  Memory::Request What{Where, Address, 8,
                       8,     Thread,  {true, false, Given.Releases}};
  auto Fault = [&](const char *Problem) {
    return std::runtime_error("thread " + std::to_string(Thread) + Problem);
  };
  bool EndsPhase = false;
  uint64_t Before = Variables.update(What, [&](uint64_t Old) {
    auto B = bitCast<Fields>(Old);
    if (!B.IsValid)
      throw Fault(" uses an mbarrier that is not initialized");
    if (Given.Arrivals > int64_t(B.Pending))
      throw Fault(" arrives at an mbarrier more often than that expects");
    if (std::abs(B.Transactions + Given.Transactions) > MaxCount)
      throw Fault(" gives an mbarrier too many transactions");
    B.Transactions += Given.Transactions;
    B.Pending -= Given.Arrivals;
    B.Expected -= Given.Dropped;
    EndsPhase = B.Pending == 0 && B.Transactions == 0;
    if (EndsPhase) {
      B.Pending = B.Expected;
      B.Parity ^= 1;
    }
    return bitCast<uint64_t>(B);
  });
  if (EndsPhase) {
    const uint8_t *Place = Variables.read(What);
    Variables.Races.passOn(Place, Place + 1);
  }
  return Before;
}

bool MemoryBarrier::test(uint64_t Parity, bool Acquires) const {
  const uint8_t *Place =
      Variables.read({Where, Address, 8, 8, Thread, {/*IsAtomic=*/true}});
  uint64_t State = 0;
  std::memcpy(&State, Place, sizeof State);
  bool HasEnded = getParity(State) != Parity % 2;
  if (HasEnded)
    Variables.Races.readAtomically(Place + 1, Thread, Acquires);
  return HasEnded;
}

uint64_t MemoryBarrier::getParity(uint64_t State) {
  return bitCast<Fields>(State).Parity;
}

uint64_t MemoryBarrier::getPendingCount(uint64_t State) {
  return bitCast<Fields>(State).Pending;
}
