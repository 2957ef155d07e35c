//===- ParseCopies.cpp - Moves of matrices, and cp.async ------------------===//

#include "Parser.h"

using namespace ptx;

/// Eight lanes give the addresses of the rows of each matrix of 8 x 8. A lane
/// has two neighbours in a row, or with .trans in a column.
void Parser::parseMatrixAccess(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  bool IsLoad = Parts.Stem == "ldmatrix";
  auto [Values, At] = parseValuesAndAddress(IsLoad);
  for (const std::string &Word :
       {"x" + std::to_string(Values.size()), std::string("sync"),
        std::string("aligned"), std::string("m8n8"), std::string("b16")})
    if (Parts.take({Word}).empty())
      throw notModelled(Mnemonic);
  bool Transposes = !Parts.take({"trans"}).empty();
  Space Where = Parts.takeSpace();
  Parts.finish();

  // The warp accesses memory as one, so its lanes cannot race with this.
  Current.IsCounted = true;
  Register AllLanes = addRegister(lowBits(WarpSize));
  emitWarpSync(AllLanes);
  // A result may be the address too, so they are written last.
  std::vector<Register> Loaded;
  Loaded.reserve(Values.size());
  for (unsigned Matrix = 0; Matrix < Values.size(); ++Matrix) {
    Loaded.push_back(emitForWholeWarp([=, At = At, Value = Values[Matrix]](
                                          const Sources &S, unsigned Lane) {
      auto Pair =
          bitCast<std::array<uint16_t, 2>>(uint32_t(S.Registers[Value][Lane]));
      for (unsigned I : {0, 1}) {
        unsigned Row = Lane % WarpSize / 4, Column = Lane % 4 * 2 + I;
        if (Transposes)
          std::swap(Row, Column);
        unsigned Giver = Lane / WarpSize * WarpSize + 8 * Matrix + Row;
        Memory::Request Element{
            Where,
            S.Registers[At.Base][Giver] + At.Offset + uint64_t(2) * Column, 2,
            Column == 0 ? 16U : 2U, S.FirstThread + Lane};
        if (IsLoad)
          std::memcpy(&Pair[I], S.Variables.read(Element), 2);
        else
          S.Variables.write(Element, &Pair[I]);
      }
      return bitCast<uint32_t>(Pair);
    }));
  }
  emitWarpSync(AllLanes);
  for (size_t I = 0; IsLoad && I < Values.size(); ++I)
    extract(Values[I], Loaded[I], 0, 32);
}

void Parser::parseTransposition(const std::string &Mnemonic) {
  if (Mnemonic != "movmatrix.sync.aligned.m8n8.trans.b16")
    throw notModelled(Mnemonic);
  Register Result = parseOperand();
  expect(",");
  Register Matrix = parseOperand();
  Current.IsCounted = true;
  Register Pairs = emitForWholeWarp([=](const Sources &S, unsigned Lane) {
    unsigned Column = Lane % WarpSize / 4;
    uint64_t Pair = 0;
    for (unsigned I : {0, 1}) {
      unsigned Row = Lane % 4 * 2 + I;
      unsigned Owner = Lane / WarpSize * WarpSize + 4 * Row + Column / 2;
      Pair |= (S.Registers[Matrix][Owner] >> Column % 2 * 16 & 0xFFFF)
              << 16 * I;
    }
    return Pair;
  });
  extract(Result, Pairs, 0, 32);
}

void Parser::parseAsyncCopy(const std::string &Mnemonic) {
  if (startsWith(Mnemonic, "cp.async.bulk.prefetch"))
    return parseHint(Mnemonic);
  Current.IsCounted = true;
  auto EmitForEachThread = [&](auto Run) {
    emit(forEachThread([Run](const Sources &S, unsigned L, unsigned Thread) {
           Run(S, L, Thread);
           return 0;
         }),
         addRegister(), {});
  };
  bool WaitsForAll = Mnemonic == "cp.async.wait_all";
  if (WaitsForAll || Mnemonic == "cp.async.commit_group")
    EmitForEachThread([](const Sources &S, unsigned, unsigned Thread) {
      S.Variables.commitCopies(Thread);
    });
  if (WaitsForAll || Mnemonic == "cp.async.wait_group") {
    uint64_t Left = WaitsForAll ? 0 : parseNumber(next());
    EmitForEachThread([=](const Sources &S, unsigned, unsigned Thread) {
      S.Variables.finishCopies(Thread, Left);
    });
  }
  if (peek() == ";")
    return;

  ModifierSet Parts(Mnemonic);
  if (Parts.take({"async"}).empty() || Parts.take({"ca", "cg"}).empty() ||
      Parts.takeSpace() != Space::Shared || Parts.takeSpace() != Space::Global)
    throw notModelled(Mnemonic);
  bool HasPolicy = Parts.dropCacheHints();
  Parts.finish();
  Address To = parseAddress();
  expect(",");
  Address From = parseAddress();
  expect(",");
  unsigned Size = parseNumber(next());
  // The bytes to read, or a predicate that says to read none. The rest is zero.
  std::vector<Register> Others;
  while (accept(","))
    Others.push_back(parseOperand());
  Register Limit =
      Others.size() > size_t(HasPolicy) ? Others[0] : addRegister(Size);
  bool IsPredicate = Widths.count(Limit) && Widths.at(Limit) == 1;
  EmitForEachThread([=](const Sources &S, unsigned L, unsigned Thread) {
    uint64_t Read = S.Registers[Limit][L];
    if (IsPredicate)
      Read = Read & 1 ? 0 : Size;
    if (Read > Size)
      throw std::runtime_error("cp.async reads more than it writes");
    std::vector<uint8_t> Bytes(Size);
    if (Read != 0)
      std::copy_n(S.Variables.read({Space::Global,
                                    S.Registers[From.Base][L] + From.Offset,
                                    unsigned(Read), Size, Thread}),
                  Read, Bytes.begin());
    S.Variables.startCopy(Thread, S.Registers[To.Base][L] + To.Offset,
                          std::move(Bytes));
  });
}
