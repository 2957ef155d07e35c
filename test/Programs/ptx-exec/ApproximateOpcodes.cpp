//===- ApproximateOpcodes.cpp - Instructions with .approx -----------------===//

#include "Opcodes.h"

using namespace ptx;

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
            for (unsigned L = 0; L < S.NumLanes; ++L) {
              if (L > 0 && A[L] == A[L - 1] && B[L] == B[L - 1])
                Result[L] = Result[L - 1];
              else if constexpr (N == 1)
                Result[L] = F(A[L], S.Approximation);
              else
                Result[L] = F(A[L], B[L], S.Approximation);
            }
          }};
}

/// For these, the model is the correctly rounded result in every mode: the PTX
/// ISA bounds their errors only loosely, and libdevice relies on more.
static void addFunctions(OpcodeTable &Table) {
  using Function = double (*)(double);
  const std::pair<std::string, Function> Functions[] = {
      {"sin", std::sin},
      {"cos", std::cos},
      {"ex2", std::exp2},
      {"lg2", std::log2},
      {"tanh", std::tanh},
      {"sqrt", std::sqrt},
      {"rsqrt", [](double X) { return 1 / std::sqrt(X); }}};
  for (const auto &[Stem, F] : Functions) {
    Table[Stem + ".approx.f32"] = makeOpcode<1>(
        [F = F](uint64_t A) { return F32.encode(F(F32.decode(A))); });
    Table[Stem + ".approx.ftz.f32"] = makeOpcode<1>([F = F](uint64_t A) {
      return F32.flush(F32.encode(F(F32.decode(F32.flush(A)))));
    });
  }
  auto HalfPower = [](uint64_t A) {
    return F16.encode(std::exp2(F16.decode(A)));
  };
  auto BFloatPower = [](uint64_t A) {
    return BF16.flush(BF16.encode(std::exp2(BF16.decode(A))));
  };
  auto AddWithPair = [&](const std::string &Name, auto F) {
    Table[Name] = makeOpcode<1>(F);
    Table[Name + "x2"] = makeOpcode<1>(
        [F](uint64_t A) { return F(A >> 16) << 16 | F(A & 0xFFFF); });
  };
  AddWithPair("ex2.approx.f16", HalfPower);
  AddWithPair("ex2.approx.ftz.bf16", BFloatPower);
  for (const std::string Name : {"f16", "bf16"})
    AddWithPair("tanh.approx." + Name, [F = *findFormat(Name)](uint64_t A) {
      return F.encode(std::tanh(F.decode(A)));
    });
  Table["rsqrt.approx.f64"] = makeOpcode<1>([](uint64_t A) {
    return bitCast<uint64_t>(1 / std::sqrt(bitCast<double>(A)));
  });
  // As rcp.approx.ftz.f64, it works on the high 32 bits.
  Table["rsqrt.approx.ftz.f64"] = makeOpcode<1>([](uint64_t A) {
    constexpr uint64_t High = ~lowBits(32);
    return bitCast<uint64_t>(1 /
                             std::sqrt(bitCast<double>(F64.flush(A & High)))) &
           High;
  });
}

void ptx::addApproximateOpcodes(OpcodeTable &Table) {
  addFunctions(Table);
  Table["rcp.approx.ftz.f32"] = makeApproximate<1>([](uint64_t A, Approx Mode) {
    return F32.flush(approximate(1 / F32.decode(F32.flush(A)), 1, Mode));
  });
  Table["rcp.approx.ftz.f64"] = makeApproximate<1>(approximateReciprocal64);
  Table["div.full.f32"] =
      makeApproximate<2>([](uint64_t A, uint64_t B, Approx Mode) {
        return approximate(F32.decode(A) / F32.decode(B), 2, Mode);
      });
  Table["div.full.ftz.f32"] =
      makeApproximate<2>([](uint64_t A, uint64_t B, Approx Mode) {
        return F32.flush(approximate(
            F32.decode(F32.flush(A)) / F32.decode(F32.flush(B)), 2, Mode));
      });
  Table["div.approx.f32"] = makeApproximate<2>(approximateDivision);
  Table["div.approx.ftz.f32"] =
      makeApproximate<2>([](uint64_t A, uint64_t B, Approx Mode) {
        return F32.flush(approximateDivision(F32.flush(A), F32.flush(B), Mode));
      });
}
