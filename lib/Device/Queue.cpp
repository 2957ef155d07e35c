//===- Queue.cpp - The life of a slot -------------------------------------===//
//
// A slot goes through these states. Whoever flips its bit in Taken or Work is
// the only one to take it to the next.
//
//   free        its thread takes it, and fills it in
//   posted      a warp claims it
//   served      that warp copies; a store is then done, and its slot is free
//   in flight   a load's cp.async arrive at the slot's tracker by themselves,
//               so the warp may go on, and may even block
//   free        whoever sees the arrival completes the user's mbarrier
//
// A thread may look at a slot that has moved on, so all stores are volatile.
//
//===----------------------------------------------------------------------===//

#include "Queue.h"

#define SLOT(Index, Member) STATE(Slots[Index].Copy.Member)
#define TRACKER(Index) STATE(Slots[Index].Tracker)

/// How often a thread sleeps and looks again, before it does the work alone.
static constexpr U32 Patience = 32;
static constexpr U32 NoSlot = NumSlots, MaxCommits = 0xFFFF;

static U32 getOwnerMark() { return (getThread() + 1) << 16; }

template <typename Fn> static void forEachSlot(U32 Slots, Fn Visit) {
#pragma nounroll
  while (Slots != 0) {
    U32 Index = findHighestBit(Slots);
    Slots ^= 1 << Index;
    Visit(Index);
  }
}

static U32 takeFreeSlot() {
  U32 Taken = loadRelaxed(STATE(Taken));
  while (Taken != AllSlots) {
    U32 Index = findHighestBit(Taken ^ AllSlots);
    Taken = access<U32>("atom.acquire.cta.shared.or.b32", STATE(Taken),
                        1U << Index);
    if (!(Taken >> Index & 1))
      return Index;
  }
  return NoSlot;
}

static void freeSlot(U32 Index) {
  access<void>("red.release.cta.shared.and.b32", STATE(Taken), ~(1U << Index));
}

static void addWork(U32 Bit) {
  access<void>("red.release.cta.shared.or.b32", STATE(Work), Bit);
}

/// Returns the old word. Whoever finds \p Bit in it has the work.
static U32 claimWork(U32 Bit) {
  return access<U32>("atom.acquire.cta.shared.and.b32", STATE(Work), ~Bit);
}

static bool hasArrived(U32 Index) {
  return access<bool>(
      "mbarrier.test_wait.shared.b64", TRACKER(Index),
      access<U64>("ld.volatile.shared.b64", SLOT(Index, Global)));
}

static void completeIfArrived(U32 Index) {
  U32 Bit = 1 << NumSlots << Index;
  if (!hasArrived(Index) || !(claimWork(Bit) & Bit))
    return;
  // Between the test and the claim, the slot may have got another load.
  while (!hasArrived(Index))
    sleepBriefly();
  completeTransactions(loadRelaxed(SLOT(Index, Barrier)),
                       loadRelaxed(SLOT(Index, Shared)));
  freeSlot(Index);
}

bool post(const Plane &P) {
  U32 Index;
  for (U32 Round = 0; (Index = takeFreeSlot()) == NoSlot; ++Round) {
    if (Round == Patience)
      return false;
    sleepBriefly();
    forEachSlot(loadRelaxed(STATE(Work)) >> NumSlots, completeIfArrived);
  }
  auto [W] = __builtin_bit_cast(PlaneWords, P);
  access<void>("st.volatile.shared.b64", SLOT(Index, Global), P.Global);
  access<void>("st.volatile.shared.v4.b32", SLOT(Index, Stride),
               List<U32, 4>{W[2], W[3], W[4], W[5]});
  access<void>("st.volatile.shared.v4.b32", SLOT(Index, How),
               List<U32, 4>{W[6], W[7], W[8], W[9]});
  if (P.How.IsStore)
    access<void>("st.volatile.shared.b32", STATE(Owners[Index]),
                 getOwnerMark());
  addWork(1 << Index);
  return true;
}

/// The tracker expects one arrival, that of the leader. Each member adds one
/// more for its copies.
static void markInFlight(U32 Index, U32 Members, U32 Bytes) {
  access<void>("cp.async.mbarrier.arrive.shared.b64", TRACKER(Index));
  syncLanes(Members);
  if (getLane() != findHighestBit(Members))
    return;
  access<void>("st.volatile.shared.b64", SLOT(Index, Global),
               access<U64>("mbarrier.arrive.shared.b64", TRACKER(Index)));
  access<void>("st.volatile.shared.b32", SLOT(Index, Shared), Bytes);
  addWork(1 << NumSlots << Index);
}

bool trackLoads(U32 Members, SharedAddress Barrier, U32 Bytes) {
  U32 Leader = findHighestBit(Members);
  U32 Index =
      readLane(getLane() == Leader ? takeFreeSlot() : 0, Leader, Members);
  if (Index == NoSlot)
    return false;
  if (getLane() == Leader)
    access<void>("st.volatile.shared.b32", SLOT(Index, Barrier), Barrier);
  syncLanes(Members);
  markInFlight(Index, Members, Bytes);
  return true;
}

static U32 claimPosted(U32 Wanted) {
  U32 Posted = loadRelaxed(STATE(Work)) & Wanted;
  while (Posted != 0) {
    U32 Index = findHighestBit(Posted);
    Posted = claimWork(1 << Index) & Wanted;
    if (Posted >> Index & 1)
      return Index;
  }
  return NoSlot;
}

static void serve(U32 Index, U32 Members) {
  const Plane &P = ((BlockState *)BlockStateMemory)->Slots[Index].Copy;
  movePlane(P, Members);
  if (P.Barrier != NoBarrier)
    return markInFlight(Index, Members, P.countBytes());
  syncLanes(Members);
  if (getLane() == findHighestBit(Members)) {
    access<void>("st.release.cta.shared.b32", STATE(Owners[Index]), 0U);
    freeSlot(Index);
  }
}

static void servePosted(U32 Needed, SharedAddress Barrier, U32 Members) {
  U32 Wanted = AllSlots;
  if (countBits(Members) < MinTeam) {
    U32 Posted = Barrier == NoBarrier ? 0 : loadAcquire(STATE(Work)) & AllSlots;
    forEachSlot(Posted, [&](U32 Index) {
      Needed |= U32(loadRelaxed(SLOT(Index, Barrier)) == Barrier) << Index;
    });
    Wanted = cooperate<U32>("redux.sync.or.b32", Needed, Members);
  }
  while (true) {
    U32 Leader = findHighestBit(Members);
    U32 Index = readLane(getLane() == Leader ? claimPosted(Wanted) : 0, Leader,
                         Members);
    if (Index == NoSlot)
      return;
    syncLanes(Members);
    serve(Index, Members);
  }
}

void help(U32 Needed, SharedAddress Barrier) {
  U32 Members = findActiveLanes();
  if (holdsForAny(loadRelaxed(STATE(Work)) & AllSlots, Members))
    servePosted(Needed, Barrier, Members);
  // A whole warp looks at all slots at once.
  U32 Own = Members == AllLanes ? 1 << getLane() : AllSlots;
  forEachSlot(loadRelaxed(STATE(Work)) >> NumSlots & Own, completeIfArrived);
  syncLanes(Members);
}

void ageStores() {
  U32 Mark = getOwnerMark();
  forEachSlot(findUnserved(), [=](U32 Index) {
    // If the swap fails, the store has been served.
    if (U32 Old = loadRelaxed(STATE(Owners[Index])); Old - Mark < MaxCommits)
      access<void>("atom.relaxed.cta.shared.cas.b32 _, [$0], $1, $2",
                   STATE(Owners[Index]), Old, Old + 1);
  });
}

void finishStores(U32 MinCommits) {
  U32 Members = findActiveLanes(), Mark = getOwnerMark();
  for (U32 Round = 0;; ++Round) {
    U32 Own = 0;
    forEachSlot(findUnserved(), [&](U32 Index) {
      U32 Commits = loadAcquire(STATE(Owners[Index])) - Mark;
      Own |= U32(Commits <= MaxCommits && Commits >= MinCommits) << Index;
    });
    // The other lanes stay, since they make the owner's copy much faster.
    if (!holdsForAny(Own != 0, Members))
      return;
    help(Round < Patience ? 0 : Own, NoBarrier);
    sleepBriefly();
  }
}
