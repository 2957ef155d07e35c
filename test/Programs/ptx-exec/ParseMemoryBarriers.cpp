//===- ParseMemoryBarriers.cpp - The statements of mbarrier ---------------===//

#include "MemoryBarriers.h"
#include "Parser.h"

using namespace ptx;

void Parser::parseMemoryBarrier(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  std::string Action = Parts.take({"init", "inval", "arrive", "arrive_drop",
                                   "test_wait", "try_wait", "pending_count"});
  std::string Transactions = Parts.take({"expect_tx", "complete_tx"});
  bool Arrives = startsWith(Action, "arrive"),
       Waits = Action == "test_wait" || Action == "try_wait",
       TakesParity = !Parts.take({"parity"}).empty(),
       IsRelaxed = !Parts.take({"relaxed"}).empty();
  Space Where = Parts.takeSpace();
  Parts.takeOrdering();
  Parts.take({"noComplete"});
  Parts.take({"b64"});
  Parts.finish();

  Current.IsCounted = true;
  bool HasResult = Arrives || Waits || Action == "pending_count";
  Register Result = HasResult ? parseOperand() : addRegister();
  accept(",");
  if (Action == "pending_count")
    return emit(makeOpcode<1>(&MemoryBarrier::getPendingCount), Result,
                {parseOperand()});
  Address At = parseAddress();
  // A count, a parity, or the state that an arrival gave. A time may follow.
  Register Operand = accept(",") ? parseOperand() : addRegister(1);
  if (accept(","))
    parseOperand();
  auto Run = [=](const Sources &S, unsigned L, unsigned Thread) -> uint64_t {
    MemoryBarrier B{S.Variables, Where, S.Values[0][L] + At.Offset, Thread};
    uint64_t Given = S.Values[1][L];
    if (Waits)
      return B.test(TakesParity ? Given : MemoryBarrier::getParity(Given),
                    !IsRelaxed);
    int64_t Count = uint32_t(Given);
    if (!Arrives && Transactions.empty()) {
      B.initialize(Action == "init" ? Count : 0);
      return 0;
    }
    int64_t Arrivals = !Arrives ? 0 : Transactions.empty() ? Count : 1;
    return B.apply({Arrivals, Action == "arrive_drop" ? Arrivals : 0,
                    Transactions.empty()          ? 0
                    : Transactions == "expect_tx" ? Count
                                                  : -Count,
                    Arrives && !IsRelaxed});
  };
  emit(forEachThread(Run), Result, {At.Base, Operand});
}

/// cp.async.mbarrier.arrive: some time later, the thread's copies so far
/// arrive, and then so does the thread.
void Parser::parseArrivalOfCopies(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  for (std::string_view Word : {"async", "mbarrier", "arrive", "b64"})
    Parts.take({Word});
  bool AddsOne = Parts.take({"noinc"}).empty();
  Space Where = Parts.takeSpace();
  Parts.finish();
  Address At = parseAddress();
  auto Run = [=](const Sources &S, unsigned L, unsigned Thread) {
    MemoryBarrier B{S.Variables, Where, S.Values[0][L] + At.Offset, Thread};
    if (AddsOne)
      B.apply({-1, 0, 0, /*Releases=*/false});
    S.Variables.Late.add([B, Count = S.Variables.countCopies(Thread)] {
      B.Variables.finishFirstCopies(B.Thread, Count);
      B.apply({1});
    });
    return 0;
  };
  Current.IsCounted = true;
  emit(forEachThread(Run), addRegister(), {At.Base});
}
