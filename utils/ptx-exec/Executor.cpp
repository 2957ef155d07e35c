//===- Executor.cpp - Running many calls in step --------------------------===//
//
// As in a warp, lanes that part at a branch wait for each other: the lowest
// instruction at which any lane stands runs next.
//
//===----------------------------------------------------------------------===//

#include "Function.h"
#include <numeric>
#include <stdexcept>
#include <utility>

using namespace ptx;

static constexpr uint64_t MaxSteps = 1'000'000;

static bool any(const Lanes &Mask) {
  return std::accumulate(Mask.begin(), Mask.end(), uint64_t(0),
                         std::bit_or<>());
}

Executor::Executor(const Function &F)
    : F(F), Registers(F.Registers.size()), Memories(NumLanes, F.Memory),
      Waiting(F.Body.size() + 1) {
  for (size_t I = 0; I < Registers.size(); ++I)
    Registers[I].fill(F.Registers[I]);
}

void Executor::setArgument(unsigned Parameter, unsigned Index, unsigned Width,
                           const uint64_t *Values) {
  if (Parameter >= F.Parameters.size())
    return;
  unsigned Shift = Index * Width % 64;
  uint64_t Mask = lowBits(Width) << Shift;
  Lanes &Word = Registers[F.Parameters[Parameter].at(Index * Width / 64)];
  for (unsigned L = 0; L < NumLanes; ++L)
    Word[L] = (Word[L] & ~Mask) | (Values[L] << Shift & Mask);
}

void Executor::getResult(unsigned Index, unsigned Width,
                         uint64_t *Values) const {
  const Lanes &Word = Registers[F.Result.at(Index * Width / 64)];
  for (unsigned L = 0; L < NumLanes; ++L)
    Values[L] = Word[L] >> Index * Width % 64 & lowBits(Width);
}

void Executor::applyGuard(const Instruction &I, Lanes &Mask) const {
  if (!I.Guard)
    return;
  const Lanes &Guard = Registers[*I.Guard];
  uint64_t Flip = I.IsGuardNegated;
  for (unsigned L = 0; L < NumLanes; ++L)
    Mask[L] &= -((Guard[L] ^ Flip) & 1);
}

void Executor::compute(const Instruction &I, Approx Approximation) {
  Lanes Guarded;
  if (I.Guard)
    applyGuard(I, Guarded = Active);
  const Lanes &Mask = I.Guard ? Guarded : Active;
  Sources S{{}, Approximation, &Mask, &Memories};
  for (size_t N = 0; N < S.Values.size(); ++N)
    S.Values[N] = Registers[I.Operands[N]].data();
  Lanes Values;
  I.Op.Compute(S, Values.data());

  Lanes &Result = Registers[I.Result];
  for (unsigned L = 0; L < NumLanes; ++L)
    Result[L] = (Values[L] & Mask[L]) | (Result[L] & ~Mask[L]);
}

void Executor::wait(size_t PC, const Lanes &Mask) {
  if (!any(Mask))
    return;
  Lanes &There = Waiting[PC] ? *Waiting[PC] : Waiting[PC].emplace();
  for (unsigned L = 0; L < NumLanes; ++L)
    There[L] |= Mask[L];
}

/// Call before Active changes.
void Executor::addPendingCount() {
  uint64_t Count = std::exchange(PendingCount, 0);
  for (unsigned L = 0; L < NumLanes; ++L)
    Counts[L] += Count & Active[L];
}

/// Parks all lanes, and returns the lowest instruction at which some wait.
size_t Executor::branch(size_t PC) {
  addPendingCount();
  const Instruction &I = F.Body[PC];
  Lanes Taken = Active;
  applyGuard(I, Taken);
  for (unsigned L = 0; L < NumLanes; ++L)
    Active[L] &= ~Taken[L];
  wait(I.Target, Taken);
  wait(PC + 1, Active);
  Active.fill(0);

  size_t Next = std::min(I.Target, PC + 1);
  while (!Waiting[Next])
    ++Next;
  return Next;
}

void Executor::run(Approx Approximation) {
  Active.fill(~uint64_t(0));
  Counts.fill(0);
  size_t PC = 0;
  for (uint64_t Step = 0; PC < F.Body.size(); ++Step) {
    if (Step == MaxSteps)
      throw std::runtime_error(F.Name + " does not return");
    if (std::optional<Lanes> &Joining = Waiting[PC]) {
      addPendingCount();
      for (unsigned L = 0; L < NumLanes; ++L)
        Active[L] |= (*Joining)[L];
      Joining.reset();
    }
    const Instruction &I = F.Body[PC];
    PendingCount += I.IsCounted;
    if (I.Op.Compute) {
      compute(I, Approximation);
      ++PC;
    } else {
      PC = branch(PC);
    }
  }
  addPendingCount();
  Waiting.back().reset();
}

Approx ptx::parseApprox(const std::string &Name) {
  for (size_t I = 0; I < ApproxNames.size(); ++I)
    if (Name == ApproxNames[I])
      return static_cast<Approx>(I);
  throw std::runtime_error("unknown approximation '" + Name + "'");
}
