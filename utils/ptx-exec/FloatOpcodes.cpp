//===- FloatOpcodes.cpp - f32 and f64 instructions ------------------------===//

#include "Opcodes.h"
#include <cfenv>
#include <cmath>

using namespace ptx;

/// Runs \p Inner under one of the host's rounding modes.
static Opcode withRounding(int Mode, Opcode Inner) {
  if (Mode == FE_TONEAREST)
    return Inner;
  return {Inner.NumSources, [=](const Sources &S, uint64_t *Result) {
            std::fesetround(Mode);
            Inner.Compute(S, Result);
            std::fesetround(FE_TONEAREST);
          }};
}

namespace {

/// Adds the instructions of one type, with or without .ftz.
template <typename T, bool Flush> struct TypeBuilder {
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  static constexpr FloatFormat Format = sizeof(T) == 4 ? F32 : F64;
  OpcodeTable &Table;
  std::string Type =
      std::string(Flush ? ".ftz" : "") + ".f" + std::to_string(Format.bits());

  static T in(uint64_t Value) {
    return bitCast<T>(Bits(Flush ? Format.flush(Value) : Value));
  }
  /// f32 instructions give one NaN; f64 ones pass on payloads, as the host
  /// does.
  static uint64_t out(T Value) {
    uint64_t Result = bitCast<Bits>(Value);
    if (sizeof(T) == 4 && std::isnan(Value))
      return Format.signBit() - 1;
    return Flush ? Format.flush(Result) : Result;
  }
  template <unsigned N, typename Fn> static Opcode lift(Fn F) {
    return makeOpcode<N>([F](auto... V) { return out(F(in(V)...)); });
  }

  template <unsigned N, typename Fn>
  void rounded(const std::string &Name, Fn F) {
    for (auto [Modifier, Mode] :
         {std::pair(".rn", FE_TONEAREST), std::pair(".rz", FE_TOWARDZERO),
          std::pair(".rm", FE_DOWNWARD), std::pair(".rp", FE_UPWARD)})
      Table[Name + Modifier + Type] = withRounding(Mode, lift<N>(F));
  }

  /// \p Test is false for a NaN, and its twin with a 'u' is true.
  template <typename Fn> void compare(const std::string &Test, Fn F) {
    for (bool Unordered : {false, true})
      addComparison(Table, Unordered ? Test + "u" : Test, Type,
                    [=](uint64_t A, uint64_t B) {
                      return std::isunordered(in(A), in(B)) ? Unordered
                                                            : F(in(A), in(B));
                    });
  }

  /// Plain add, sub and mul are left out: ptxas may fuse them, or may not.
  void add() {
    rounded<2>("add", std::plus<T>());
    rounded<2>("sub", std::minus<T>());
    rounded<2>("mul", std::multiplies<T>());
    rounded<2>("div", std::divides<T>());
    rounded<1>("rcp", [](T A) { return 1 / A; });
    rounded<3>("fma", [](T A, T B, T C) { return std::fma(A, B, C); });
    Table["abs" + Type] = lift<1>([](T A) { return std::abs(A); });
    Table["neg" + Type] = lift<1>(std::negate<T>());
    addMinMax(Table, Type, [](auto F) { return lift<2>(F); });

    std::string Twice = Type + Type.substr(Type.rfind('.'));
    Table["cvt.rni" + Twice] = lift<1>([](T A) { return std::nearbyint(A); });
    Table["cvt.rzi" + Twice] = lift<1>([](T A) { return std::trunc(A); });
    Table["cvt.rmi" + Twice] = lift<1>([](T A) { return std::floor(A); });
    Table["cvt.rpi" + Twice] = lift<1>([](T A) { return std::ceil(A); });

    compare("eq", std::equal_to<T>());
    compare("ne", std::not_equal_to<T>());
    compare("lt", std::less<T>());
    compare("le", std::less_equal<T>());
    compare("gt", std::greater<T>());
    compare("ge", std::greater_equal<T>());
    for (bool IsNaN : {false, true})
      addComparison(Table, IsNaN ? "nan" : "num", Type,
                    [=](uint64_t A, uint64_t B) {
                      return std::isunordered(in(A), in(B)) == IsNaN;
                    });
    if (sizeof(T) == 4)
      Table["mul.rn" + Type + "x2"] = makeOpcode<2>([](uint64_t A, uint64_t B) {
        return out(in(A >> 32) * in(B >> 32)) << 32 |
               out(in(uint32_t(A)) * in(uint32_t(B)));
      });
    if (Flush)
      return;

    Table["copysign" + Type] = makeOpcode<2>([](uint64_t A, uint64_t B) {
      return (A & Format.signBit()) | Format.magnitude(B);
    });
    Table["testp.infinite" + Type] =
        makeOpcode<1>([](uint64_t A) { return std::isinf(in(A)); });
    std::string Untyped = ".b" + std::to_string(Format.bits());
    Table["mov" + Type] = Table.at("mov" + Untyped);
    Table["selp" + Type] = Table.at("selp" + Untyped);
  }
};

} // namespace

/// Scrambles \p Bits, so that Approx::Wild is erratic but repeatable.
static uint64_t hash(uint64_t Bits) {
  Bits *= 0x9E3779B97F4A7C15;
  return (Bits ^ Bits >> 32) * 0x9E3779B97F4A7C15;
}

/// The f32 that is furthest from \p Exact, yet within \p Ulps of it.
static uint64_t approximate(double Exact, int Ulps, Approx Mode) {
  if (Mode == Approx::Nearest || Exact == 0 || !std::isfinite(Exact))
    return F32.encode(Exact);
  bool IsHigh = Mode == Approx::Wild ? hash(bitCast<uint64_t>(Exact)) >> 63
                                     : Mode == Approx::High;
  double Magnitude = std::abs(Exact);
  auto Binade = bitCast<double>(bitCast<uint64_t>(Exact) & F64.infinity());
  double Error = Ulps * std::max(Binade * 0x1p-23, 0x1p-149);
  uint64_t Result =
      IsHigh ? F32.encode(Magnitude + Error, Round::Down)
             : F32.encode(std::max(Magnitude - Error, 0.0), Round::Up);
  if (Magnitude >= 0x1p128)
    Result = F32.infinity();
  return Result | (Exact < 0 ? F32.signBit() : 0);
}

/// Works on the high 32 bits. The PTX ISA gives no error bound, so Low and High
/// are one unit of those bits.
static uint64_t approximateReciprocal64(uint64_t A, Approx Mode) {
  constexpr uint64_t Unit = uint64_t(1) << 32;
  double Exact = 1 / bitCast<double>(F64.flush(A & -Unit));
  if (std::isnan(Exact))
    return 0x7FFFFFFF00000000;
  if (Mode == Approx::Wild)
    Exact *= double((hash(A) >> 48) | 1) * 0x1p-15;
  auto Bits = bitCast<uint64_t>(Exact);
  if (std::isnormal(Exact) && Mode != Approx::Wild)
    Bits += Mode == Approx::High ? Unit : Mode == Approx::Low ? -1 : Unit / 2;
  return F64.flush(Bits & -Unit);
}

static uint64_t approximateDivision(uint64_t A, uint64_t B, Approx Mode) {
  double Divisor = F32.decode(B);
  // The PTX ISA: above 2^126 the reciprocal is taken to be zero.
  if (std::abs(Divisor) > 0x1p126)
    Divisor *= INFINITY;
  return approximate(F32.decode(A) / Divisor, 2, Mode);
}

/// In a sweep, neighbouring lanes share their operands, and so their result.
template <unsigned N, typename Fn> static Opcode makeApproximate(Fn F) {
  return {N, [F](const Sources &S, uint64_t *Result) {
            const uint64_t *A = S.Values[0], *B = S.Values[N - 1];
            for (unsigned L = 0; L < NumLanes; ++L) {
              if (L > 0 && A[L] == A[L - 1] && B[L] == B[L - 1])
                Result[L] = Result[L - 1];
              else if constexpr (N == 1)
                Result[L] = F(A[L], S.Approximation);
              else
                Result[L] = F(A[L], B[L], S.Approximation);
            }
          }};
}

void ptx::addFloatOpcodes(OpcodeTable &Table) {
  TypeBuilder<float, false>{Table}.add();
  TypeBuilder<float, true>{Table}.add();
  TypeBuilder<double, false>{Table}.add();

  Table["rcp.approx.ftz.f32"] = makeApproximate<1>([](uint64_t A, Approx Mode) {
    return F32.flush(approximate(1 / F32.decode(F32.flush(A)), 1, Mode));
  });
  Table["rcp.approx.ftz.f64"] = makeApproximate<1>(approximateReciprocal64);
  Table["div.approx.f32"] = makeApproximate<2>(approximateDivision);
}
