//===- ThreadGroup.cpp - Threads that run in step -------------------------===//
//
// As in a warp, lanes that part at a branch wait for each other: the lowest
// instruction at which any lane is ready runs next.
//
//===----------------------------------------------------------------------===//

#include "ThreadGroup.h"
#include <numeric>

using namespace ptx;

/// Lanes in a loop let the others run after this many rounds, since they may be
/// waiting for a lock that one of those holds.
static constexpr uint64_t BranchesPerTurn = 256;

static bool any(const Lanes &Mask) {
  return std::accumulate(Mask.begin(), Mask.end(), uint64_t(0),
                         std::bit_or<>());
}

static void unite(Lanes &Into, const Lanes &Mask) {
  for (unsigned L = 0; L < NumLanes; ++L)
    Into[L] |= Mask[L];
}

ThreadGroup::ThreadGroup(const Function &F, Memory &Variables,
                         unsigned FirstThread)
    : Registers(F.Registers.size()), F(F), Variables(Variables),
      FirstThread(FirstThread), Ready(F.Body.size()) {
  for (size_t I = 0; I < Registers.size(); ++I)
    Registers[I].fill(F.Registers[I]);
}

void ThreadGroup::start(unsigned Count) {
  NumThreads = Count;
  Counts.fill(0);
  Lanes Mask = {};
  std::fill_n(Mask.begin(), Count, ~uint64_t(0));
  makeReady(0, Mask);
}

void ThreadGroup::applyGuard(const Instruction &I, Lanes &Mask) const {
  if (!I.Guard)
    return;
  const Lanes &Guard = Registers[*I.Guard];
  uint64_t Flip = I.IsGuardNegated;
  for (unsigned L = 0; L < NumLanes; ++L)
    Mask[L] &= -((Guard[L] ^ Flip) & 1);
}

void ThreadGroup::compute(const Instruction &I, Approx Approximation) {
  Lanes Guarded;
  if (I.Guard)
    applyGuard(I, Guarded = Active);
  const Lanes &Mask = I.Guard ? Guarded : Active;
  Sources S{{}, Approximation, Mask, Variables, FirstThread, Registers};
  for (size_t N = 0; N < S.Values.size(); ++N)
    S.Values[N] = Registers[I.Operands[N]].data();
  Lanes Values;
  I.Op.Compute(S, Values.data());

  Lanes &Result = Registers[I.Result];
  for (unsigned L = 0; L < NumLanes; ++L)
    Result[L] = (Values[L] & Mask[L]) | (Result[L] & ~Mask[L]);
}

void ThreadGroup::makeReady(size_t PC, const Lanes &Mask) {
  if (PC >= Ready.size() && Variables.Device)
    unite(Released, Mask);
  if (PC < Ready.size() && any(Mask))
    unite(Ready[PC] ? *Ready[PC] : Ready[PC].emplace(), Mask);
}

/// Call before Active changes.
void ThreadGroup::addPendingCount() {
  uint64_t Count = std::exchange(PendingCount, 0);
  for (unsigned L = 0; L < NumLanes; ++L)
    Counts[L] += Count & Active[L];
}

/// Stops all lanes, and returns those whose guard holds. The others are ready
/// at the next instruction.
Lanes ThreadGroup::leave(size_t PC) {
  addPendingCount();
  Lanes Taken = Active;
  applyGuard(F.Body[PC], Taken);
  for (unsigned L = 0; L < NumLanes; ++L)
    Active[L] &= ~Taken[L];
  makeReady(PC + 1, Active);
  Active.fill(0);
  return Taken;
}

void ThreadGroup::branch(size_t PC) {
  size_t Target = F.Body[PC].Target;
  if (Target <= PC && ++NumBackwardBranches % BranchesPerTurn == 0)
    unite(HadTheirTurn[Target], leave(PC));
  else
    makeReady(Target, leave(PC));
}

void ThreadGroup::arriveInWarp(size_t PC) {
  unite(AtWarpBarrier[PC], leave(PC));
  openWarpBarrier(PC);
}

void ThreadGroup::openWarpBarrier(size_t PC) {
  Lanes &Here = AtWarpBarrier.at(PC);
  const Lanes &Members = Registers[F.Body[PC].Operands[0]];
  Lanes Complete = {};
  for (unsigned L = 0; L < NumThreads; ++L) {
    if (!Here[L])
      continue;
    if (!(Members[L] >> L % WarpSize & 1))
      throw std::runtime_error("thread " + std::to_string(FirstThread + L) +
                               " is not in its own member mask");
    unsigned First = L - L % WarpSize;
    // Neighbours mostly have the same mask, and so the same answer.
    if (L != First && Here[L - 1] && Members[L - 1] == Members[L]) {
      Complete[L] = Complete[L - 1];
      continue;
    }
    Complete[L] = ~uint64_t(0);
    for (unsigned M = First; M < std::min(First + WarpSize, NumThreads); ++M)
      if (Members[L] >> M % WarpSize & 1 && !Released[M] &&
          (!Here[M] || uint32_t(Members[M]) != uint32_t(Members[L])))
        Complete[L] = 0;
  }
  for (unsigned L = 0; L < NumLanes; ++L)
    Here[L] &= ~Complete[L];
  makeReady(PC + 1, Complete);
  if (!any(Here))
    AtWarpBarrier.erase(PC);
}

void ThreadGroup::release(size_t PC, unsigned Lane) {
  Lanes &After = HadTheirTurn[PC + 1];
  After[Lane] = std::exchange(AtBlockBarrier[PC][Lane], 0);
}

uint64_t ThreadGroup::advance(Approx Approximation) {
  for (const auto &[PC, Mask] : std::exchange(HadTheirTurn, {}))
    makeReady(PC, Mask);
  // A lane that others wait for may have ended since.
  for (const auto &[PC, Mask] : Places(AtWarpBarrier))
    openWarpBarrier(PC);
  uint64_t Steps = 0;
  bool IsRunning = false;
  size_t PC = 0;
  try {
    while (PC < F.Body.size()) {
      if (std::optional<Lanes> &Joining = Ready[PC]) {
        addPendingCount();
        unite(Active, *Joining);
        Joining.reset();
        IsRunning = true;
      } else if (!IsRunning) {
        ++PC;
        continue;
      }
      const Instruction &I = F.Body[PC];
      ++Steps;
      PendingCount += I.IsCounted;
      IsRunning = I.Does == Instruction::Compute;
      if (IsRunning)
        compute(I, Approximation);
      else if (I.Does == Instruction::Branch)
        branch(PC);
      else if (I.Does == Instruction::BlockBarrier)
        unite(AtBlockBarrier[PC], leave(PC));
      else
        arriveInWarp(PC);
      PC = I.Does == Instruction::Branch ? std::min(I.Target, PC + 1) : PC + 1;
    }
  } catch (const std::runtime_error &Error) {
    throw std::runtime_error("line " + std::to_string(F.Body[PC].Line) + ": " +
                             Error.what());
  }
  addPendingCount();
  makeReady(F.Body.size(), Active);
  Active.fill(0);
  return Steps;
}

void ThreadGroup::checkThatAllEnded() const {
  for (const Places *Waiting : {&AtWarpBarrier, &AtBlockBarrier})
    for (const auto &[PC, Mask] : *Waiting)
      for (unsigned L = 0; L < NumLanes; ++L)
        if (Mask[L])
          throw std::runtime_error(
              "line " + std::to_string(F.Body[PC].Line) + ": thread " +
              std::to_string(FirstThread + L) + " waits for " +
              (Waiting == &AtWarpBarrier ? "lanes of its warp"
                                         : "threads of its block") +
              " that do not come");
}
