//===- Copies.cpp - The statements of bulk copies and tensor copies -------===//
//
// If only a few lanes issue a copy, they post it to the queue. If many do, or
// if there is no queue or no room in it, they copy at once, and help each
// other.
//
//===----------------------------------------------------------------------===//

#include "Queue.h"
#include "Request.h"

/// A statement passes its request in parts, since it has no memory of its own.
#define REQUEST_PARAMETERS                                                     \
  Address Global, U32 Kind, SharedAddress Shared, SharedAddress Barrier,       \
      U32 C0, U32 C1, U32 C2, U32 C3, U32 C4
#define GIVEN_REQUEST                                                          \
  (Request{Global, toKind(Kind), Shared, Barrier, {C0, C1, C2, C3, C4}})
static CopyKind toKind(U32 Bits) { return __builtin_bit_cast(CopyKind, Bits); }

/// In a kernel without a queue, and in one with a queue.
HELPER(void, issueAlone, REQUEST_PARAMETERS);
HELPER(void, issueWithQueue, REQUEST_PARAMETERS);

static bool allMoveSameData(const Request &R, U32 Members) {
  auto Agree = [=](U64 X) {
    return cooperate<U32>("match.any.sync.b64", X, Members);
  };
  auto Join = [](U32 A, U32 B) { return U64(A) << 32 | B; };
  const U32 *C = R.Coordinates;
  // A reduction counts once for each lane.
  return (Agree(R.Global) &
          Agree(Join(__builtin_bit_cast(U32, R.Kind), R.Shared)) &
          Agree(Join(C[0], C[1])) & Agree(Join(C[2], C[3])) & Agree(C[4])) ==
             Members &&
         R.Kind.Operator == Overwrite;
}

/// Each four lanes move their planes in turn, which is enough to fill the
/// sectors of memory.
static void moveInTurns(const Plane &Own, U32 Members) {
#pragma nounroll
  for (U32 Turn = 0; Turn < 4; ++Turn) {
    U32 First = getLane() / 4 * 4, From = First + Turn;
    bool IsMember = Members >> From & 1;
    auto Shuffled = __builtin_bit_cast(PlaneWords, Own);
#pragma unroll
    for (U32 &Word : Shuffled.Words)
      Word = readLane(Word, IsMember ? From : getLane(), Members);
    if (IsMember)
      movePlane(__builtin_bit_cast(Plane, Shuffled), Members & 0xFU << First);
  }
}

/// Each of \p Members has a request. If that is the same for all, as in
/// CUTLASS's stores, they copy it once. Returns the bytes of \p Own.
static U32 copyTogether(const Request &Own, U32 Members) {
  syncLanes(Members);
  bool AreSame = allMoveSameData(Own, Members);
  U32 Bytes = 0, NumPlanes = 1;
#pragma nounroll
  for (U32 Index = 0; holdsForAny(Index < NumPlanes, Members); ++Index) {
    Plane P;
    NumPlanes = findPlane(Own, Index, P);
    if (Index >= NumPlanes)
      P.NumRows = 0;
    Bytes += P.countBytes();
    if (AreSame)
      movePlane(P, Members);
    else
      moveInTurns(P, Members);
  }
  return Bytes;
}

/// Returns the bytes that found no room, and that this lane has moved alone.
static U32 postPlanes(const Request &R) {
  U32 Bytes = 0, NumPlanes = 1;
#pragma nounroll
  for (U32 Index = 0; Index < NumPlanes; ++Index) {
    Plane P;
    NumPlanes = findPlane(R, Index, P);
    if (post(P))
      continue;
    Bytes += P.countBytes();
    movePlane(P, 1 << getLane());
  }
  return Bytes;
}

static void completeNow(SharedAddress Barrier, U32 Bytes, U32 Members) {
  if (holdsForAny(Barrier != NoBarrier, Members))
    cooperate<void>("cp.async.wait_all");
  syncLanes(Members);
  if (Barrier != NoBarrier)
    changeBarrierTogether(Barrier, Bytes,
                          [=](U64) { return -OneTransaction * Bytes; });
}

void issueAlone(REQUEST_PARAMETERS) {
  U32 Members = findActiveLanes();
  completeNow(Barrier, copyTogether(GIVEN_REQUEST, Members), Members);
}

void issueWithQueue(REQUEST_PARAMETERS) {
  const Request R = GIVEN_REQUEST;
  U32 Members = findActiveLanes(), Bytes;
  if (countBits(Members) >= MinTeam) {
    Bytes = copyTogether(R, Members);
  } else {
    Bytes = postPlanes(R);
    if (Bytes == 0)
      return;
    Members = 1 << getLane();
  }
  // Reading it again saves a register during the copy.
  Barrier = R.Barrier;
  U32 OfLeader = readLane(Barrier, findHighestBit(Members), Members);
  if (!holdsForAll(Barrier == OfLeader && Barrier != NoBarrier, Members) ||
      !trackLoads(Members, Barrier,
                  cooperate<U32>("redux.sync.add.u32", Bytes, Members)))
    completeNow(Barrier, Bytes, Members);
  syncLanes(Members);
}

static Reduction getOperator() {
  return has("add")   ? Add
         : has("min") ? Min
         : has("max") ? Max
         : has("inc") ? Inc
         : has("dec") ? Dec
         : has("and") ? And
         : has("or")  ? Or
         : has("xor") ? Xor
                      : Overwrite;
}

/// Without a map, the sum of floats flushes subnormals.
static TensorMap::TypeID getReducedType() {
  return has("u32") || has("b32")   ? TensorMap::U32
         : has("u64") || has("b64") ? TensorMap::U64
         : has("s32")               ? TensorMap::S32
         : has("s64")               ? TensorMap::S64
         : has("f16")               ? TensorMap::F16
         : has("bf16")              ? TensorMap::BF16
         : has("f32")               ? TensorMap::F32FTZ
         : has("f64")               ? TensorMap::F64
                                    : TensorMap::U8;
}

static U32 getTensorRank() {
  return has("1d") + 2 * has("2d") + 3 * has("3d") + 4 * has("4d") +
         5 * has("5d");
}

using Coordinates = List<U32, TensorMap::MaxRank>;

static void issue(Address Global, Coordinates C, SharedAddress Shared,
                  SharedAddress Barrier, U16 SkippedBytes = 0) {
  CopyKind Is = {has("bulk_group"),
                 getOperator(),
                 getReducedType(),
                 getTensorRank(),
                 has("tile::gather4") || has("tile::scatter4"),
                 SkippedBytes};
  U32 Kind = __builtin_bit_cast(U32, Is);
  if (kernelHas("queue"))
    issueWithQueue(Global, Kind, Shared, Barrier, C[0], C[1], C[2], C[3], C[4]);
  else
    issueAlone(Global, Kind, Shared, Barrier, C[0], C[1], C[2], C[3], C[4]);
}

/// The only block of a cluster has the rank 0.
static void checkMulticast(U16 Blocks) {
  trapIf(has("multicast::cluster") && Blocks != 1);
}

// The unnamed source of the next four is a cache policy, which is only a hint.

EMULATION void loadBulk(SharedAddress To, Address From, U32 Size,
                        SharedAddress Barrier, U16 Blocks, U64) {
  checkMulticast(Blocks);
  issue(From, Coordinates{Size, 0, 0, 0, 0}, To, Barrier);
}

EMULATION void loadTensor(SharedAddress To, Address Map, Coordinates Start,
                          SharedAddress Barrier, U16 Blocks, U64) {
  checkMulticast(Blocks);
  issue(Map, Start, To, Barrier);
}

EMULATION void storeTensor(Address Map, Coordinates Start, SharedAddress From,
                           U64) {
  issue(Map, Start, From, NoBarrier);
}

EMULATION void storeBulk(Address To, SharedAddress From, U32 Size, U64,
                         U16 CopiedBytes) {
  issue(To, Coordinates{Size, 0, 0, 0, 0}, From, NoBarrier,
        has("cp_mask") ? ~CopiedBytes : 0);
}

template <typename T>
static void reduceInShared(SharedAddress To, SharedAddress From, U32 Size) {
#pragma nounroll
  for (U32 Done = 0; Done < Size; Done += sizeof(T))
    access<void>("red.shared" MODIFIERS, To + Done,
                 access<T>(sizeof(T) == 4 ? "ld.shared.b32" : "ld.shared.b64",
                           From + Done));
}

/// This is meant for another block's memory, so it is rare in a cluster of one.
EMULATION void copyWithinShared(SharedAddress To, SharedAddress From, U32 Size,
                                SharedAddress Barrier) {
  if (!has("reduce"))
#pragma nounroll
    for (U32 Done = 0; Done < Size; Done += 16)
      access<void>("st.shared.v4.b32", To + Done,
                   access<List<U32, 4>>("ld.shared.v4.b32", From + Done));
  else if (has("u64") || has("b64"))
    reduceInShared<U64>(To, From, Size);
  else
    reduceInShared<U32>(To, From, Size);
  completeTransactions(Barrier, Size);
}

// Without a queue, each copy is done when its statement ends.

EMULATION void commitBulkGroup() {
  if (kernelHas("queue") && findUnserved() != 0)
    ageStores();
}

EMULATION void waitForBulkGroups(U32 NumLeft) {
  // Waiting for more groups than asked is always right.
  waitForStores(getMin(NumLeft, 255U) + 1);
}
