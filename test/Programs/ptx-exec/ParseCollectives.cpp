//===- ParseCollectives.cpp - Instructions that wait for other threads ----===//

#include "Parser.h"

using namespace ptx;

void Parser::emitWarpSync(Register Members) {
  emit(Instruction::WarpBarrier).Operands = {Members};
  auto Order = [](const Sources &S, uint64_t *Result) {
    std::fill_n(Result, S.NumLanes, 0);
    // Lanes wait together if they are of one warp, and name the same members.
    std::map<std::pair<unsigned, uint32_t>, std::vector<unsigned>> Teams;
    for (unsigned L = 0; L < S.NumLanes; ++L)
      if (S.Mask[L])
        Teams[{L / WarpSize, S.Values[0][L]}].push_back(S.FirstThread + L);
    for (const auto &[Key, Threads] : Teams) {
      RaceDetector::Clock Barrier = S.Variables.Races.arrive({}, Threads);
      for (unsigned Thread : Threads)
        S.Variables.Races.leave(Barrier, Thread);
    }
  };
  emit({1, Order}, addRegister(), {Members});
}

void Parser::parseBarrier(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  Current.IsCounted = true;
  // All accesses are of one proxy, so a missing fence between two is not found.
  if (!Parts.take({"proxy"}).empty())
    return parseHint(Mnemonic);
  if (Parts.Stem == "barrier" && !Parts.take({"cluster"}).empty())
    return parseClusterBarrier(Parts);
  if (Parts.Stem == "fence" || Parts.Stem == "membar") {
    Parts.takeOrdering();
    Parts.take({"mbarrier_init", "sync_restrict::shared::cta",
                "sync_restrict::shared::cluster"});
    Parts.finish();
    return emit(forEachThread([](const Sources &S, unsigned, unsigned Thread) {
                  S.Variables.Races.fence(Thread);
                  return 0;
                }),
                addRegister(), {});
  }
  if (Mnemonic == "bar.warp.sync")
    return emitWarpSync(parseOperand());
  Parts.take({"cta"});
  Parts.take({"aligned"});
  std::string Action = Parts.take({"sync", "arrive", "red"});
  std::string Reduction =
      Action == "red" ? Parts.take({"popc", "and", "or"}) : "";
  if (Action != "sync" && Action != "arrive" &&
      (Reduction.empty() || Parts.take({"u32", "pred"}).empty()))
    throw notModelled(Mnemonic);
  Parts.finish();

  // {result,} barrier {, threads} {, predicate}
  std::vector<Register> Operands;
  do
    Operands.push_back(parseOperand());
  while (accept(","));
  Register Result = addRegister(), Predicate = 0;
  if (!Reduction.empty()) {
    Result = Operands.front();
    Predicate = Operands.back();
    Operands = {Operands.begin() + 1, Operands.end() - 1};
  }
  // All are true if none is false.
  if (Reduction == "and") {
    Register Given = std::exchange(Predicate, addRegister());
    emit(getOpcodes().at("not.pred"), Predicate, {Given});
  }
  Instruction &I = emit(Action == "arrive" ? Instruction::BlockArrival
                                           : Instruction::BlockBarrier);
  I.Result = Result;
  I.Operands = {Operands.at(0), Operands.size() > 1 ? Operands[1] : 0,
                Predicate};
  if (Reduction == "and" || Reduction == "or")
    emit(getOpcodes().at(Reduction == "or" ? "mov.pred" : "not.pred"), Result,
         {Result});
}

/// The last operand is the member mask. See WarpOpcodes.cpp.
void Parser::parseCollective(const std::string &Mnemonic) {
  auto Found = getOpcodes().find(Mnemonic);
  if (Found == getOpcodes().end())
    throw notModelled(Mnemonic);
  const Opcode &Op = Found->second;
  Register Result = parseOperand();
  Register IsInRange = accept("|") ? parseOperand() : addRegister();
  std::array<Register, 4> Operands = {};
  for (unsigned I = 0; I < Op.NumSources; ++I) {
    expect(",");
    Operands[I] = parseOperand();
  }
  Current.IsCounted = true;
  emit(Instruction::WarpBarrier).Operands = {Operands[Op.NumSources - 1]};
  Register Both = addRegister();
  emit(Op, Both, Operands);
  extract(Result, Both, 0, 32);
  extract(IsInRange, Both, 32, 1);
}

Register Parser::emitForWholeWarp(
    const std::function<uint64_t(const Sources &, unsigned Lane)> &Compute) {
  emit(Instruction::WarpBarrier).Operands = {addRegister(lowBits(WarpSize))};
  auto Run = [Compute](const Sources &S, uint64_t *Result) {
    for (unsigned L = 0; L < S.NumLanes; ++L) {
      if (S.Mask[L] && !S.Mask[L | (WarpSize - 1)])
        throw std::runtime_error("the warp of thread " +
                                 std::to_string(S.FirstThread + L) +
                                 " is not whole");
      Result[L] = S.Mask[L] ? Compute(S, L) : 0;
    }
  };
  Register Result = addRegister();
  emit({0, Run}, Result, {});
  return Result;
}
