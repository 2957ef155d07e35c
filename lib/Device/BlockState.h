//===- BlockState.h - The shared memory that we add to a kernel -*- C++ -*-===//
//
// Only a kernel with a queue of copies, or with barrier.cluster, gets this.
// Kernels.cpp sets it up, and lib/Import/PTX/BlockSupport.h decides who has it.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_BLOCKSTATE_H
#define NVPTX_EXT_DEVICE_BLOCKSTATE_H

#include "BlockStateSize.h"
#include "Plane.h"

constexpr U32 NumSlots = 16, MaxWarps = 32;

/// One plane of the queue. Queue.cpp tells its life.
struct Slot {
  /// An mbarrier of the GPU's own, at which a load's cp.async arrive.
  U64 Tracker;
  /// Once a load is in flight, Global is the token of the tracker, and Shared
  /// is its size in bytes.
  Plane Copy;
};

struct BlockState {
  Slot Slots[NumSlots];
  /// For each store that is yet to be served: its thread plus one in the upper
  /// half, and in the lower the commits of that thread since. Otherwise 0.
  U32 Owners[NumSlots];
  /// A bit for each slot that is posted, and above those one for each that is
  /// in flight. In one word, they cost a wait only one load.
  U32 Work;
  /// A bit for each slot that is not free.
  U32 Taken;

  U64 ClusterBarrier;
  /// A bit for each thread, which flips as it arrives there.
  U32 ClusterParities[MaxWarps];
};
static_assert(sizeof(BlockState) <= nvptx_ext::BlockStateBytes);

using SharedByte = char [[clang::address_space(3)]];
extern SharedByte BlockStateMemory[nvptx_ext::BlockStateBytes] asm(
    "__nvptx_ext_copies_state");

/// The address of a member of BlockState.
#define STATE(Member)                                                          \
  SharedAddress(U64(BlockStateMemory) + __builtin_offsetof(BlockState, Member))

/// Within the block.
inline U32 getThread() {
  return __nvvm_read_ptx_sreg_tid_x() +
         __nvvm_read_ptx_sreg_ntid_x() *
             (__nvvm_read_ptx_sreg_tid_y() +
              __nvvm_read_ptx_sreg_ntid_y() * __nvvm_read_ptx_sreg_tid_z());
}

inline U32 loadRelaxed(SharedAddress At) {
  return access<U32>("ld.relaxed.cta.shared.b32", At);
}
inline U32 loadAcquire(SharedAddress At) {
  return access<U32>("ld.acquire.cta.shared.b32", At);
}

#endif // NVPTX_EXT_DEVICE_BLOCKSTATE_H
