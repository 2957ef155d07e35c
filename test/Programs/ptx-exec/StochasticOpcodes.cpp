//===- StochasticOpcodes.cpp - cvt.rs -------------------------------------===//
//
// docs/reference/special-values.md says which of this no hardware run has
// confirmed.
//
//===----------------------------------------------------------------------===//

#include "MiniFloats.h"
#include "Opcodes.h"

using namespace ptx;

/// The multiple of \p Format's last place that the float \p Bits becomes when
/// \p Noise, a fraction of that place, is added to its magnitude.
static double addAndCut(uint64_t Bits, double Noise, FloatFormat Format,
                        bool Relu) {
  double Value = applyRelu(F32.decode(Bits), Relu);
  if (!std::isfinite(Value))
    return Value;
  double Place =
      std::ldexp(1, std::max(std::ilogb(Value), Format.minExponent()) -
                        Format.FractionBits);
  double Whole = 0, Fraction = std::modf(std::abs(Value) / Place, &Whole);
  return std::copysign((Whole + (Fraction >= 1 - Noise)) * Place, Value);
}

static void addPairs(OpcodeTable &Table, const std::string &Flags, bool Relu,
                     bool Saturate) {
  for (const std::string Name : {"f16", "bf16"}) {
    auto Convert = [=, To = *findFormat(Name)](uint64_t A, uint64_t Random) {
      int Width = F32.FractionBits - To.FractionBits;
      // Unused bits must be zero. If they are not, the tests should notice.
      if (Random >> Width)
        return uint64_t(0xDEAD);
      uint64_t Bits =
          To.encode(addAndCut(A, std::ldexp(double(Random), -Width), To, Relu));
      return Bits - (Saturate && To.magnitude(Bits) == To.infinity());
    };
    Table["cvt.rs" + Flags + "." + Name + "x2.f32"] =
        makeOpcode<3>([=](uint64_t A, uint64_t B, uint64_t Random) {
          return Convert(A, Random >> 16 & 0xFFFF) << 16 |
                 Convert(B, Random & 0xFFFF);
        });
  }
}

/// The parser has put {a, b, e, f} into two words, the first of each pair low.
static void addQuadruples(OpcodeTable &Table, const std::string &Flags,
                          bool Relu) {
  for (const MiniFloat &Mini : MiniFloats) {
    unsigned Width = Mini.laneBits();
    auto ConvertPair = [=](uint64_t Pair, uint64_t Random) {
      auto Convert = [&](uint64_t A, uint64_t Bits) {
        return Mini.encode(
            addAndCut(A, double(Bits) * 0x1p-16, Mini.Layout, Relu));
      };
      return Convert(uint32_t(Pair), reverseBits(Random) >> 16) << Width |
             Convert(Pair >> 32, Random);
    };
    Table["cvt.rs" + Flags + "." + Mini.Name + "x4.f32"] =
        makeOpcode<3>([=](uint64_t AB, uint64_t EF, uint64_t Random) {
          auto Bytes = [&](int High, int Low) {
            return (Random >> 8 * High & 0xFF) << 8 |
                   (Random >> 8 * Low & 0xFF);
          };
          return ConvertPair(AB, Width == 8 ? Bytes(3, 2) : Bytes(3, 1))
                     << 2 * Width |
                 ConvertPair(EF, Width == 8 ? Bytes(1, 0) : Bytes(2, 0));
        });
  }
}

void ptx::addStochasticOpcodes(OpcodeTable &Table) {
  for (bool Relu : {false, true}) {
    std::string Flags = Relu ? ".relu" : "";
    addPairs(Table, Flags, Relu, /*Saturate=*/false);
    addPairs(Table, Flags + ".satfinite", Relu, /*Saturate=*/true);
    addQuadruples(Table, Flags + ".satfinite", Relu);
  }
}
