//===- RaceDetector.h - Accesses that nothing orders ------------*- C++ -*-===//
//
// Two accesses race if they overlap, one of them writes, they are not both
// atomic, and nothing orders one before the other. Vector clocks track that
// order, so a race is found whichever thread happens to run first.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_EXEC_RACEDETECTOR_H
#define PTX_EXEC_RACEDETECTOR_H

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace ptx {

/// What the modifiers of an access say. A volatile access counts as atomic.
struct Ordering {
  bool IsAtomic = false, Acquires = false, Releases = false;
};

/// Watches the threads of one block.
class RaceDetector {
public:
  /// For each thread, the time up to which its accesses are ordered before
  /// whoever holds the clock. Many threads share one. Null means all zero.
  using Clock = std::shared_ptr<const std::vector<uint32_t>>;

  struct Touch {
    uint16_t Thread;
    bool IsWrite, IsAtomic;
    uint32_t Line, Time = 0;
    /// A bit for each byte of the word.
    uint8_t Bytes = 0;
  };

  void startBlock(unsigned NumThreads);

  /// Notes an access of \p Size bytes, at \p Offset in the variable whose
  /// address is \p Variable. Returns an earlier access that it races with.
  /// Threads often store the same value to one place, so a write that
  /// \p KeepsValue races with no other write.
  std::optional<Touch> touch(uint64_t Variable, uint64_t Offset, unsigned Size,
                             Touch New, bool KeepsValue);

  /// An atomic read and an atomic write of \p Place, in any state space. An
  /// update keeps what earlier writes have released there.
  void readAtomically(const void *Place, unsigned Thread, bool Acquires);
  void writeAtomically(const void *Place, unsigned Thread, bool Releases,
                       bool IsUpdate);
  /// Whoever acquires at \p To from now on sees what was released at \p From.
  void passOn(const void *From, const void *To) {
    Released[To] = Released[From];
  }
  void fence(unsigned Thread);

  /// The clock of a barrier, once the threads \p Arriving have reached it too.
  Clock arrive(const Clock &Barrier, const std::vector<unsigned> &Arriving);
  /// \p Thread has arrived at \p Barrier, and waited for the others.
  void leave(const Clock &Barrier, unsigned Thread) {
    Threads[Thread].Known = Barrier;
  }
  /// After a barrier of all threads, no earlier access can race any more.
  void forgetAccesses() { ++Generation; }

private:
  struct ThreadState {
    Clock Known = {};
    /// Its own time, which goes up at each release.
    uint32_t Time = 1;
    /// What its relaxed reads have seen. The next fence acquires that.
    Clock Seen = {};
    /// Known and Time at its last fence. A relaxed write releases these.
    Clock KnownAtFence = {};
    uint32_t TimeAtFence = 0;
  };
  /// Four bytes of shared memory.
  struct Word {
    uint64_t Generation = 0;
    /// By whether they write, and whether they are atomic.
    std::array<std::vector<Touch>, 4> Touches;
  };

  Clock join(const Clock &A, const Clock &B);
  std::optional<Touch> touchWord(Word &W, const Touch &New, bool KeepsValue);

  std::vector<ThreadState> Threads;
  std::map<uint64_t, std::vector<Word>> Words;
  uint64_t Generation = 0;
  std::map<const void *, Clock> Released;
  /// The operands and the result of the last join. The lanes of a warp mostly
  /// ask for the same one.
  std::array<Clock, 3> LastJoin;
};

} // namespace ptx

#endif // PTX_EXEC_RACEDETECTOR_H
