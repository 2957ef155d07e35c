//===- TensorMaps.cpp - Changing a tensor map in a kernel -----------------===//

#include "Plane.h"

#define FIELD(Member) __builtin_offsetof(TensorMap, Member)

/// Triton builds its maps from zeros, so those become ours. Any other map
/// traps, since its remaining fields would mean nothing.
static void adopt(Address Map) {
  U32 Mark = access<U32>("ld" MODIFIERS ".b32", Map + FIELD(Mark));
  if (Mark == TensorMap::OurMark)
    return;
#pragma nounroll
  for (U32 Offset = 0; Offset < sizeof(TensorMap); Offset += 8)
    trapIf(access<U64>("ld" MODIFIERS ".b64", Map + Offset) != 0);
  access<void>("st" MODIFIERS ".b32", Map + FIELD(Mark),
               U32(TensorMap::OurMark));
}

EMULATION void replaceField(Address Map, U64 Value) {
  adopt(Map);
  if (has("global_address"))
    return access<void>("st" MODIFIERS ".b64", Map + FIELD(Address), Value);
  U32 Offset = has("rank")                ? FIELD(LastAxis)
               : has("elemtype")          ? FIELD(Type)
               : has("interleave_layout") ? FIELD(Interleave)
               : has("swizzle_mode")      ? FIELD(Swizzle)
               : has("swizzle_atomicity") ? FIELD(Atom)
                                          : FIELD(FillsWithNaN);
  access<void>("st" MODIFIERS ".b8", Map + Offset, U32(Value));
}

EMULATION void replaceFieldOfAxis(Address Map, U32 Axis, U64 Value) {
  adopt(Map);
  if (has("global_dim"))
    access<void>("st" MODIFIERS ".b32", Map + FIELD(Axes[Axis].LastInTensor),
                 U32(Value - 1));
  else if (has("box_dim"))
    access<void>("st" MODIFIERS ".b16", Map + FIELD(Axes[Axis].LastInBox),
                 U16(Value - 1));
  else if (has("element_stride"))
    access<void>("st" MODIFIERS ".b16", Map + FIELD(Axes[Axis].Skipped),
                 U16(Value - 1));
  // Stride 0 is that of the second axis. CUTLASS also sets a fifth.
  else if (Axis + 1 < TensorMap::MaxRank)
    access<void>("st" MODIFIERS ".b64", Map + FIELD(Axes[Axis + 1].Stride),
                 Value);
}

/// tensormap.cp_fenceproxy. Each lane copies one word. The second wait lets
/// each lane's fence release the words of all.
EMULATION void publishMap(Address To, SharedAddress From, U32) {
  syncLanes(AllLanes);
  U32 Active = findPresent(AllLanes);
#pragma nounroll
  for (U32 Offset = 4 * getRank(Active); Offset < sizeof(TensorMap);
       Offset += 4 * countBits(Active))
    access<void>("st.global.b32", To + Offset,
                 access<U32>("ld.shared.b32", From + Offset));
  syncLanes(AllLanes);
  cooperate<void>("fence.acq_rel" MODIFIERS);
}
