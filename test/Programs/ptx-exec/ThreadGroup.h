//===- ThreadGroup.h - Threads that run in step -----------------*- C++ -*-===//
//
// Lanes that part at a branch form separate paths, which run in a random order.
// As on a GPU, a path waits for the others where the ways join again.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_EXEC_THREADGROUP_H
#define PTX_EXEC_THREADGROUP_H

#include "Function.h"
#include <bitset>
#include <random>

namespace ptx {

/// One warp of a kernel, or NumLanes calls of a function. The memory and the
/// function must outlive it.
class ThreadGroup {
public:
  ThreadGroup(const Function &F, Memory &Variables, unsigned Width,
              unsigned FirstThread = 0);

  /// Puts the first \p Count lanes at the start of the function.
  void start(unsigned Count);
  /// Runs up to \p Budget steps, and returns how many.
  uint64_t advance(uint64_t Budget, std::mt19937 &Random, Approx Approximation);
  /// False if each lane has ended, or waits at a barrier.
  bool canAdvance() const;
  /// Whether no barrier waits for these lanes any more.
  bool hasLeft() const { return (Started & ~Left).none(); }

  /// What the warp brings to a barrier of the block.
  struct Arrival {
    uint64_t Barrier, ExpectedThreads, NumTrue;
    bool Waits;
    std::vector<unsigned> Threads;
  };
  /// Empty until all lanes stand at the same barrier. They then stay there
  /// until leaveBlockBarrier, whose \p NumTrue is the result of a bar.red.
  std::optional<Arrival> arriveAtBlockBarrier();
  void leaveBlockBarrier(uint64_t NumTrue);

  /// Throws if a lane still waits for others.
  void checkThatAllEnded() const;
  /// "line 7: thread 3", for a lane that could run. Empty if there is none.
  std::string describeRunning() const;

  RegisterFile Registers;
  /// The instructions that each lane went through since start, whether or not
  /// their guards held.
  Lanes Counts = {};
  /// The instructions of the whole group. One that two paths run counts twice.
  uint64_t NumExecuted = 0;
  /// Those of them in rounds of a loop that repeat the round before, or that
  /// sleep and write nothing.
  uint64_t NumSpun = 0;

private:
  using LaneSet = std::bitset<NumLanes>;
  /// Of the paths that can run, those with an earlier state come first.
  enum class State : uint8_t {
    Ready,
    AtJoin,
    HadItsTurn,
    AtWarpBarrier,
    AtBlockBarrier,
    Arrived
  };
  struct Path {
    State Is;
    size_t PC;
    LaneSet Members;

    bool canRun() const { return Is <= State::HadItsTurn; }
    bool operator<(const Path &Other) const {
      return std::pair(Is, PC) < std::pair(Other.Is, Other.PC);
    }
  };

  void addPath(State Is, size_t PC, const LaneSet &Members);
  Path takePath(std::mt19937 &Random);
  uint64_t runPath(Path P, uint64_t Budget, Approx Approximation);
  void compute(const Instruction &I, Approx Approximation);
  void branchOrWait(const Path &P);
  /// At the end of a round of the loop that closes at \p PC.
  bool isSpinning(size_t PC);
  /// The same for the loop that starts at \p PC. A round that has slept, and
  /// written nothing, counts as spinning even if it has read something new.
  void leaveOutIfIdle(size_t PC);
  LaneSet findCompleteLanes(const Path &Waiting) const;
  void openWarpBarriers();
  std::vector<unsigned> listThreads(const LaneSet &Members) const;
  std::string describe(const Path &P) const;

  const Function &F;
  Memory &Variables;
  unsigned Width, FirstThread;
  std::vector<Path> Paths;
  /// The lanes that have started, and those that no barrier waits for any more.
  /// Only in a real program are those the ones that have ended.
  LaneSet Started, Left;
  /// The path that ran last, also as a mask for each lane.
  LaneSet Active;
  Lanes ActiveMask = {};
  uint64_t NumBackwardBranches = 0;

  /// A sum of hashes, of each result of the first lane that runs, and of each
  /// change to memory. Two rounds that add the same to it have done the same.
  uint64_t Trace = 0;
  unsigned FirstActive = 0;
  struct Round {
    uint64_t TraceAtEnd = 0, AddedToTrace = 0, NumUsefulAtEnd = 0;
  };
  std::map<size_t, Round> LastRounds;
  uint64_t NumSleeps = 0, NumWrites = 0;
  struct Visit {
    uint64_t NumUseful, NumSleeps, NumWrites;
  };
  /// The latest to each join. Only kept if the function sleeps.
  std::map<size_t, Visit> Visits;
  /// A warp that spins ends its turn, so that the others get on.
  bool HasSpun = false;
};

} // namespace ptx

#endif // PTX_EXEC_THREADGROUP_H
