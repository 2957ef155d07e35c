//===- Barrier.h - Our layout of an mbarrier --------------------*- C++ -*-===//
//
// An mbarrier is 8 opaque bytes. That of sm_80 has no transaction count, so a
// kernel that needs one has all its mbarrier statements replaced.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_BARRIER_H
#define NVPTX_EXT_DEVICE_BARRIER_H

#include "Lanes.h"

/// The lowest bit of each field. The two counts of arrivals have 20 bits. The
/// signed count of transactions has the highest 21, so it may wrap around.
constexpr U64 OnePending = 1, OneExpected = U64(1) << 20,
              OddPhase = U64(1) << 40, OneTransaction = U64(1) << 43;
constexpr U32 MaxArrivals = OneExpected - 1;

inline U64 makeBarrier(U32 Arrivals) {
  return Arrivals * (OnePending + OneExpected);
}
inline bool isInOddPhase(U64 State) { return (State & OddPhase) != 0; }

/// Atomically adds what \p GetChange gives for the old state, and ends the
/// phase if nothing is left of it. Returns the old state.
template <typename Fn> U64 changeBarrier(SharedAddress At, Fn GetChange) {
  auto Change = [&](U64 Old) {
    U64 New = Old + GetChange(Old);
    if ((New & (MaxArrivals | -OneTransaction)) == 0)
      New = (New ^ OddPhase) | (New / OneExpected & MaxArrivals);
    return New;
  };
  return updateBySwaps("atom.release.cta.shared.cas.b64", At,
                       access<U64>("ld.relaxed.cta.shared.b64", At), Change);
}

/// The same for a statement that many lanes may execute at once. Those with the
/// same barrier and the same \p Operand must want the same change. One of them
/// makes it for all, since 32 compare-and-swaps would take 32 rounds.
/// Returns the state before the change, but only if \p ReturnsState.
template <typename Fn>
U64 changeBarrierTogether(SharedAddress At, U32 Operand, Fn GetChange,
                          bool ReturnsState = false) {
  U32 Active = findActiveLanes();
  U32 Peers =
      cooperate<U32>("match.any.sync.b64", U64(Operand) << 32 | At, Active);
  U32 Leader = findHighestBit(Peers);
  U64 Old = 0;
  syncLanes(Active);
  if (getLane() == Leader)
    Old = changeBarrier(
        At, [&](U64 State) { return GetChange(State) * countBits(Peers); });
  syncLanes(Active);
  if (!ReturnsState)
    return 0;
  // Each lane gets the state that it would have found in its turn.
  Old = readLane(Old, Leader, Active);
  return Old + GetChange(Old) * getRank(Peers);
}

inline void completeTransactions(SharedAddress At, U32 Count) {
  changeBarrier(At, [=](U64) { return -OneTransaction * Count; });
}

inline bool hasPhaseEnded(SharedAddress At, bool IsOdd) {
  return isInOddPhase(access<U64>("ld.acquire.cta.shared.b64", At)) != IsOdd;
}

#endif // NVPTX_EXT_DEVICE_BARRIER_H
