//===- Block.h - The warps of one block, in a random order ------*- C++ -*-===//

#ifndef PTX_EXEC_BLOCK_H
#define PTX_EXEC_BLOCK_H

#include "Launch.h"
#include "ThreadGroup.h"

namespace ptx {

/// The function, the memory and the launch must outlive it.
class Block {
public:
  Block(const Function &F, Memory &Variables, const Launch &Shape,
        uint64_t Index);

  /// Runs one warp for a while. False once all threads have ended.
  bool advance();
  /// Appends the number of instructions that each warp has executed.
  void reportCounts(std::vector<uint64_t> &Counts) const;

private:
  struct Barrier {
    /// 0 stands for all threads.
    uint64_t ExpectedThreads = 0;
    uint64_t NumArrivedWarps = 0, NumTrue = 0;
    /// The warps and their threads, less those that only arrived.
    std::vector<ThreadGroup *> Waiting;
    std::vector<unsigned> WaitingThreads;
    RaceDetector::Clock Order;
  };

  bool runTurn();
  void noteArrival(ThreadGroup &Warp);
  /// Returns whether enough warps have arrived.
  bool open(const Barrier &B);
  void checkForProgress();

  const Function &F;
  Memory &Variables;
  const Launch &Shape;
  uint64_t Index, NumSteps = 0;
  std::mt19937 Random;
  std::vector<ThreadGroup> Warps;
  std::map<uint64_t, Barrier> Barriers;
  /// For checkForProgress: when it last ran, and what it found.
  uint64_t CheckedAtStep = 0, NumChangesThen = 0;
  std::vector<size_t> StatesSinceChange;
};

} // namespace ptx

#endif // PTX_EXEC_BLOCK_H
