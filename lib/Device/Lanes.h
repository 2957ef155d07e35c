//===- Lanes.h - Lanes of a warp that work together -------------*- C++ -*-===//

#ifndef NVPTX_EXT_DEVICE_LANES_H
#define NVPTX_EXT_DEVICE_LANES_H

#include "PTX.h"

constexpr U32 AllLanes = ~0U;

inline U32 getLane() { return __nvvm_read_ptx_sreg_laneid(); }

inline U32 countBits(U32 Bits) { return __builtin_popcount(Bits); }
inline U32 findLowestBit(U32 Bits) {
  return compute<U32>("clz.b32", compute<U32>("brev.b32", Bits));
}
inline U32 findHighestBit(U32 Bits) { return compute<U32>("bfind.u32", Bits); }

/// The lanes that happen to be here with this one. That may be none but itself.
inline U32 findActiveLanes() { return cooperate<U32>("activemask.b32"); }
/// A mask may name lanes that have ended, or that a short warp lacks.
inline U32 findPresent(U32 Members) {
  return cooperate<U32>("vote.sync.ballot.b32", true, Members);
}
/// How many of \p Members come before this lane.
inline U32 getRank(U32 Members) {
  return countBits(Members & __nvvm_read_ptx_sreg_lanemask_lt());
}

/// Waits for \p Members, and orders their accesses to memory.
inline void syncLanes(U32 Members) {
  cooperate<void>("bar.warp.sync", Members);
}
inline U32 readLane(U32 X, U32 Lane, U32 Members = AllLanes) {
  return cooperate<U32>("shfl.sync.idx.b32", X, Lane, 31U, Members);
}
inline U64 readLane(U64 X, U32 Lane, U32 Members) {
  U32 Low = readLane(U32(X), Lane, Members);
  return U64(readLane(U32(X >> 32), Lane, Members)) << 32 | Low;
}
inline bool holdsForAll(bool Condition, U32 Members) {
  return cooperate<bool>("vote.sync.all.pred", Condition, Members);
}
inline bool holdsForAny(bool Condition, U32 Members) {
  return cooperate<bool>("vote.sync.any.pred", Condition, Members);
}

/// For a thread that spins, so that it takes few cycles from the others.
inline void sleepBriefly() { cooperate<void>("nanosleep.u32 32"); }

#endif // NVPTX_EXT_DEVICE_LANES_H
