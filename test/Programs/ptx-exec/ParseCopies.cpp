//===- ParseCopies.cpp - Moves of matrices, and cp.async ------------------===//

#include "Parser.h"

using namespace ptx;

namespace {
/// Each row of a matrix has 16 bytes, and one lane gives its address.
struct MatrixLayout {
  std::string Shape;
  bool Transposes;
  /// Of an element in a register, and in memory.
  unsigned Bits, BitsInMemory;

  /// The lane that has the address, and the column, for element \p Index in
  /// register \p Word of \p Lane.
  std::pair<unsigned, unsigned> locate(unsigned Lane, unsigned Word,
                                       unsigned Index) const {
    unsigned Row = Lane / 4, Column = Lane % 4 * (32 / Bits) + Index;
    if (Shape == "m16n16")
      return {Word / 2 * 16 + Column, Row + Word % 2 * 8};
    if (Shape == "m16n8")
      return {8 * Word + Lane % 4 * 2 + Index % 2, Row + Index / 2 * 8};
    if (Transposes)
      std::swap(Row, Column);
    return {8 * Word + Row, Column};
  }
};
} // namespace

void Parser::parseMatrixAccess(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  bool IsLoad = Parts.Stem == "ldmatrix";
  auto [Values, At] = parseValuesAndAddress(IsLoad);
  Parts.require({"sync"});
  Parts.require({"aligned"});
  MatrixLayout Layout{Parts.require({"m8n8", "m8n16", "m16n8", "m16n16"}),
                      !Parts.take({"trans"}).empty(), 8, 8};
  Parts.require({"x" + std::to_string(Values.size() /
                                      (Layout.Shape == "m16n16" ? 2 : 1))});
  if (Layout.Shape == "m8n8")
    Layout.Bits = Layout.BitsInMemory = getWidth(Parts.require({"b16"}));
  else if (Parts.require({"b8", "b8x16"}) == "b8x16")
    Layout.BitsInMemory = Parts.require({"b4x16_p64", "b6x16_p32"})[1] - '0';
  Space Where = Parts.takeSpace();
  Parts.finish();

  // The warp accesses memory as one, so its lanes cannot race with this.
  Current.IsCounted = true;
  Register AllLanes = addRegister(lowBits(WarpSize));
  emitWarpSync(AllLanes);
  // Before sm_80, even a lane that gives no row needs a valid address.
  if (Source.SM < 80)
    emitForWholeWarp([=, At = At](const Sources &S, unsigned Lane) {
      S.Variables.probe({Where, S.Registers[At.Base][Lane] + At.Offset, 16, 16,
                         S.FirstThread + Lane});
      return 0;
    });
  // A result may be the address too, so they are written last.
  std::vector<Register> Loaded;
  Loaded.reserve(Values.size());
  for (unsigned Matrix = 0; Matrix < Values.size(); ++Matrix) {
    Loaded.push_back(emitForWholeWarp(
        [=, At = At, Value = Values[Matrix]](const Sources &S, unsigned Lane) {
          uint32_t Word = IsLoad ? 0 : S.Registers[Value][Lane];
          for (unsigned I = 0; I < 32 / Layout.Bits; ++I) {
            auto [Giver, Column] = Layout.locate(Lane % WarpSize, Matrix, I);
            unsigned First = Column * Layout.BitsInMemory;
            Memory::Request Element{
                Where,
                S.Registers[At.Base][Lane / WarpSize * WarpSize + Giver] +
                    At.Offset + First / 8,
                (First % 8 + Layout.BitsInMemory + 7) / 8,
                Column == 0 ? 16U : 1U, S.FirstThread + Lane};
            uint32_t Bytes = Word >> I * Layout.Bits;
            if (!IsLoad) {
              S.Variables.write(Element, &Bytes);
              continue;
            }
            std::memcpy(&Bytes, S.Variables.read(Element), Element.Size);
            Word |= (Bytes >> First % 8 & lowBits(Layout.BitsInMemory))
                    << I * Layout.Bits;
          }
          return Word;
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
  if (Mnemonic.find(".bulk") != std::string::npos)
    return parseBulkCopy(Mnemonic);
  if (startsWith(Mnemonic, "cp.async.mbarrier"))
    return parseArrivalOfCopies(Mnemonic);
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
