//===- Queue.h - Copies that a thread leaves to its block -------*- C++ -*-===//
//
// One thread issues a copy, but one lane would be far too slow to move it. So
// it posts its planes in shared memory, and the next warp that passes a wait or
// a barrier serves them. Nobody may use a copy without waiting for it, so in
// the end a waiter serves it, even alone.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_QUEUE_H
#define NVPTX_EXT_DEVICE_QUEUE_H

#include "Barrier.h"
#include "BlockState.h"

constexpr U32 AllSlots = (1 << NumSlots) - 1;
/// Fewer lanes than this serve only the slots that they wait for.
constexpr U32 MinTeam = 8;

/// Serves posted slots, and completes the loads that have arrived. The
/// caller needs the slots \p Needed, and the loads for \p Barrier.
HELPER(void, help, U32 Needed, SharedAddress Barrier);
/// Counts a cp.async.bulk.commit_group in this thread's stores.
HELPER(void, ageStores, void);
/// Returns once this thread's stores that have seen \p MinCommits are served.
HELPER(void, finishStores, U32 MinCommits);

/// False if the queue stays full.
bool post(const Plane &P);
/// The lanes \p Members have started loads of \p Bytes in all. Has the queue
/// complete those at \p Barrier. False if it is full.
bool trackLoads(U32 Members, SharedAddress Barrier, U32 Bytes);

/// The slots that may have an owner.
inline U32 findUnserved() {
  U32 Taken = loadAcquire(STATE(Taken));
  return Taken & ~(loadAcquire(STATE(Work)) >> NumSlots);
}

static inline void helpIfPosted() {
  if (kernelHas("queue") && loadRelaxed(STATE(Work)) & AllSlots)
    help(0, NoBarrier);
}

static inline void waitForStores(U32 MinCommits) {
  if (kernelHas("queue") && findUnserved() != 0)
    finishStores(MinCommits);
}

/// Whether the phase has ended. Even then, the loads of later stages must be
/// started, so that they overlap with the work on this one.
static inline bool testAndHelp(SharedAddress Barrier, bool IsOdd) {
  bool HasEnded = hasPhaseEnded(Barrier, IsOdd);
  if (!kernelHas("queue") ||
      (loadRelaxed(STATE(Work)) & (HasEnded ? AllSlots : ~0U)) == 0)
    return HasEnded;
  help(0, Barrier);
  return HasEnded || hasPhaseEnded(Barrier, IsOdd);
}

#endif // NVPTX_EXT_DEVICE_QUEUE_H
