//===- IntegerOpcodes.cpp - Integer, logic and predicate instructions -----===//

#include "Opcodes.h"
#include <algorithm>

using namespace ptx;

namespace {

__extension__ using Wide = unsigned __int128;
__extension__ using SignedWide = __int128;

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
    // PTX leaves a division by zero unspecified.
    binary("div", [](T A, T B) {
      return B == 0 ? Unspecified : uint64_t(SignedWide(A) / B);
    });
    binary("rem", [](T A, T B) {
      return B == 0 ? Unspecified : uint64_t(SignedWide(A) % B);
    });
    binary("min", [](T A, T B) { return std::min(A, B); });
    binary("max", [](T A, T B) { return std::max(A, B); });
    if (Type == ".s32") {
      binary("min.relu",
             [](T A, T B) { return std::max<T>(std::min(A, B), 0); });
      binary("max.relu", [](T A, T B) { return std::max<T>({A, B, 0}); });
    }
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
    for (bool GivesShift : {false, true})
      Table[(GivesShift ? "bfind.shiftamt" : "bfind") + Type] =
          makeOpcode<1>([=](uint64_t A) {
            auto Bits = Unsigned(T(A) < T(0) ? ~A : A);
            if (Bits == 0)
              return ~0U;
            unsigned Top = 63 - __builtin_clzll(Bits);
            return GivesShift ? Width - 1 - Top : Top;
          });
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
    Table["popc" + Type] =
        makeOpcode<1>([](uint64_t A) { return __builtin_popcountll(T(A)); });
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

template <typename T, typename Product>
static void addWideProducts(OpcodeTable &Table, const std::string &Type) {
  Table["mul.wide" + Type] =
      makeOpcode<2>([](T A, T B) { return Product(A) * Product(B); });
  Table["mad.wide" + Type] = makeOpcode<3>(
      [](T A, T B, Product C) { return Product(A) * Product(B) + C; });
}

template <typename A, typename B>
static void addByteProducts(OpcodeTable &Table, const std::string &Types) {
  Table["dp4a" + Types] =
      makeOpcode<3>([](uint32_t X, uint32_t Y, uint32_t Sum) {
        for (unsigned Shift = 0; Shift < 32; Shift += 8)
          Sum += A(X >> Shift) * B(Y >> Shift);
        return Sum;
      });
}

static void addAddressConversions(OpcodeTable &Table) {
  for (const std::string Name :
       {"global", "shared", "const", "local", "param"}) {
    uint64_t Window = getWindow(*findSpace(Name));
    Table["cvta." + Name + ".u64"] =
        makeOpcode<1>([=](uint64_t A) { return A + Window; });
    Table["cvta.to." + Name + ".u64"] =
        makeOpcode<1>([=](uint64_t A) { return A - Window; });
    Table["isspacep." + Name] = makeOpcode<1>(
        [=](uint64_t A) { return A - Window < getWindow(Space(1)); });
  }
  // Each cluster has one block.
  for (const std::string Name : {"shared::cta", "shared::cluster"})
    for (const std::string Stem : {"cvta.", "cvta.to."})
      Table[Stem + Name + ".u64"] = Table.at(Stem + "shared.u64");
  for (const char *Name : {"isspacep.shared::cta", "isspacep.shared::cluster"})
    Table[Name] = Table.at("isspacep.shared");
}

void ptx::addIntegerOpcodes(OpcodeTable &Table) {
  addCarryChains<uint32_t>(Table, ".s32");
  addCarryChains<uint32_t>(Table, ".u32");
  addCarryChains<uint64_t>(Table, ".s64");
  addCarryChains<uint64_t>(Table, ".u64");
  addWidth<uint16_t>(Table);
  addWidth<uint32_t>(Table);
  addWidth<uint64_t>(Table);

  Table["lop3.b32"] = makeOpcode<4>([](auto... V) { return lookUp3(V...); });
  Table["prmt.b32"] =
      makeOpcode<3>([](auto... V) { return permuteBytes(V...); });
  Table["prmt.b32.f4e"] = makeOpcode<3>([](uint32_t A, uint32_t B, uint32_t C) {
    return permuteBytes(A, B, 0x3210 + 0x1111 * (C & 3));
  });
  for (unsigned Shift : {0, 16})
    Table[Shift == 0 ? "dp2a.lo.u32.u32" : "dp2a.hi.u32.u32"] =
        makeOpcode<3>([=](uint32_t A, uint32_t B, uint32_t C) {
          return C + (A & 0xFFFF) * (B >> Shift & 0xFF) +
                 (A >> 16) * (B >> Shift >> 8 & 0xFF);
        });
  addByteProducts<int8_t, int8_t>(Table, ".s32.s32");
  addByteProducts<int8_t, uint8_t>(Table, ".s32.u32");
  addByteProducts<uint8_t, int8_t>(Table, ".u32.s32");
  addByteProducts<uint8_t, uint8_t>(Table, ".u32.u32");
  Table["brev.b32"] = makeOpcode<1>(reverseBits);
  Table["brev.b64"] = makeOpcode<1>(
      [](uint64_t A) { return reverseBits(A) << 32 | reverseBits(A >> 32); });
  for (bool Wraps : {false, true}) {
    std::string Mode = Wraps ? ".wrap.b32" : ".clamp.b32";
    auto Limit = [=](uint32_t Count) {
      return Wraps ? Count % 32 : std::min(Count, 32U);
    };
    Table["bmsk" + Mode] = makeOpcode<2>([=](uint32_t Start, uint32_t Size) {
      return uint32_t(lowBits(Limit(Size)) << Limit(Start));
    });
    Table["shf.l" + Mode] =
        makeOpcode<3>([=](uint32_t Low, uint64_t High, uint32_t Count) {
          return (High << 32 | Low) << Limit(Count) >> 32;
        });
    Table["shf.r" + Mode] =
        makeOpcode<3>([=](uint32_t Low, uint64_t High, uint32_t Count) {
          return uint32_t((High << 32 | Low) >> Limit(Count));
        });
  }

  addWideProducts<uint16_t, uint32_t>(Table, ".u16");
  addWideProducts<int16_t, uint32_t>(Table, ".s16");
  addWideProducts<uint32_t, uint64_t>(Table, ".u32");
  addWideProducts<int32_t, uint64_t>(Table, ".s32");
  addAddressConversions(Table);

  Table["and.pred"] = makeOpcode<2>(std::bit_and<>());
  Table["or.pred"] = makeOpcode<2>(std::bit_or<>());
  Table["xor.pred"] = makeOpcode<2>(std::bit_xor<>());
  Table["not.pred"] = makeOpcode<1>(std::logical_not<>());
  Table["mov.pred"] = makeOpcode<1>([](uint64_t A) { return A != 0; });
}
