//===- Warps.cpp - elect and redux, by shuffles ---------------------------===//

#include "Lanes.h"

/// The lowest member leads.
EMULATION Pair<U32, bool> elect(U32 Members) {
  U32 Leader = findLowestBit(findPresent(Members));
  return {Leader, Leader == getLane()};
}

/// A whole warp takes five steps. Otherwise each member is read in turn.
EMULATION U32 reduce(U32 Given, U32 Members) {
  U32 Own = has("abs") ? compute<U32>("abs.f32", Given) : Given, All = Own;
  auto Combine = [](U32 A, U32 B) {
    if (has("add"))
      return A + B;
    if (has("and"))
      return A & B;
    if (has("or"))
      return A | B;
    if (has("xor"))
      return A ^ B;
    return has("min") ? compute<U32>("min" MODIFIERS LAST_TYPE, A, B)
                      : compute<U32>("max" MODIFIERS LAST_TYPE, A, B);
  };
  U32 Present = findPresent(Members);
  if (Present == AllLanes) {
#pragma unroll
    for (U32 Distance = 16; Distance > 0; Distance /= 2)
      All = Combine(All, cooperate<U32>("shfl.sync.bfly.b32", All, Distance,
                                        31U, AllLanes));
    return All;
  }
  U32 Left = Present;
  do {
    U32 From = findHighestBit(Left);
    U32 WithOther = Combine(All, readLane(Own, From, Present));
    All = From == getLane() ? All : WithOther;
    Left ^= 1U << From;
  } while (Left != 0);
  return All;
}
