//===- Block.cpp - The warps of one block, in a random order --------------===//

#include "Block.h"

using namespace ptx;

/// A turn has from 1 to 2^this steps, so that warps both interleave finely and
/// run far ahead of each other.
static constexpr unsigned MaxTurnExponent = 10;
static constexpr uint64_t StepsBetweenChecks = 1 << 18;

static uint64_t readSpecialRegister(const std::string &Name,
                                    const Launch &Shape, uint64_t Block,
                                    unsigned Thread) {
  if (size_t Dot = Name.find('.'); Dot != std::string::npos) {
    std::string Stem = Name.substr(0, Dot);
    size_t Axis = std::string_view("xyz").find(Name.substr(Dot + 1));
    // Each block is a cluster of its own.
    if (Stem == "%cluster_ctaid" || Stem == "%cluster_nctaid")
      return Stem == "%cluster_nctaid";
    if (Stem == "%clusterid" || Stem == "%nclusterid")
      Stem = Stem == "%clusterid" ? "%ctaid" : "%nctaid";
    bool IsOfBlock = Stem == "%tid" || Stem == "%ntid";
    if (Axis > 2 || (!IsOfBlock && Stem != "%ctaid" && Stem != "%nctaid"))
      throw notModelled(Name);
    const std::array<unsigned, 3> &Extent =
        IsOfBlock ? Shape.Block : Shape.Grid;
    uint64_t Index = IsOfBlock ? Thread : Block;
    for (size_t Inner = 0; Inner < Axis; ++Inner)
      Index /= Extent[Inner];
    return startsWith(Stem, "%n") ? Extent[Axis] : Index % Extent[Axis];
  }
  unsigned Lane = Thread % WarpSize;
  auto Below = uint32_t(lowBits(Lane)), UpTo = uint32_t(lowBits(Lane + 1));
  const std::pair<const char *, uint64_t> Others[] = {
      {"%laneid", Lane},
      {"%lanemask_eq", UpTo - Below},
      {"%lanemask_lt", Below},
      {"%lanemask_le", UpTo},
      {"%lanemask_ge", ~Below},
      {"%lanemask_gt", ~UpTo},
      {"%warpid", Thread / WarpSize},
      {"%smid", 0},
      {"%cluster_ctarank", 0},
      {"%cluster_nctarank", 1},
      {"%is_explicit_cluster", 0},
      {"%envreg1", Shape.GridWorkspace >> 32},
      {"%envreg2", uint32_t(Shape.GridWorkspace)},
      {"%dynamic_smem_size", Shape.DynamicSharedBytes}};
  for (auto [Known, Value] : Others)
    if (Name == Known)
      return Value;
  throw notModelled(Name);
}

Block::Block(const Function &F, Memory &Variables, const Launch &Shape,
             uint64_t Index)
    : F(F), Variables(Variables), Shape(Shape), Index(Index),
      Random(Shape.Seed * 1'000'003 + Index) {
  unsigned NumThreads = getVolume(Shape.Block);
  Variables.startBlock(NumThreads, Shape.DynamicSharedBytes,
                       Shape.FillsLocalMemory || Variables.Device,
                       Shape.FillsSharedMemory || Variables.Device);
  Variables.ReportsRaces = Shape.ReportsRaces;
  Variables.ClusterArrivals.assign(F.UsesClusters ? NumThreads : 0, 0);
  for (unsigned First = 0; First < NumThreads; First += WarpSize) {
    ThreadGroup &Warp = Warps.emplace_back(F, Variables, WarpSize, First);
    for (const auto &[Name, Register] : F.SpecialRegisters)
      for (unsigned L = 0; L < WarpSize; ++L)
        Warp.Registers[Register][L] =
            readSpecialRegister(Name, Shape, Index, First + L);
    Warp.start(std::min(WarpSize, NumThreads - First));
  }
}

void Block::noteArrival(ThreadGroup &Warp) {
  std::optional<ThreadGroup::Arrival> A = Warp.arriveAtBlockBarrier();
  if (!A)
    return;
  constexpr uint64_t NumBarriers = 16;
  Barrier &B = Barriers[A->Barrier];
  std::string Name = "barrier " + std::to_string(A->Barrier);
  if (A->Barrier >= NumBarriers)
    throw std::runtime_error("there is no " + Name);
  if (A->ExpectedThreads % WarpSize != 0)
    throw std::runtime_error(Name + " does not expect whole warps");
  B.ExpectedThreads = A->ExpectedThreads;
  ++B.NumArrivedWarps;
  B.NumTrue += A->NumTrue;
  B.Order = Variables.Races.arrive(B.Order, A->Threads);
  if (!A->Waits)
    return Warp.leaveBlockBarrier(0);
  B.Waiting.push_back(&Warp);
  B.WaitingThreads.insert(B.WaitingThreads.end(), A->Threads.begin(),
                          A->Threads.end());
}

bool Block::open(const Barrier &B) {
  size_t NumAwaited =
      std::count_if(Warps.begin(), Warps.end(),
                    [](const ThreadGroup &Warp) { return !Warp.hasLeft(); });
  if (B.NumArrivedWarps <
      (B.ExpectedThreads != 0 ? B.ExpectedThreads / WarpSize : NumAwaited))
    return false;
  for (ThreadGroup *Warp : B.Waiting)
    Warp->leaveBlockBarrier(B.NumTrue);
  for (unsigned Thread : B.WaitingThreads)
    Variables.Races.leave(B.Order, Thread);
  if (B.Waiting.size() == NumAwaited)
    Variables.Races.forgetAccesses();
  return true;
}

/// If memory stays as it is, and the registers return to an earlier state, the
/// threads that run only spin.
void Block::checkForProgress() {
  CheckedAtStep = NumSteps;
  if (std::exchange(NumChangesThen, Variables.NumChanges) !=
      Variables.NumChanges)
    return StatesSinceChange.clear();
  size_t State = 0;
  for (const ThreadGroup &Warp : Warps)
    State = State * 31 + Warp.Registers.hash();
  if (std::count(StatesSinceChange.begin(), StatesSinceChange.end(), State))
    for (const ThreadGroup &Warp : Warps)
      if (Warp.canAdvance())
        throw std::runtime_error(Warp.describeRunning() +
                                 " spins, and nobody writes to memory any "
                                 "more, which is a deadlock");
  StatesSinceChange.push_back(State);
}

bool Block::runTurn() {
  std::vector<ThreadGroup *> Runnable;
  for (ThreadGroup &Warp : Warps)
    if (Warp.canAdvance())
      Runnable.push_back(&Warp);
  if (Runnable.empty()) {
    Variables.Late.finishAll();
    for (const ThreadGroup &Warp : Warps)
      Warp.checkThatAllEnded();
    return false;
  }
  ThreadGroup &Warp = *Runnable[Random() % Runnable.size()];
  uint64_t Budget = uint64_t(1) << Random() % (MaxTurnExponent + 1);
  NumSteps += Warp.advance(Budget, Random, Shape.Approximation);
  noteArrival(Warp);
  Variables.Late.passTurn(Random);
  for (auto Each = Barriers.begin(); Each != Barriers.end();)
    Each = open(Each->second) ? Barriers.erase(Each) : std::next(Each);

  if (NumSteps / Warps.size() > Shape.MaxSteps)
    throw std::runtime_error(F.Name + " does not end");
  // In a cooperative launch, another block may end the wait.
  if (NumSteps - CheckedAtStep > StepsBetweenChecks && Shape.GridWorkspace == 0)
    checkForProgress();
  return true;
}

bool Block::advance() {
  std::string Fault;
  try {
    if (runTurn())
      return true;
  } catch (const std::runtime_error &Error) {
    Fault = Error.what();
  }
  // Any later fault may have come from the junk that was read.
  if (!Variables.UnwrittenRead.empty())
    Fault = Variables.UnwrittenRead;
  if (Fault.empty())
    return false;
  throw std::runtime_error("block " + std::to_string(Index) + ": " + Fault);
}

void Block::reportCounts(std::vector<uint64_t> &Counts) const {
  for (const ThreadGroup &Warp : Warps)
    Counts.push_back(Warp.NumExecuted -
                     (Shape.LeavesOutSpinning ? Warp.NumSpun : 0));
}
