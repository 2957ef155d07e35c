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
template <bool IsBFloat, bool IsPair, bool Flushes> struct HalfBuilder {
  static constexpr FloatFormat Format = IsBFloat ? BF16 : F16;
  OpcodeTable &Table;
  std::string Type = std::string(Flushes ? ".ftz" : "") +
                     (IsBFloat ? ".bf16" : ".f16") + (IsPair ? "x2" : "");

  static double in(uint64_t Bits) {
    return Format.decode(Flushes ? Format.flush(Bits) : Bits & 0xFFFF);
  }
  static uint64_t out(double Value) {
    return Flushes ? Format.flush(Format.encode(Value)) : Format.encode(Value);
  }

  /// \p F works on doubles.
  template <unsigned N, typename Fn> static Opcode lift(Fn F) {
    return makeOpcode<N>([F](auto... V) {
      uint64_t Low = out(F(in(V)...));
      if constexpr (IsPair)
        return out(F(in(V >> 16)...)) << 16 | Low;
      return Low;
    });
  }

  /// setp on a pair gives its two predicates in bits 0 and 1.
  void compare(const std::string &Test, unsigned Outcomes) {
    auto Holds = [=](uint64_t A, uint64_t B) {
      double X = in(A), Y = in(B);
      return Outcomes >> (X < Y ? 0 : X == Y ? 1 : X > Y ? 2 : 3) & 1;
    };
    addComparison(Table, Test, Type, [=](uint64_t A, uint64_t B) {
      return Holds(A, B) | (IsPair ? Holds(A >> 16, B >> 16) << 1 : 0);
    });
  }

  void add() {
    Table["fma.rn" + Type] =
        lift<3>([](auto... V) { return multiplyAdd(V...); });
    Table["add.rn" + Type] = lift<2>([](double A, double B) { return A + B; });
    Table["sub.rn" + Type] = lift<2>([](double A, double B) { return A - B; });
    Table["mul.rn" + Type] = lift<2>([](double A, double B) { return A * B; });
    if constexpr (!IsBFloat) {
      auto Clamp = [](double X) { return X > 0 ? std::min(X, 1.0) : 0.0; };
      std::string Rest = Type;
      Rest.insert(Rest.rfind('.'), ".sat");
      Table["fma.rn" + Rest] =
          lift<3>([=](auto... V) { return Clamp(multiplyAdd(V...)); });
      Table["add.rn" + Rest] =
          lift<2>([=](double A, double B) { return Clamp(A + B); });
      Table["sub.rn" + Rest] =
          lift<2>([=](double A, double B) { return Clamp(A - B); });
      Table["mul.rn" + Rest] =
          lift<2>([=](double A, double B) { return Clamp(A * B); });
    }
    // Like all arithmetic, these do not keep the bits of a NaN.
    Table["abs" + Type] = lift<1>([](double A) { return std::abs(A); });
    Table["neg" + Type] = lift<1>(std::negate<>());
    addMinMax(Table, Type, [](auto F) { return lift<2>(F); });

    // The bits of a test are: less, equal, greater, unordered.
    unsigned Outcomes = 0;
    for (const char *Test : {"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                             "ltu", "equ", "leu", "gtu", "neu", "geu"})
      compare(Test, ++Outcomes);
    if constexpr (!IsPair && !Flushes) {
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
  HalfBuilder<false, false, false>{Table}.add();
  HalfBuilder<false, true, false>{Table}.add();
  HalfBuilder<false, false, true>{Table}.add();
  HalfBuilder<false, true, true>{Table}.add();
  HalfBuilder<true, false, false>{Table}.add();
  HalfBuilder<true, true, false>{Table}.add();
}
