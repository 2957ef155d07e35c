//===- CopyPlan.h - What a kernel of kernels.cu is to copy ------*- C++ -*-===//

#ifndef COPY_CHECK_COPYPLAN_H
#define COPY_CHECK_COPYPLAN_H

namespace ptx {

/// The numbers are those of tensormap.replace.
struct MapFields {
  unsigned Rank, Type, Swizzle, Atomicity, Fill;
  unsigned Sizes[5], Strides[5], Box[5], Steps[5];
};

/// The copies go in rounds, and each round uses the next stage of a pipeline.
struct CopyPlan {
  static constexpr unsigned MaxCopies = 128, MaxStages = 4,
                            SharedBytes = 32 << 10, MapBytes = 128;
  /// Who issues the copies of a round.
  enum StyleID : unsigned {
    /// One thread. All wait, and then meet at a barrier.
    OneThread,
    /// One lane of a warp that does nothing else, as in CUTLASS's loads.
    Producer,
    /// One thread, which is also the only one to wait.
    Loner,
    /// A thread for each copy.
    ManyThreads,
    /// Each lane of a warp issues each copy, as in CUTLASS's stores.
    WholeWarp,
    NumStyles
  } Style;

  MapFields Map;
  /// Of the opcodes of its kernel.
  unsigned Variant;
  unsigned ByteMask;
  unsigned NumRounds, NumStages, CopiesOfRound;
  /// What one copy counts, and what it may take of shared memory.
  unsigned CopyBytes, CopySpacing;
  unsigned FirstOffset, TensorBytes;
  /// Whether the last stores are left to the end of the kernel.
  unsigned SkipsLastWait;
  /// Without a map, the first is an offset in bytes.
  int Starts[MaxCopies][5];
};

} // namespace ptx

#endif // COPY_CHECK_COPYPLAN_H
