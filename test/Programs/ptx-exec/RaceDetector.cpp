//===- RaceDetector.cpp - Accesses that nothing orders --------------------===//

#include "RaceDetector.h"
#include <algorithm>
#include <set>

using namespace ptx;

using Times = std::vector<uint32_t>;

void RaceDetector::startBlock(unsigned NumThreads) {
  Threads.assign(NumThreads, {});
  Released.clear();
  forgetAccesses();
}

RaceDetector::Clock RaceDetector::join(const Clock &A, const Clock &B) {
  if (!A || !B || A == B)
    return A ? A : B;
  if (A != LastJoin[0] || B != LastJoin[1]) {
    Times Later = *A;
    for (size_t I = 0; I < Later.size(); ++I)
      Later[I] = std::max(Later[I], (*B)[I]);
    LastJoin = {A, B, Later == *A ? A : std::make_shared<Times>(Later)};
  }
  return LastJoin[2];
}

/// Keeps only the last access of each thread to the same bytes.
static void dropRepeats(std::vector<RaceDetector::Touch> &Touches) {
  std::set<std::pair<uint16_t, uint8_t>> Later;
  std::vector<RaceDetector::Touch> Kept;
  for (auto Each = Touches.rbegin(); Each != Touches.rend(); ++Each)
    if (Later.emplace(Each->Thread, Each->Bytes).second)
      Kept.push_back(*Each);
  Touches.assign(Kept.rbegin(), Kept.rend());
}

std::optional<RaceDetector::Touch>
RaceDetector::touchWord(Word &W, const Touch &New, bool KeepsValue) {
  if (W.Generation != Generation)
    for (std::vector<Touch> &Alike : W.Touches)
      Alike.clear();
  W.Generation = Generation;

  const Clock &Known = Threads[New.Thread].Known;
  for (std::vector<Touch> &Alike : W.Touches) {
    if (Alike.empty())
      continue;
    bool WasWrite = Alike[0].IsWrite;
    if ((!WasWrite && !New.IsWrite) || (Alike[0].IsAtomic && New.IsAtomic) ||
        (WasWrite && KeepsValue))
      continue;
    for (const Touch &Old : Alike)
      if (Old.Bytes & New.Bytes && Old.Thread != New.Thread &&
          (!Known || (*Known)[Old.Thread] < Old.Time))
        return Old;
    // Whatever races with these would race with this write too.
    if (New.IsWrite && !New.IsAtomic)
      Alike.erase(std::remove_if(Alike.begin(), Alike.end(),
                                 [&](const Touch &Old) {
                                   return (Old.Bytes & ~New.Bytes) == 0;
                                 }),
                  Alike.end());
  }
  std::vector<Touch> &Own = W.Touches[2 * New.IsWrite + New.IsAtomic];
  if (Own.size() == Own.capacity() && Own.size() >= 2 * Threads.size())
    dropRepeats(Own);
  Own.push_back(New);
  return std::nullopt;
}

std::optional<RaceDetector::Touch> RaceDetector::touch(uint64_t Variable,
                                                       uint64_t Offset,
                                                       unsigned Size, Touch New,
                                                       bool KeepsValue) {
  std::vector<Word> &All = Words[Variable];
  uint64_t End = Offset + Size;
  All.resize(std::max<size_t>(All.size(), (End + 3) / 4));
  New.Time = Threads[New.Thread].Time;
  while (Offset < End) {
    unsigned Count = std::min(End - Offset, 4 - Offset % 4);
    New.Bytes = ((1 << Count) - 1) << Offset % 4;
    if (std::optional<Touch> Old = touchWord(All[Offset / 4], New, KeepsValue))
      return Old;
    Offset += Count;
  }
  return std::nullopt;
}

void RaceDetector::readAtomically(const void *Place, unsigned Thread,
                                  bool Acquires) {
  Clock &Into = Acquires ? Threads[Thread].Known : Threads[Thread].Seen;
  if (auto Found = Released.find(Place); Found != Released.end())
    Into = join(Into, Found->second);
}

void RaceDetector::writeAtomically(const void *Place, unsigned Thread,
                                   bool Releases, bool IsUpdate) {
  if (!IsUpdate)
    Released.erase(Place);
  const ThreadState &Own = Threads[Thread];
  if (Releases) {
    Released[Place] = arrive(Released[Place], {Thread});
  } else if (Own.TimeAtFence != 0) {
    Clock &There = Released[Place];
    Clock Before = join(There, Own.KnownAtFence);
    Times New = Before ? *Before : Times(Threads.size());
    New[Thread] = std::max(New[Thread], Own.TimeAtFence);
    There = std::make_shared<Times>(std::move(New));
  }
}

void RaceDetector::fence(unsigned Thread) {
  ThreadState &Own = Threads[Thread];
  Own.KnownAtFence = Own.Known = join(Own.Known, Own.Seen);
  Own.TimeAtFence = Own.Time++;
}

RaceDetector::Clock
RaceDetector::arrive(const Clock &Barrier,
                     const std::vector<unsigned> &Arriving) {
  Clock All = Barrier;
  for (unsigned Thread : Arriving)
    All = join(All, Threads[Thread].Known);
  Times New = All ? *All : Times(Threads.size());
  for (unsigned Thread : Arriving)
    New[Thread] = Threads[Thread].Time++;
  return std::make_shared<Times>(std::move(New));
}
