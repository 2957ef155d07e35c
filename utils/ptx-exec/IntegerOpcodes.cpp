//===- IntegerOpcodes.cpp - Integer, logic and predicate instructions -----===//

#include "Opcodes.h"
#include <algorithm>

using namespace ptx;

namespace {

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
    if (std::is_signed_v<T>)
      Table["neg" + Type] =
          makeOpcode<1>([](uint64_t A) { return Unsigned(-A); });
  }

  void addLogic() {
    addCommon();
    binary("and", std::bit_and<T>());
    binary("or", std::bit_or<T>());
    binary("xor", std::bit_xor<T>());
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

void ptx::addIntegerOpcodes(OpcodeTable &Table) {
  addWidth<uint16_t>(Table);
  addWidth<uint32_t>(Table);
  addWidth<uint64_t>(Table);

  Table["lop3.b32"] = makeOpcode<4>([](auto... V) { return lookUp3(V...); });
  Table["prmt.b32"] =
      makeOpcode<3>([](auto... V) { return permuteBytes(V...); });
  Table["brev.b32"] = makeOpcode<1>(reverseBits);
  Table["bfi.b32"] =
      makeOpcode<4>([](uint64_t A, uint64_t B, uint64_t Start, uint64_t Size) {
        Start = std::min<uint64_t>(Start & 0xFF, 32);
        uint64_t Field = lowBits(Size & 0xFF) << Start;
        return uint32_t((A << Start & Field) | (B & ~Field));
      });

  Table["mul.wide.u16"] = makeOpcode<2>(
      [](uint64_t A, uint64_t B) { return (A & 0xFFFF) * (B & 0xFFFF); });

  Table["and.pred"] = makeOpcode<2>(std::bit_and<>());
  Table["or.pred"] = makeOpcode<2>(std::bit_or<>());
  Table["xor.pred"] = makeOpcode<2>(std::bit_xor<>());
  Table["not.pred"] = makeOpcode<1>(std::logical_not<>());
  Table["mov.pred"] = makeOpcode<1>([](uint64_t A) { return A != 0; });
}
