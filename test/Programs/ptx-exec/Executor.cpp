//===- Executor.cpp - Calling a .func -------------------------------------===//

#include "Executor.h"

using namespace ptx;

static constexpr uint64_t MaxStepsOfCall = 1'000'000;

Executor::Executor(const Function &F)
    : F(F), Variables(std::make_unique<Memory>(F.Variables)),
      Calls(F, *Variables, NumLanes) {
  if (!F.SpecialRegisters.empty())
    throw std::runtime_error(F.SpecialRegisters.begin()->first +
                             " has a value only in a kernel");
}

void Executor::setArgument(unsigned Parameter, unsigned Index, unsigned Width,
                           const uint64_t *Values) {
  if (Parameter >= F.Parameters.size())
    return;
  unsigned Shift = Index * Width % 64;
  uint64_t Mask = lowBits(Width) << Shift;
  uint64_t *Word =
      Calls.Registers[F.Parameters[Parameter].at(Index * Width / 64)];
  for (unsigned L = 0; L < NumLanes; ++L)
    Word[L] = (Word[L] & ~Mask) | (Values[L] << Shift & Mask);
}

void Executor::getResult(unsigned Index, unsigned Width,
                         uint64_t *Values) const {
  const uint64_t *Word = Calls.Registers[F.Result.at(Index * Width / 64)];
  for (unsigned L = 0; L < NumLanes; ++L)
    Values[L] = Word[L] >> Index * Width % 64 & lowBits(Width);
}

void Executor::run(Approx Approximation) {
  Variables->startBlock(NumLanes);
  Calls.start(NumLanes);
  Calls.advance(MaxStepsOfCall, Random, Approximation);
  if (Calls.canAdvance())
    throw std::runtime_error(F.Name + " does not return");
  Calls.checkThatAllEnded();
}

Approx ptx::parseApprox(const std::string &Name) {
  for (size_t I = 0; I < ApproxNames.size(); ++I)
    if (Name == ApproxNames[I])
      return static_cast<Approx>(I);
  throw std::runtime_error("unknown approximation '" + Name + "'");
}
