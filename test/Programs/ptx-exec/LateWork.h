//===- LateWork.h - What a GPU does in the background -----------*- C++ -*-===//

#ifndef PTX_EXEC_LATEWORK_H
#define PTX_EXEC_LATEWORK_H

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <random>

namespace ptx {

/// Each piece of work is done at a random later turn of its block, or when its
/// thread waits for it.
class LateWork {
public:
  /// With \p Thread, the work is part of that thread's next bulk group.
  void add(std::function<void()> Work, std::optional<unsigned> Thread = {});
  void commitGroup(unsigned Thread) { ++NumGroups[Thread]; }
  /// Does the work of all but the thread's \p Left newest groups.
  void finishGroups(unsigned Thread, uint64_t Left);

  /// Does what is due after one more turn.
  void passTurn(std::mt19937 &Random);
  void finishAll();

private:
  struct Piece {
    std::function<void()> Work;
    std::optional<unsigned> Thread;
    uint64_t Group;
    /// 0 until it is drawn.
    uint64_t Turn = 0;
  };
  void finishIf(const std::function<bool(const Piece &)> &IsDue);

  std::list<Piece> Pieces;
  std::map<unsigned, uint64_t> NumGroups;
  uint64_t Turn = 0, NextDueTurn = 0;
};

} // namespace ptx

#endif // PTX_EXEC_LATEWORK_H
