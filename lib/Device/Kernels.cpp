//===- Kernels.cpp - What a kernel with a BlockState must do --------------===//

#include "Clusters.h"
#include "Queue.h"

[[clang::loader_uninitialized,
  gnu::aligned(16)]] SharedByte BlockStateMemory[nvptx_ext::BlockStateBytes];

/// At the start of the kernel, where all threads are together.
EMULATION void startKernel() {
  U32 NumThreads = __nvvm_read_ptx_sreg_ntid_x() *
                   __nvvm_read_ptx_sreg_ntid_y() *
                   __nvvm_read_ptx_sreg_ntid_z();
#pragma nounroll
  for (U32 I = getThread(); I < MaxWarps; I += NumThreads) {
    if (kernelHas("queue") && I < NumSlots) {
      access<void>("mbarrier.init.shared.b64", STATE(Slots[I].Tracker), 1U);
      access<void>("st.shared.b32", STATE(Owners[I]), 0U);
    }
    if (kernelHas("cluster barrier"))
      access<void>("st.shared.b32", STATE(ClusterParities[I]), 0U);
  }
  if (getThread() == 0) {
    access<void>("st.shared.b32", STATE(Work), 0U);
    access<void>("st.shared.b32", STATE(Taken), 0U);
    access<void>("st.shared.b64", STATE(ClusterBarrier),
                 makeBarrier(NumThreads));
  }
  cooperate<void>("bar.sync 0");
}

EMULATION void afterBarrier() { helpIfPosted(); }

/// Before a thread ends. A GPU with TMA would finish its stores without it.
EMULATION void endThread() {
  waitForStores(/*MinCommits=*/0);
  // The loads that it has started for others must still reach their trackers.
  if (kernelHas("queue"))
    cooperate<void>("cp.async.wait_all");
  if (kernelHas("cluster barrier"))
    leaveClusterBarrier();
}
