//===- Clusters.cpp - Clusters of one block -------------------------------===//
//
// barrier.cluster cannot be a bar.sync: its arrival does not block, and a
// thread may pass the block's own barriers before it waits. So it is an
// mbarrier that expects each living thread.
//
//===----------------------------------------------------------------------===//

#include "Clusters.h"
#include "Queue.h"

/// The only rank is 0, so mapa changes nothing.
EMULATION U64 mapAddress(U64 At, U32) { return At; }
EMULATION U32 getBlockRank() { return 0; }

static SharedAddress getOwnParityWord() {
  return STATE(ClusterParities[getThread() / 32]);
}

/// Whether the phase in which this thread arrives next is odd.
static bool arrivesInOddPhase() {
  return loadRelaxed(getOwnParityWord()) >> getThread() % 32 & 1;
}

EMULATION void arriveAtClusterBarrier() {
  access<void>("red.relaxed.cta.shared.xor.b32", getOwnParityWord(),
               1U << getThread() % 32);
  changeBarrierTogether(STATE(ClusterBarrier), 0,
                        [](U64) { return -OnePending; });
}

EMULATION void waitAtClusterBarrier() {
  bool IsOdd = !arrivesInOddPhase();
  while (!testAndHelp(STATE(ClusterBarrier), IsOdd))
    sleepBriefly();
}

void leaveClusterBarrier() {
  bool IsOdd = arrivesInOddPhase();
  changeBarrierTogether(STATE(ClusterBarrier), IsOdd, [=](U64 State) {
    bool IsAwaited = isInOddPhase(State) == IsOdd;
    return -OneExpected - (IsAwaited ? OnePending : 0);
  });
}

/// clusterlaunchcontrol.try_cancel may always fail, and each block then does
/// its own work. Nothing reads the answer, because its queries are respelled.
/// This also serves sm_90, where a cluster may have several blocks.
EMULATION void failToCancel(Address Answer, Address Barrier) {
  bool IsForAll = has("multicast::cluster::all");
  U32 Rank = IsForAll ? compute<U32>("mov.u32 $0, %cluster_nctarank")
                      : compute<U32>("mov.u32 $0, %cluster_ctarank") + 1;
  do {
    --Rank;
    auto Map = [&](Address At) {
      return compute<U32>("mapa.shared::cluster.u32", toShared(At), Rank);
    };
    access<void>("st.shared::cluster.v2.b64", Map(Answer), List<U64, 2>{});
    cooperate<void>("fence.acq_rel.cluster");
    access<void>("mbarrier.complete_tx.relaxed.cluster.shared::cluster.b64",
                 Map(Barrier), 16U);
  } while (IsForAll && Rank != 0);
}
