//===- LateWork.cpp - What a GPU does in the background -------------------===//

#include "LateWork.h"

using namespace ptx;

/// Work waits for up to 2^this turns.
static constexpr unsigned MaxDelayExponent = 8;

void LateWork::add(std::function<void()> Work, std::optional<unsigned> Thread) {
  Pieces.push_back({std::move(Work), Thread, Thread ? NumGroups[*Thread] : 0});
  NextDueTurn = 0;
}

void LateWork::finishIf(const std::function<bool(const Piece &)> &IsDue) {
  for (auto Each = Pieces.begin(); Each != Pieces.end();) {
    if (!IsDue(*Each)) {
      ++Each;
      continue;
    }
    Each->Work();
    Each = Pieces.erase(Each);
  }
}

void LateWork::finishGroups(unsigned Thread, uint64_t Left) {
  finishIf([&](const Piece &P) {
    return P.Thread == Thread && P.Group + Left < NumGroups[Thread];
  });
}

void LateWork::passTurn(std::mt19937 &Random) {
  if (++Turn < NextDueTurn || Pieces.empty())
    return;
  // One scale for all that is new. Otherwise the last of 32 lanes would always
  // be late.
  uint64_t MaxDelay = uint64_t(1) << Random() % (MaxDelayExponent + 1);
  NextDueTurn = UINT64_MAX;
  for (Piece &P : Pieces) {
    if (P.Turn == 0)
      P.Turn = Turn + Random() % MaxDelay;
    if (P.Turn > Turn)
      NextDueTurn = std::min(NextDueTurn, P.Turn);
  }
  finishIf([&](const Piece &P) { return P.Turn <= Turn; });
}

void LateWork::finishAll() {
  finishIf([](const Piece &) { return true; });
}
