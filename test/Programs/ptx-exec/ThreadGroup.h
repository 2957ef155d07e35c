//===- ThreadGroup.h - Threads that run in step -----------------*- C++ -*-===//

#ifndef PTX_EXEC_THREADGROUP_H
#define PTX_EXEC_THREADGROUP_H

#include "Function.h"

namespace ptx {

/// Up to NumLanes threads of one block. The memory and the function must
/// outlive it.
class ThreadGroup {
public:
  /// Lanes by the index of the instruction at which they stand.
  using Places = std::map<size_t, Lanes>;

  ThreadGroup(const Function &F, Memory &Variables, unsigned FirstThread = 0);

  /// Puts the first \p Count lanes at the start of the function.
  void start(unsigned Count);
  /// Runs each lane until it ends, waits for others, or has had its turn.
  /// Returns the number of steps, which is 0 if no lane could run.
  uint64_t advance(Approx Approximation);
  /// Lets \p Lane go on from the block's barrier at \p PC.
  void release(size_t PC, unsigned Lane);
  /// Throws if a lane still waits for others.
  void checkThatAllEnded() const;

  /// The lanes that no barrier waits for any more. Only in a real program are
  /// those the ones that have ended.
  Lanes Released = {};
  std::vector<Lanes> Registers;
  /// The lanes that wait at a barrier of the block.
  Places AtBlockBarrier;
  /// The instructions that each lane went through since start, whether or not
  /// their guards held.
  Lanes Counts = {};

private:
  void compute(const Instruction &I, Approx Approximation);
  Lanes leave(size_t PC);
  void branch(size_t PC);
  void arriveInWarp(size_t PC);
  void openWarpBarrier(size_t PC);
  void applyGuard(const Instruction &I, Lanes &Mask) const;
  void makeReady(size_t PC, const Lanes &Mask);
  void addPendingCount();

  const Function &F;
  Memory &Variables;
  unsigned FirstThread, NumThreads = 0;
  /// Masks: the lanes that run, and those that are ready at each instruction.
  Lanes Active = {};
  std::vector<std::optional<Lanes>> Ready;
  Places AtWarpBarrier, HadTheirTurn;
  uint64_t PendingCount = 0, NumBackwardBranches = 0;
};

} // namespace ptx

#endif // PTX_EXEC_THREADGROUP_H
