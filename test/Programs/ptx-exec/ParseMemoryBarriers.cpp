//===- ParseMemoryBarriers.cpp - mbarrier, without transactions -----------===//

#include "Parser.h"

using namespace ptx;

namespace {

/// The 8 bytes of an mbarrier are opaque, so any layout will do.
struct MemoryBarrier {
  uint64_t Pending : 20, Expected : 20, Phase : 24;
};

} // namespace

static Memory::Request locate(Space Where, uint64_t Address, unsigned Thread) {
  return {Where, Address, 8, 8, Thread, {/*IsAtomic=*/true}};
}

/// Arrivals release at the barrier's first byte. The end of a phase passes
/// that on to the second byte, where waiters acquire: they must not see the
/// arrivals of the next phase.
static uint64_t arrive(Memory &Variables, Memory::Request What, uint64_t Count,
                       bool Drops) {
  bool EndsPhase = false;
  uint64_t Before = Variables.update(What, [&](uint64_t Old) {
    auto B = bitCast<MemoryBarrier>(Old);
    if (Count > B.Pending)
      throw std::runtime_error("thread " + std::to_string(What.Thread) +
                               " arrives at an mbarrier more often than that "
                               "expects");
    B.Pending -= Count;
    B.Expected -= Drops ? Count : 0;
    EndsPhase = B.Pending == 0;
    return bitCast<uint64_t>(
        EndsPhase ? MemoryBarrier{B.Expected, B.Expected, B.Phase + 1U} : B);
  });
  if (EndsPhase) {
    const uint8_t *Place = Variables.read(What);
    Variables.Races.passOn(Place, Place + 1);
  }
  return Before;
}

/// Whether the phase with \p Parity has ended.
static bool test(Memory &Variables, const Memory::Request &What,
                 uint64_t Parity, bool Acquires) {
  const uint8_t *Place = Variables.read(What);
  MemoryBarrier B{};
  std::memcpy(&B, Place, sizeof B);
  bool HasEnded = B.Phase % 2 != Parity % 2;
  if (HasEnded)
    Variables.Races.readAtomically(Place + 1, What.Thread, Acquires);
  return HasEnded;
}

void Parser::parseMemoryBarrier(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  std::string Action = Parts.take(
      {"init", "inval", "arrive", "arrive_drop", "test_wait", "try_wait"});
  bool Arrives = startsWith(Action, "arrive"),
       Waits = Action == "test_wait" || Action == "try_wait",
       TakesParity = !Parts.take({"parity"}).empty(),
       IsRelaxed = !Parts.take({"relaxed"}).empty();
  Space Where = Parts.takeSpace();
  Parts.takeOrdering();
  Parts.take({"noComplete"});
  Parts.take({"b64"});
  Parts.finish();

  Register Result = Arrives || Waits ? parseOperand() : addRegister();
  accept(",");
  Address At = parseAddress();
  // A count, a parity, or the state that an arrival gave. A time may follow.
  Register Operand = accept(",") ? parseOperand() : addRegister(1);
  if (accept(","))
    parseOperand();
  auto Run = [=](const Sources &S, unsigned L, unsigned Thread) -> uint64_t {
    Memory::Request What = locate(Where, S.Values[0][L] + At.Offset, Thread);
    uint64_t Given = S.Values[1][L];
    if (Waits)
      return test(S.Variables, What,
                  TakesParity ? Given : bitCast<MemoryBarrier>(Given).Phase,
                  !IsRelaxed);
    if (Arrives) {
      What.Order.Releases = !IsRelaxed;
      return arrive(S.Variables, What, uint32_t(Given),
                    Action == "arrive_drop");
    }
    // These two are plain writes, so a barrier must order them.
    What.Order = {};
    uint32_t Count = Action == "init" ? Given : 0;
    MemoryBarrier Fresh{Count, Count, 0};
    S.Variables.write(What, &Fresh);
    return 0;
  };
  Current.IsCounted = true;
  emit(forEachThread(Run), Result, {At.Base, Operand});
}
