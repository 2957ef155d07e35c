//===- Barriers.cpp - The statements of mbarrier --------------------------===//

#include "Queue.h"

EMULATION void initBarrier(Address At, U32 Arrivals) {
  access<void>("st.shared.b64", toShared(At), makeBarrier(Arrivals));
}

EMULATION void invalidateBarrier(Address) {}

/// mbarrier.expect_tx and mbarrier.complete_tx.
EMULATION void countTransactions(Address At, U32 Count) {
  changeBarrierTogether(toShared(At), Count, [=](U64) {
    return (has("expect_tx") ? OneTransaction : -OneTransaction) * Count;
  });
}

/// \p Operand counts arrivals, or with .expect_tx the transactions of one.
EMULATION U64 arrive(bool ReturnsState, Address At, U32 Operand) {
  U64 One = OnePending + (has("arrive_drop") ? OneExpected : 0);
  U64 Change =
      has("expect_tx") ? OneTransaction * Operand - One : -One * Operand;
  return changeBarrierTogether(
      toShared(At), Operand, [=](U64) { return Change; }, ReturnsState);
}
EMULATION U64 arriveOnce(bool ReturnsState, Address At) {
  return arrive(ReturnsState, At, 1);
}

EMULATION U32 getPendingCount(U64 State) { return State & MaxArrivals; }

/// cp.async.mbarrier.arrive. The hardware cannot arrive at our layout, so the
/// thread waits for its copies. Without .noinc, it then only releases them.
EMULATION void arriveAfterCopies(Address At) {
  cooperate<void>("cp.async.wait_all");
  changeBarrierTogether(toShared(At), 0,
                        [](U64) { return has("noinc") ? -OnePending : 0; });
}

EMULATION bool testParity(Address At, U32 Parity) {
  bool HasEnded = testAndHelp(toShared(At), Parity & 1);
  if (!HasEnded && has("try_wait"))
    sleepBriefly();
  return HasEnded;
}
EMULATION bool testState(Address At, U64 State) {
  return testParity(At, isInOddPhase(State));
}
