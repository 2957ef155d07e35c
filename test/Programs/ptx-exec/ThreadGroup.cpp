//===- ThreadGroup.cpp - Threads that run in step -------------------------===//

#include "ThreadGroup.h"

using namespace ptx;

/// Lanes in a loop let the others run after this many rounds, since they may be
/// waiting for a lock that one of those holds.
static constexpr uint64_t BranchesPerTurn = 256;

ThreadGroup::ThreadGroup(const Function &F, Memory &Variables, unsigned Width,
                         unsigned FirstThread)
    : Registers(F.Registers, Width), F(F), Variables(Variables), Width(Width),
      FirstThread(FirstThread) {}

void ThreadGroup::start(unsigned Count) {
  Counts.fill(0);
  Started = ~LaneSet() >> (NumLanes - Count);
  addPath(State::Ready, 0, Started);
}

void ThreadGroup::addPath(State Is, size_t PC, const LaneSet &Members) {
  if (PC >= F.Body.size() && Variables.Device)
    Left |= Members;
  if (PC >= F.Body.size() && !Variables.ClusterArrivals.empty())
    for (unsigned Thread : listThreads(Members))
      Variables.ClusterArrivals[Thread] = UINT64_MAX;
  if (PC >= F.Body.size() || Members.none())
    return;
  if (Is == State::Ready && F.Body[PC].IsJoin)
    Is = State::AtJoin;
  for (Path &P : Paths) {
    if (P.Is == Is && P.PC == PC) {
      P.Members |= Members;
      return;
    }
  }
  Paths.push_back({Is, PC, Members});
}

bool ThreadGroup::canAdvance() const {
  return std::any_of(Paths.begin(), Paths.end(),
                     [](const Path &P) { return P.canRun(); });
}

/// Of the paths at joins, the earliest in the code runs, so that it can catch
/// up with the others.
ThreadGroup::Path ThreadGroup::takePath(std::mt19937 &Random) {
  std::sort(Paths.begin(), Paths.end());
  if (Paths[0].Is == State::HadItsTurn)
    for (Path &P : Paths)
      P.Is = P.Is == State::HadItsTurn ? State::AtJoin : P.Is;
  auto NumReady = std::count_if(Paths.begin(), Paths.end(), [](const Path &P) {
    return P.Is == State::Ready;
  });
  auto Chosen =
      Paths.begin() + (NumReady > 1 ? std::ptrdiff_t(Random() % NumReady) : 0);
  Path Taken = *Chosen;
  Paths.erase(Chosen);
  return Taken;
}

void ThreadGroup::compute(const Instruction &I, Approx Approximation) {
  // A copy, which the stores cannot alias: the loops then vectorize.
  const unsigned Count = Width;
  Lanes Guarded;
  if (I.Guard) {
    const uint64_t *Guard = Registers[*I.Guard], Flip = I.IsGuardNegated;
    for (unsigned L = 0; L < Count; ++L)
      Guarded[L] = ActiveMask[L] & -((Guard[L] ^ Flip) & 1);
  }
  const Lanes &Mask = I.Guard ? Guarded : ActiveMask;
  Sources S{{}, Approximation, Count, Mask, Variables, FirstThread, Registers};
  for (size_t N = 0; N < S.Values.size(); ++N)
    S.Values[N] = Registers[I.Operands[N]];
  Lanes Values;
  I.Op.Compute(S, Values.data());

  uint64_t *__restrict Result = Registers[I.Result];
  for (unsigned L = 0; L < Count; ++L)
    Result[L] = (Values[L] & Mask[L]) | (Result[L] & ~Mask[L]);
}

static uint64_t scramble(uint64_t X) {
  X = (X ^ X >> 29) * 0x9E3779B97F4A7C15;
  return X ^ X >> 32;
}

bool ThreadGroup::isSpinning(size_t PC) {
  Round &Last = LastRounds[PC];
  uint64_t Added = Trace - Last.TraceAtEnd;
  bool Repeats = Added == Last.AddedToTrace;
  if (Repeats)
    NumSpun = NumExecuted - Last.NumUsefulAtEnd;
  Last = {Trace, Added, NumExecuted - NumSpun};
  return Repeats;
}

void ThreadGroup::leaveOutIfIdle(size_t PC) {
  auto Start = Visits.find(PC);
  // Other lanes that can run may have worked in the meantime.
  if (Start == Visits.end() || Start->second.NumSleeps == NumSleeps ||
      Start->second.NumWrites != NumWrites || canAdvance())
    return;
  NumSpun = NumExecuted - Start->second.NumUseful;
  // The loops around this one are not idle for its sake.
  NumSleeps = Start->second.NumSleeps;
}

void ThreadGroup::branchOrWait(const Path &P) {
  const Instruction &I = F.Body[P.PC];
  LaneSet Taken = P.Members;
  for (unsigned L = 0; I.Guard && L < Width; ++L)
    Taken[L] = Taken[L] && (Registers[*I.Guard][L] & 1) != I.IsGuardNegated;
  addPath(State::Ready, P.PC + 1, P.Members & ~Taken);
  if (I.Does == Instruction::Branch) {
    bool IsBackward = I.Target <= P.PC;
    bool Spins =
        IsBackward && Width == WarpSize && Taken.any() && isSpinning(P.PC);
    HasSpun |= Spins;
    if (IsBackward && Taken.any())
      leaveOutIfIdle(I.Target);
    bool EndsTurn =
        Spins || (IsBackward && ++NumBackwardBranches % BranchesPerTurn == 0);
    addPath(EndsTurn ? State::HadItsTurn : State::Ready, I.Target, Taken);
  } else {
    addPath(I.Does == Instruction::WarpBarrier ? State::AtWarpBarrier
                                               : State::AtBlockBarrier,
            P.PC, Taken);
  }
}

/// Runs up to a branch, a barrier or a join.
uint64_t ThreadGroup::runPath(Path P, uint64_t Budget, Approx Approximation) {
  if (std::exchange(Active, P.Members) != P.Members) {
    for (unsigned L = 0; L < Width; ++L)
      ActiveMask[L] = -uint64_t(Active[L]);
    for (FirstActive = 0; !Active[FirstActive];)
      ++FirstActive;
  }
  if (F.Sleeps && F.Body[P.PC].IsJoin)
    Visits[P.PC] = {NumExecuted - NumSpun, NumSleeps, NumWrites};
  uint64_t Steps = 0, Counted = 0;
  while (true) {
    const Instruction &I = F.Body[P.PC];
    Variables.Line = I.Line;
    ++Steps;
    Counted += I.IsCounted;
    NumExecuted += I.IsCounted;
    if (I.Does != Instruction::Compute) {
      branchOrWait(P);
      break;
    }
    uint64_t NumChanges = Variables.NumChanges;
    compute(I, Approximation);
    Trace += scramble(scramble(P.PC + 1) + Registers[I.Result][FirstActive]);
    if (Variables.NumChanges != NumChanges) {
      Trace += scramble(Variables.NumChanges);
      ++NumWrites;
    }
    NumSleeps += I.Sleeps;
    ++P.PC;
    if (P.PC == F.Body.size() || F.Body[P.PC].IsJoin || Steps == Budget) {
      addPath(State::Ready, P.PC, P.Members);
      break;
    }
  }
  for (unsigned L = 0; L < Width; ++L)
    Counts[L] += Counted & ActiveMask[L];
  return Steps;
}

/// The lanes of \p Waiting whose fellow members have all come.
ThreadGroup::LaneSet ThreadGroup::findCompleteLanes(const Path &Waiting) const {
  const uint64_t *Masks = Registers[F.Body[Waiting.PC].Operands[0]];
  const LaneSet &Here = Waiting.Members, Awaited = Started & ~Left;
  LaneSet Complete;
  for (unsigned L = 0; L < Width; ++L) {
    if (!Here[L])
      continue;
    if (!(Masks[L] >> L % WarpSize & 1))
      throw std::runtime_error("thread " + std::to_string(FirstThread + L) +
                               " is not in its own member mask");
    unsigned First = L - L % WarpSize;
    // Neighbours mostly have the same mask, and so the same answer.
    if (L != First && Here[L - 1] && Masks[L - 1] == Masks[L]) {
      Complete[L] = Complete[L - 1];
      continue;
    }
    Complete[L] = true;
    for (unsigned M = First; M < First + WarpSize; ++M)
      if (Masks[L] >> M % WarpSize & 1 && Awaited[M] &&
          (!Here[M] || uint32_t(Masks[M]) != uint32_t(Masks[L])))
        Complete[L] = false;
  }
  return Complete;
}

void ThreadGroup::openWarpBarriers() {
  for (size_t Index = Paths.size(); Index-- > 0;) {
    Path &P = Paths[Index];
    if (P.Is != State::AtWarpBarrier)
      continue;
    size_t PC = P.PC;
    LaneSet Complete = findCompleteLanes(P);
    P.Members &= ~Complete;
    if (P.Members.none())
      Paths.erase(Paths.begin() + std::ptrdiff_t(Index));
    addPath(State::Ready, PC + 1, Complete);
  }
}

uint64_t ThreadGroup::advance(uint64_t Budget, std::mt19937 &Random,
                              Approx Approximation) {
  uint64_t Steps = 0;
  try {
    for (HasSpun = false; Steps < Budget && !HasSpun && canAdvance();) {
      Steps += runPath(takePath(Random), Budget - Steps, Approximation);
      openWarpBarriers();
    }
  } catch (const std::runtime_error &Error) {
    throw std::runtime_error("line " + std::to_string(Variables.Line) + ": " +
                             Error.what());
  }
  return Steps;
}

std::vector<unsigned> ThreadGroup::listThreads(const LaneSet &Members) const {
  std::vector<unsigned> Threads;
  for (unsigned L = 0; L < Width; ++L)
    if (Members[L])
      Threads.push_back(FirstThread + L);
  return Threads;
}

std::optional<ThreadGroup::Arrival> ThreadGroup::arriveAtBlockBarrier() {
  std::optional<Arrival> All;
  for (const Path &P : Paths) {
    if (P.Is != State::AtBlockBarrier)
      return std::nullopt;
    const Instruction &I = F.Body[P.PC];
    for (unsigned Thread : listThreads(P.Members)) {
      auto Operand = [&](unsigned N) {
        return Registers[I.Operands[N]][Thread - FirstThread];
      };
      if (!All)
        All = {
            Operand(0), Operand(1), 0, I.Does == Instruction::BlockBarrier, {}};
      if (Operand(0) != All->Barrier)
        return std::nullopt;
      All->NumTrue += Operand(2) & 1;
      All->Threads.push_back(Thread);
    }
  }
  if (!All || All->Threads.size() != (Started & ~Left).count())
    return std::nullopt;
  for (Path &P : Paths)
    P.Is = State::Arrived;
  return All;
}

void ThreadGroup::leaveBlockBarrier(uint64_t NumTrue) {
  for (const Path &P : std::exchange(Paths, {})) {
    for (unsigned L = 0; L < Width; ++L)
      if (P.Members[L])
        Registers[F.Body[P.PC].Result][L] = NumTrue;
    addPath(State::Ready, P.PC + 1, P.Members);
  }
}

std::string ThreadGroup::describe(const Path &P) const {
  return "line " + std::to_string(F.Body[P.PC].Line) + ": thread " +
         std::to_string(listThreads(P.Members).front());
}

std::string ThreadGroup::describeRunning() const {
  for (const Path &P : Paths)
    if (P.canRun())
      return describe(P);
  return "";
}

void ThreadGroup::checkThatAllEnded() const {
  if (Paths.empty())
    return;
  const Path &P = *std::min_element(Paths.begin(), Paths.end());
  throw std::runtime_error(describe(P) + " waits for " +
                           (P.Is == State::AtWarpBarrier
                                ? "lanes of its warp"
                                : "threads of its block") +
                           " that do not come, which is a deadlock");
}
