//===- HalfOpcodes.cpp - f16 and bf16 instructions ------------------------===//

#include "Opcodes.h"

using namespace ptx;

/// A * B + C, rounded to an odd double, which rounds to 16 bits as the exact
/// value would. The product is exact.
static double multiplyAdd(double A, double B, double C) {
  double Product = A * B, Sum = Product + C;
  double Part = Sum - Product;
  double Error = (Product - (Sum - Part)) + (C - Part);
  auto Bits = bitCast<uint64_t>(Sum);
  bool Moves = std::isfinite(Sum) & (Error != 0) & (Bits % 2 == 0);
  return bitCast<double>(Bits + (!Moves                     ? 0
                                 : (Error < 0) == (Sum < 0) ? 1
                                                            : -1));
}

namespace {

/// Adds the instructions of one format, on one or two elements.
template <bool IsBFloat, bool IsPair> struct HalfBuilder {
  static constexpr FloatFormat Format = IsBFloat ? BF16 : F16;
  OpcodeTable &Table;
  std::string Type =
      std::string(IsBFloat ? ".bf16" : ".f16") + (IsPair ? "x2" : "");

  /// \p F works on doubles.
  template <unsigned N, typename Fn> static Opcode lift(Fn F) {
    return makeOpcode<N>([F](auto... V) {
      uint64_t Low = Format.encode(F(Format.decode(V & 0xFFFF)...));
      if constexpr (IsPair)
        return Format.encode(F(Format.decode(V >> 16 & 0xFFFF)...)) << 16 | Low;
      return Low;
    });
  }

  /// setp on a pair gives its two predicates in bits 0 and 1, and set fills
  /// each half of a word with one of them.
  void compare(const std::string &Test, unsigned Outcomes) {
    auto Holds = [=](uint64_t A, uint64_t B) {
      double X = Format.decode(A & 0xFFFF), Y = Format.decode(B & 0xFFFF);
      return Outcomes >> (X < Y ? 0 : X == Y ? 1 : X > Y ? 2 : 3) & 1;
    };
    Table["setp." + Test + Type] = makeOpcode<2>([=](uint64_t A, uint64_t B) {
      return Holds(A, B) | (IsPair ? Holds(A >> 16, B >> 16) << 1 : 0);
    });
    if constexpr (IsPair)
      Table["set." + Test + ".u32" + Type] =
          makeOpcode<2>([=](uint64_t A, uint64_t B) {
            return 0xFFFFU * (Holds(A, B) | Holds(A >> 16, B >> 16) << 16);
          });
  }

  void add() {
    Table["fma.rn" + Type] =
        lift<3>([](auto... V) { return multiplyAdd(V...); });
    Table["add.rn" + Type] = lift<2>([](double A, double B) { return A + B; });
    Table["sub.rn" + Type] = lift<2>([](double A, double B) { return A - B; });
    Table["mul.rn" + Type] = lift<2>([](double A, double B) { return A * B; });
    constexpr uint64_t Signs = IsPair ? 0x80008000 : 0x8000;
    Table["abs" + Type] = makeOpcode<1>([](uint64_t A) { return A & ~Signs; });
    Table["neg" + Type] = makeOpcode<1>([](uint64_t A) { return A ^ Signs; });
    addMinMax(Table, Type, [](auto F) { return lift<2>(F); });

    // The bits of a test are: less, equal, greater, unordered.
    unsigned Outcomes = 0;
    for (const char *Test : {"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                             "ltu", "equ", "leu", "gtu", "neu", "geu"})
      compare(Test, ++Outcomes);
    if constexpr (!IsPair) {
      using Rounder = double (*)(double);
      const std::map<std::string, Rounder> Roundings = {{"rni", std::nearbyint},
                                                        {"rzi", std::trunc},
                                                        {"rmi", std::floor},
                                                        {"rpi", std::ceil}};
      for (const auto &[Name, F] : Roundings)
        Table["cvt." + Name + Type + Type] = lift<1>(F);
    }
  }
};

} // namespace

void ptx::addHalfOpcodes(OpcodeTable &Table) {
  HalfBuilder<false, false>{Table}.add();
  HalfBuilder<false, true>{Table}.add();
  HalfBuilder<true, false>{Table}.add();
  HalfBuilder<true, true>{Table}.add();
}
