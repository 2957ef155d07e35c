//===- ParseClusters.cpp - Clusters of one block --------------------------===//

#include "MemoryBarriers.h"
#include "Parser.h"

using namespace ptx;

/// mapa and getctarank.
void Parser::parseRank(const std::string &Mnemonic) {
  F.UsesClusters = Current.IsCounted = true;
  Register Result = parseOperand();
  expect(",");
  Register At = parseOperand();
  if (!accept(","))
    return extract(Result, addRegister(0), 0, 32);
  // The address in a block that does not exist is of no use.
  emit(makeOpcode<2>([](uint64_t Own, uint64_t Rank) {
         return uint32_t(Rank) == 0 ? Own : Unspecified;
       }),
       Result, {At, parseOperand()});
  extract(Result, Result, 0, getWidth(Mnemonic));
}

/// A wait is a loop, until each other thread has arrived as often, or has
/// ended.
void Parser::parseClusterBarrier(ModifierSet &Parts) {
  F.UsesClusters = true;
  bool Arrives = Parts.take({"arrive", "wait"}) == "arrive",
       IsRelaxed = Parts.take({"release", "relaxed", "acquire"}) == "relaxed";
  Parts.take({"aligned"});
  Parts.finish();
  auto Run = [=](const Sources &S, unsigned, unsigned Thread) {
    std::vector<uint64_t> &Arrivals = S.Variables.ClusterArrivals;
    uint64_t Own = Arrivals[Thread] += Arrives;
    // Even and odd phases release at different places.
    const void *Place = reinterpret_cast<const char *>(&Arrivals) + Own % 2;
    if (Arrives) {
      ++S.Variables.NumChanges;
      S.Variables.Races.writeAtomically(Place, Thread, !IsRelaxed,
                                        /*IsUpdate=*/true);
      return false;
    }
    if (*std::min_element(Arrivals.begin(), Arrivals.end()) < Own)
      return true;
    S.Variables.Races.readAtomically(Place, Thread, /*Acquires=*/true);
    return false;
  };
  Register MustWait = addRegister(0);
  size_t Start = F.Body.size();
  emit(forEachThread(Run), MustWait, {});
  Instruction &Loop = emit(Instruction::Branch);
  Loop.Target = Start;
  Loop.Guard = MustWait;
  Loop.IsGuardNegated = false;
}

/// The answer has the three indices of a block, and whether it was cancelled.
/// As on a GPU, a request may fail although blocks are left.
void Parser::parseLaunchControl(const std::string &Mnemonic) {
  F.UsesClusters = Current.IsCounted = true;
  ModifierSet Parts(Mnemonic);
  if (Parts.take({"try_cancel"}).empty()) {
    std::vector<Register> Results = parseVector();
    expect(",");
    Register Answer = parseOperand();
    size_t Word = !Parts.take({"is_canceled"}).empty()          ? 3
                  : !Parts.take({"get_first_ctaid::z"}).empty() ? 2
                  : !Parts.take({"get_first_ctaid::y"}).empty() ? 1
                                                                : 0;
    for (Register Result : Results) {
      extract(Result, Word < 2 ? Answer : UpperHalves.at(Answer), Word % 2 * 32,
              32);
      ++Word;
    }
    return;
  }
  Space Where = Parts.takeSpace();
  Address To = parseAddress();
  expect(",");
  Address Barrier = parseAddress();
  auto Run = [=](const Sources &S, unsigned L, unsigned Thread) {
    MemoryBarrier Done{S.Variables, Where, S.Values[1][L] + Barrier.Offset,
                       Thread};
    S.Variables.Late.add([=, At = S.Values[0][L] + To.Offset] {
      std::array<uint32_t, 4> Answer = Done.Variables.CancelBlock();
      Done.Variables.write({Where, At, 16, 16, Thread}, Answer.data());
      Done.completeTransactions(sizeof Answer);
    });
    return 0;
  };
  emit(forEachThread(Run), addRegister(), {To.Base, Barrier.Base});
}
