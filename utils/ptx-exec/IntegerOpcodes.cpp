//===- IntegerOpcodes.cpp - Integer, logic and predicate instructions -----===//

#include "Opcodes.h"
#include <algorithm>

using namespace ptx;

namespace {

__extension__ using Wide = unsigned __int128;

/// Adds the instructions of one type. Registers hold values zero-extended.
template <typename T> struct TypeBuilder {
  using Unsigned = std::make_unsigned_t<T>;
  static constexpr unsigned Width = sizeof(T) * 8;
  OpcodeTable &Table;
  std::string Type;

  template <typename Fn> void binary(const std::string &Name, Fn F) {
    Table[Name + Type] = makeOpcode<2>(
        [F](uint64_t A, uint64_t B) { return Unsigned(F(T(A), T(B))); });
  }
  template <typename Fn> void compare(const std::string &Test, Fn F) {
    addComparison(Table, Test, Type,
                  [F](uint64_t A, uint64_t B) { return F(T(A), T(B)); });
  }

  void addCommon() {
    compare("eq", std::equal_to<T>());
    compare("ne", std::not_equal_to<T>());
    Table["mov" + Type] = makeOpcode<1>([](uint64_t A) { return Unsigned(A); });
    Table["selp" + Type] = makeOpcode<3>(
        [](uint64_t A, uint64_t B, uint64_t P) { return Unsigned(P ? A : B); });
    Table["shr" + Type] = makeOpcode<2>([](uint64_t A, uint64_t B) {
      auto Count = uint32_t(B);
      if (Count >= Width && std::is_unsigned_v<T>)
        return Unsigned(0);
      return Unsigned(T(A) >> std::min(Count, Width - 1));
    });
  }

  void addArithmetic() {
    addCommon();
    binary("add", std::plus<uint64_t>());
    binary("sub", std::minus<uint64_t>());
    binary("mul.lo", std::multiplies<uint64_t>());
    Table["mad.lo" + Type] = makeOpcode<3>(
        [](uint64_t A, uint64_t B, uint64_t C) { return Unsigned(A * B + C); });
    binary("min", [](T A, T B) { return std::min(A, B); });
    binary("max", [](T A, T B) { return std::max(A, B); });
    compare("lt", std::less<T>());
    compare("le", std::less_equal<T>());
    compare("gt", std::greater<T>());
    compare("ge", std::greater_equal<T>());
    Table["bfe" + Type] =
        makeOpcode<3>([](uint64_t A, uint64_t Start, uint64_t Size) {
          Size = std::min<uint64_t>(Size & 0xFF, Width);
          auto Top =
              Unsigned(T(A) >> std::min<uint64_t>(Start & 0xFF, Width - 1));
          bool IsEmpty =
              Size == 0 || (std::is_unsigned_v<T> && (Start & 0xFF) >= Width);
          return IsEmpty ? Unsigned(0)
                         : Unsigned(T(Top << (Width - Size)) >> (Width - Size));
        });
    binary("mul.hi", [](Wide A, Wide B) { return A * B >> Width; });
    if (std::is_signed_v<T>) {
      Table["neg" + Type] =
          makeOpcode<1>([](uint64_t A) { return Unsigned(-A); });
      Table["abs" + Type] =
          makeOpcode<1>([](uint64_t A) { return Unsigned(T(A) < 0 ? -A : A); });
    }
  }

  void addLogic() {
    addCommon();
    binary("and", std::bit_and<T>());
    binary("or", std::bit_or<T>());
    binary("xor", std::bit_xor<T>());
    Table["clz" + Type] = makeOpcode<1>([](uint64_t A) {
      return T(A) == 0 ? Width : __builtin_clzll(T(A)) - (64 - Width);
    });
    Table["bfi" + Type] = makeOpcode<4>(
        [](uint64_t A, uint64_t B, uint64_t Start, uint64_t Size) {
          Start &= 0xFF;
          if (Start >= Width)
            return T(B);
          uint64_t Field = lowBits(Size & 0xFF) << Start;
          return T((A << Start & Field) | (B & ~Field));
        });
    Table["not" + Type] = makeOpcode<1>([](uint64_t A) { return T(~A); });
    Table["shl" + Type] = makeOpcode<2>([](uint64_t A, uint64_t B) {
      return T(uint32_t(B) < Width ? A << uint32_t(B) : 0);
    });
  }
};

} // namespace

template <typename T> static void addWidth(OpcodeTable &Table) {
  std::string Width = std::to_string(sizeof(T) * 8);
  TypeBuilder<T>{Table, ".b" + Width}.addLogic();
  TypeBuilder<T>{Table, ".u" + Width}.addArithmetic();
  TypeBuilder<std::make_signed_t<T>>{Table, ".s" + Width}.addArithmetic();
}

static uint64_t lookUp3(uint64_t A, uint64_t B, uint64_t C, uint64_t Truth) {
  uint64_t Result = 0;
  for (unsigned Row = 0; Row < 8; ++Row)
    Result |= -(Truth >> Row & 1) & (Row & 4 ? A : ~A) & (Row & 2 ? B : ~B) &
              (Row & 1 ? C : ~C);
  return uint32_t(Result);
}

static uint64_t permuteBytes(uint64_t A, uint64_t B, uint64_t Selector) {
  uint64_t Bytes = uint32_t(A) | B << 32;
  uint64_t Result = 0;
  for (unsigned I = 0; I < 4; ++I, Selector >>= 4) {
    uint64_t Byte = Bytes >> (Selector & 7) * 8 & 0xFF;
    Result |= (Selector & 8 ? (Byte >> 7) * 0xFF : Byte) << I * 8;
  }
  return Result;
}

/// add, sub and mad of the type \p T, with a carry in or out.
template <typename T>
static void addCarryChains(OpcodeTable &Table, const std::string &Type) {
  constexpr unsigned Width = sizeof(T) * 8;
  auto Add = [&](const std::string &Stem, const std::string &Part,
                 unsigned NumSources, auto Sum) {
    for (auto [Reads, Writes] :
         {std::pair(false, true), {true, true}, {true, false}}) {
      std::string Name =
          Stem + (Reads ? "c" : "") + Part + (Writes ? ".cc" : "") + Type;
      auto Compute = [Sum, Reads = Reads](T A, T B, T C, uint64_t Carry) {
        return Sum(A, B, C, Reads && Carry);
      };
      Table[Name] = makeOpcode<4>([=](auto... V) { return T(Compute(V...)); });
      Table[Name].NumSources = NumSources;
      Table[Name + CarrySuffix] =
          makeOpcode<4>([=, Writes = Writes](T A, T B, T C, uint64_t Carry) {
            return Writes ? uint64_t(Compute(A, B, C, Carry) >> Width) : Carry;
          });
    }
  };
  Add("add", "", 2,
      [](Wide A, Wide B, Wide, bool Carry) { return A + B + Carry; });
  Add("sub", "", 2,
      [](Wide A, Wide B, Wide, bool Carry) { return A - B - Carry; });
  if (Type[1] != 'u')
    return;
  Add("mad", ".lo", 3,
      [](Wide A, Wide B, Wide C, bool Carry) { return T(A * B) + C + Carry; });
  Add("mad", ".hi", 3, [](Wide A, Wide B, Wide C, bool Carry) {
    return (A * B >> Width) + C + Carry;
  });
}

void ptx::addIntegerOpcodes(OpcodeTable &Table) {
  addCarryChains<uint32_t>(Table, ".u32");
  addCarryChains<uint64_t>(Table, ".s64");
  addCarryChains<uint64_t>(Table, ".u64");
  addWidth<uint16_t>(Table);
  addWidth<uint32_t>(Table);
  addWidth<uint64_t>(Table);

  Table["lop3.b32"] = makeOpcode<4>([](auto... V) { return lookUp3(V...); });
  Table["prmt.b32"] =
      makeOpcode<3>([](auto... V) { return permuteBytes(V...); });
  Table["brev.b32"] = makeOpcode<1>(reverseBits);
  Table["shf.l.wrap.b32"] =
      makeOpcode<3>([](uint32_t Low, uint64_t High, uint64_t Count) {
        return (High << 32 | Low) << Count % 32 >> 32;
      });

  Table["mul.wide.u16"] = makeOpcode<2>(
      [](uint64_t A, uint64_t B) { return (A & 0xFFFF) * (B & 0xFFFF); });
  Table["mul.wide.s16"] =
      makeOpcode<2>([](int16_t A, int16_t B) { return uint32_t(A * B); });
  Table["mul.wide.u32"] =
      makeOpcode<2>([](uint32_t A, uint32_t B) { return uint64_t(A) * B; });
  Table["mul.wide.s32"] =
      makeOpcode<2>([](int32_t A, int32_t B) { return int64_t(A) * B; });
  Table["mad.wide.u32"] = makeOpcode<3>(
      [](uint32_t A, uint32_t B, uint64_t C) { return uint64_t(A) * B + C; });
  // All state spaces share one memory.
  for (const char *Space : {"local", "to.local", "global", "to.global"})
    Table["cvta." + std::string(Space) + ".u64"] = Table.at("mov.u64");

  Table["and.pred"] = makeOpcode<2>(std::bit_and<>());
  Table["or.pred"] = makeOpcode<2>(std::bit_or<>());
  Table["xor.pred"] = makeOpcode<2>(std::bit_xor<>());
  Table["not.pred"] = makeOpcode<1>(std::logical_not<>());
  Table["mov.pred"] = makeOpcode<1>([](uint64_t A) { return A != 0; });
}
