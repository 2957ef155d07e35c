//===- ParseBulkCopies.cpp - Bulk copies, tensor copies and their maps ----===//
//
// A load reads at once, and writes late. A store does both late. So a program
// that does not wait reads junk, or stores what it has written since.
//
//===----------------------------------------------------------------------===//

#include "MemoryBarriers.h"
#include "Parser.h"
#include "TensorMaps.h"

using namespace ptx;

namespace {

/// One thread's copy.
struct BulkCopy {
  Memory &Variables;
  unsigned Thread;
  /// "add" or so, and the type of the elements. Either may be empty.
  std::string Operator, Type;
  bool FillsWithNaN = false;
  std::vector<Piece> Pieces = {};

  void startLoad(Space From, uint64_t Barrier) const;
  void store(Space To) const;

private:
  std::vector<uint8_t> read(Space Where, uint64_t Address,
                            unsigned Size) const {
    const uint8_t *Bytes = Variables.read({Where, Address, Size, 1, Thread});
    return {Bytes, Bytes + Size};
  }
};

} // namespace

/// As measured by others on GPUs, where the ISA is silent: the NaN is 0x7FF7 in
/// each half, and tf32 is rounded to nearest even.
void BulkCopy::startLoad(Space From, uint64_t Barrier) const {
  std::vector<uint8_t> All;
  for (const Piece &P : Pieces) {
    std::vector<uint8_t> Bytes(P.Size);
    if (P.Global)
      Bytes = read(From, *P.Global, P.Size);
    else if (FillsWithNaN)
      for (unsigned I = 0; I < P.Size; ++I)
        Bytes[I] = I % 2 == 0 ? 0xF7 : 0x7F;
    if (float Value = 0; P.Global && startsWith(Type, "tf32")) {
      std::memcpy(&Value, Bytes.data(), 4);
      double Unit = std::ldexp(1, std::max(std::ilogb(Value), -126) - 10);
      if (std::isfinite(Value))
        Value = float(std::nearbyint(Value / Unit) * Unit);
      std::memcpy(Bytes.data(), &Value, 4);
    }
    Variables.reserve(Thread, P.Shared, Bytes);
    All.insert(All.end(), Bytes.begin(), Bytes.end());
  }
  Variables.Late.add([*this, All, Barrier] {
    const uint8_t *Next = All.data();
    for (const Piece &P : Pieces)
      Variables.write({Space::Shared, P.Shared, P.Size, 1, Thread},
                      std::exchange(Next, Next + P.Size));
    MemoryBarrier{Variables, Space::Shared, Barrier, Thread}
        .completeTransactions(int64_t(All.size()));
  });
}

void BulkCopy::store(Space To) const {
  Update Combine;
  if (!Operator.empty())
    Combine = findUpdate(Operator, "." + Type.substr(0, Type.find('.')),
                         /*Flushes=*/Type == "f32.ftz");
  if (!Operator.empty() && !Combine)
    throw notModelled("a reduction of " + Type);
  for (const Piece &P : Pieces) {
    if (!P.Global)
      continue;
    bool IsPacked = Type == "b6x16_p32";
    std::vector<uint8_t> Bytes =
        read(Space::Shared, P.Shared, IsPacked ? 16 : P.Size);
    if (IsPacked) {
      std::vector<uint8_t> Elements = std::exchange(Bytes, {});
      Bytes.resize(P.Size);
      for (unsigned Bit = 0; Bit < 8 * P.Size; ++Bit)
        Bytes[Bit / 8] |= (Elements[Bit / 6] >> Bit % 6 & 1) << Bit % 8;
    }
    Memory::Request What{To, *P.Global, P.Size, 1, Thread, {bool(Combine)}};
    if (!Combine) {
      Variables.write(What, Bytes.data());
      continue;
    }
    uint64_t Operand = 0;
    std::memcpy(&Operand, Bytes.data(), P.Size);
    Variables.update(What,
                     [&](uint64_t Old) { return Combine(Old, Operand, 0); });
  }
}

static NativeTensorMap readMap(Memory &Variables, Space Where, uint64_t Address,
                               unsigned Thread) {
  NativeTensorMap Map;
  std::memcpy(&Map, Variables.read({Where, Address, sizeof Map, 64, Thread}),
              sizeof Map);
  return Map;
}

/// \p Mask has a bit for each byte of 16.
static std::vector<Piece> cutIntoPieces(uint64_t Shared, uint64_t Other,
                                        uint32_t Size, unsigned PieceSize,
                                        uint64_t Mask) {
  if ((Shared | Other | Size) % 16 != 0)
    throw std::runtime_error("a bulk copy is misaligned");
  std::vector<Piece> Pieces;
  for (uint32_t Done = 0; Done < Size; Done += PieceSize)
    if (Mask >> Done % 16 & 1)
      Pieces.push_back({Shared + Done, Other + Done, PieceSize});
  return Pieces;
}

void Parser::parseBulkGroup(const std::string &Mnemonic) {
  bool Commits = Mnemonic == "cp.async.bulk.commit_group";
  uint64_t Left = Commits ? 0 : parseNumber(next());
  emit(forEachThread([=](const Sources &S, unsigned, unsigned Thread) {
         if (Commits)
           S.Variables.Late.commitGroup(Thread);
         else
           S.Variables.Late.finishGroups(Thread, Left);
         return 0;
       }),
       addRegister(), {});
}

void Parser::parseBulkCopy(const std::string &Mnemonic) {
  Current.IsCounted = true;
  if (Mnemonic == "cp.async.bulk.commit_group" ||
      Mnemonic == "cp.async.bulk.wait_group" ||
      Mnemonic == "cp.async.bulk.wait_group.read")
    return parseBulkGroup(Mnemonic);
  ModifierSet Parts(Mnemonic);
  for (std::string_view Word :
       {"reduce", "async", "bulk", "tensor", "noftz", "cta_group::1"})
    Parts.take({Word});
  Parts.take({"tile", "tile::gather4", "tile::scatter4"});
  Parts.take({"mbarrier::complete_tx::bytes", "bulk_group"});
  Space To = Parts.takeSpace(), From = Parts.takeSpace();
  std::string Dimensions = Parts.take({"1d", "2d", "3d", "4d", "5d"});
  unsigned Rank = Dimensions.empty() ? 0 : Dimensions[0] - '0';
  std::string Operator =
      Parts.take({"add", "min", "max", "inc", "dec", "and", "or", "xor"});
  std::string Type = Parts.take(
      {"b32", "u32", "s32", "b64", "u64", "s64", "f16", "bf16", "f32", "f64"});
  bool IsMulticast = !Parts.take({"multicast::cluster"}).empty(),
       HasMask = !Parts.take({"cp_mask"}).empty(),
       HasPolicy = Parts.dropCacheHints();
  Parts.finish();

  auto ParseIf = [&](bool IsThere, uint64_t Otherwise) {
    return IsThere && accept(",") ? parseOperand() : addRegister(Otherwise);
  };
  std::vector<Register> Coordinates;
  Address Destination = parseAddress(&Coordinates);
  expect(",");
  Address Origin = parseAddress(&Coordinates);
  Register Size = ParseIf(Rank == 0, 0);
  Address Barrier =
      To == Space::Shared && accept(",") ? parseAddress() : Address();
  Register Blocks = ParseIf(IsMulticast, 1);
  ParseIf(HasPolicy, 0);
  Register Mask = ParseIf(HasMask, 0xFFFF);
  bool IsLoad = To == Space::Shared && Operator.empty();
  unsigned PieceSize = HasMask ? 1 : Type.empty() ? 16 : getWidth(Type) / 8;

  auto Run = [=](const Sources &S, unsigned L, unsigned Thread) {
    auto Locate = [&](const Address &At, Space Where) {
      uint64_t Sum = S.Registers[At.Base][L] + At.Offset;
      return Where == Space::Shared ? uint32_t(Sum) : Sum;
    };
    if (uint16_t(S.Registers[Blocks][L]) != 1)
      throw notModelled("a multicast to other blocks");
    uint64_t Shared = Locate(IsLoad ? Destination : Origin, Space::Shared),
             Other = IsLoad ? Locate(Origin, From) : Locate(Destination, To);
    BulkCopy Copy{S.Variables, Thread, Operator,
                  Type == "f32" ? "f32.ftz" : Type};
    if (Rank == 0) {
      Copy.Pieces = cutIntoPieces(Shared, Other, S.Registers[Size][L],
                                  PieceSize, S.Registers[Mask][L]);
    } else {
      NativeTensorMap Map = readMap(S.Variables, Space::Generic, Other, Thread);
      std::vector<int32_t> Start;
      Start.reserve(Coordinates.size());
      for (Register Each : Coordinates)
        Start.push_back(int32_t(S.Registers[Each][L]));
      Copy.Pieces = Map.locate(Start, Rank, Shared, !IsLoad);
      Copy.Type = Map.getTypeName();
      Copy.FillsWithNaN = Map.Fill != 0;
    }
    MemoryBarrier Done{S.Variables, Space::Shared,
                       Locate(Barrier, Space::Shared), Thread};
    if (IsLoad)
      Copy.startLoad(From, Done.Address);
    else if (To == Space::Global)
      S.Variables.Late.add([Copy] { Copy.store(Space::Global); }, Thread);
    else
      S.Variables.Late.add([=] {
        Copy.store(Space::Shared);
        Done.completeTransactions(int64_t(Copy.Pieces.size()) * PieceSize);
      });
    return 0;
  };
  emit(forEachThread(Run), addRegister(), {});
}

void Parser::parseMapChange(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  Current.IsCounted = true;
  Address At = parseAddress();
  expect(",");
  if (!Parts.take({"cp_fenceproxy"}).empty()) {
    Address From = parseAddress();
    expect(",");
    expect("128");
    emitWarpSync(addRegister(lowBits(WarpSize)));
    auto Run = [=](const Sources &S, unsigned L, unsigned Thread) {
      NativeTensorMap Map = readMap(S.Variables, Space::Shared,
                                    S.Values[1][L] + From.Offset, Thread);
      S.Variables.write(
          {Space::Global, S.Values[0][L] + At.Offset, sizeof Map, 64, Thread},
          &Map);
      return 0;
    };
    emit(forEachThread(Run), addRegister(), {At.Base, From.Base});
    return emitWarpSync(addRegister(lowBits(WarpSize)));
  }

  for (std::string_view Word : {"replace", "tile", "b1024", "b32", "b64"})
    Parts.take({Word});
  Space Where = Parts.takeSpace();
  std::string Field = Parts.takeAny();
  Parts.finish();
  Register Axis = addRegister(0), Value = parseOperand();
  if (accept(","))
    Axis = std::exchange(Value, parseOperand());
  auto Run = [=](const Sources &S, unsigned L, unsigned Thread) {
    uint64_t Place = S.Values[0][L] + At.Offset;
    NativeTensorMap Map = readMap(S.Variables, Where, Place, Thread);
    if (!Map.replace(Field, S.Values[1][L], S.Values[2][L]))
      throw notModelled(Mnemonic);
    S.Variables.write({Where, Place, sizeof Map, 64, Thread}, &Map);
    return 0;
  };
  emit(forEachThread(Run), addRegister(), {At.Base, Axis, Value});
}
