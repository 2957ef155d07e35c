//===- ConversionOpcodes.cpp - cvt between types --------------------------===//

#include "Opcodes.h"
#include <algorithm>
#include <cmath>
#include <vector>

using namespace ptx;

static void addIntegerConversions(OpcodeTable &Table) {
  for (unsigned To : {8, 16, 32, 64})
    for (unsigned From : {8, 16, 32, 64})
      Table["cvt.u" + std::to_string(To) + ".u" + std::to_string(From)] =
          makeOpcode<1>([Mask = lowBits(std::min(To, From))](uint64_t A) {
            return A & Mask;
          });
  Table["cvt.s32.s16"] =
      makeOpcode<1>([](uint64_t A) { return uint32_t(int16_t(A)); });
  Table["cvt.rzi.u32.f32"] = makeOpcode<1>([](uint64_t A) {
    return uint32_t(std::fmin(std::fmax(F32.decode(A), 0), UINT32_MAX));
  });
}

namespace {

/// What follows "cvt" in a mnemonic.
struct Modifiers {
  std::string Text;
  Round Rounding;
  bool Relu, Saturate;
};

/// fp8, fp6 and fp4. They are laid out like the others, but their highest
/// exponent may hold numbers.
struct MiniFloat {
  const char *Name;
  FloatFormat Layout;
  uint64_t Largest;

  unsigned laneBits() const { return Layout.bits() == 4 ? 4 : 8; }
  /// With one more exponent bit, and so a bias that is 2^(bits-1) higher.
  FloatFormat roomy() const {
    return {Layout.ExponentBits + 1, Layout.FractionBits};
  }
  double decode(uint64_t Code) const {
    uint64_t Magnitude = Layout.magnitude(Code);
    double Value = roomy().decode(Magnitude) * rebias();
    if (Magnitude > Largest)
      Value = Magnitude == Layout.infinity() ? INFINITY : NAN;
    return Code & Layout.signBit() ? -Value : Value;
  }
  uint64_t encode(double Value) const {
    if (std::isnan(Value))
      return Layout.signBit() - 1;
    return std::min(roomy().encode(std::abs(Value) / rebias()), Largest) |
           (std::signbit(Value) ? Layout.signBit() : 0);
  }
  double rebias() const {
    return std::ldexp(1, 1 << (Layout.ExponentBits - 1));
  }
};

} // namespace

static constexpr MiniFloat MiniFloats[] = {{"e4m3", {4, 3}, 0x7E},
                                           {"e5m2", {5, 2}, 0x7B},
                                           {"e2m3", {2, 3}, 0x1F},
                                           {"e3m2", {3, 2}, 0x1F},
                                           {"e2m1", {2, 1}, 0x7}};

/// More than PTX has. Which of them are legal is for ptxas to say.
static std::vector<Modifiers> getAllModifiers() {
  std::vector<Modifiers> All;
  for (auto [Text, Rounding] :
       {std::pair("", Round::Even), std::pair(".rn", Round::Even),
        std::pair(".rz", Round::Zero), std::pair(".rp", Round::Up),
        std::pair(".rm", Round::Down), std::pair(".rna", Round::Away)})
    for (std::string Flags :
         {"", ".relu", ".satfinite", ".relu.satfinite", ".satfinite.relu"})
      All.push_back({Text + Flags, Rounding,
                     Flags.find("relu") != std::string::npos,
                     Flags.find("sat") != std::string::npos});
  return All;
}

static double applyRelu(double Value, bool Relu) {
  return Relu && Value <= 0 ? 0 : Value;
}

/// Adds the form for two elements of \p From. \p F converts one.
template <typename Fn>
static void addPacked(OpcodeTable &Table, const std::string &Prefix,
                      unsigned ResultBits, const std::string &From,
                      unsigned SourceBits, Fn F) {
  auto Pack = [=](uint64_t High, uint64_t Low) {
    return F(High & lowBits(SourceBits)) << ResultBits |
           F(Low & lowBits(SourceBits));
  };
  if (SourceBits == 32)
    Table[Prefix + "x2." + From] = makeOpcode<2>(Pack);
  else
    Table[Prefix + "x2." + From + "x2"] =
        makeOpcode<1>([=](uint64_t A) { return Pack(A >> SourceBits, A); });
}

static void addFloatConversions(OpcodeTable &Table, const Modifiers &M) {
  for (const std::string To : {"f16", "bf16", "f32", "f64"})
    for (const std::string From : {"f16", "bf16", "f32", "f64"}) {
      auto Convert = [Result = *findFormat(To), Source = *findFormat(From),
                      Rounding = M.Rounding, Relu = M.Relu,
                      Saturate = M.Saturate](uint64_t A) {
        uint64_t Bits =
            Result.encode(applyRelu(Source.decode(A), Relu), Rounding);
        return Bits -
               (Saturate & (Result.magnitude(Bits) == Result.infinity()));
      };
      std::string Prefix = "cvt" + M.Text + "." + To;
      Table[Prefix + "." + From] = makeOpcode<1>(Convert);
      if (From == "f32")
        addPacked(Table, Prefix, 16, From, 32, Convert);
    }
}

static void addMiniFloatConversions(OpcodeTable &Table, const Modifiers &M) {
  for (const MiniFloat &Mini : MiniFloats) {
    auto From = [Mini, Relu = M.Relu](FloatFormat Source) {
      return [=](uint64_t A) {
        return Mini.encode(applyRelu(Source.decode(A), Relu));
      };
    };
    std::string Prefix = "cvt" + M.Text + ".";
    if (M.Saturate) {
      addPacked(Table, Prefix + Mini.Name, Mini.laneBits(), "f32", 32,
                From(F32));
      addPacked(Table, Prefix + Mini.Name, Mini.laneBits(), "f16", 16,
                From(F16));
    } else {
      addPacked(Table, Prefix + "f16", 16, Mini.Name, Mini.laneBits(),
                [Mini, Relu = M.Relu](uint64_t A) {
                  return F16.encode(applyRelu(Mini.decode(A), Relu));
                });
    }
  }
}

static void addUE8M0Conversions(OpcodeTable &Table, const Modifiers &M) {
  auto From = [Up = M.Rounding == Round::Up,
               Saturate = M.Saturate](FloatFormat Source) {
    return [=](uint64_t A) -> uint64_t {
      double Magnitude = std::abs(Source.decode(A));
      if (std::isnan(Magnitude))
        return 0xFF;
      double Exponent = std::logb(Magnitude);
      Exponent += Up && Magnitude != std::exp2(Exponent);
      return uint64_t(std::clamp(Exponent + 127, 0.0, 255.0 - Saturate));
    };
  };
  addPacked(Table, "cvt" + M.Text + ".ue8m0", 8, "f32", 32, From(F32));
  addPacked(Table, "cvt" + M.Text + ".ue8m0", 8, "bf16", 16, From(BF16));
}

static uint64_t convertToTF32(uint64_t A, Round Rounding, bool Relu,
                              bool Saturate) {
  constexpr int Dropped = F32.FractionBits - TF32.FractionBits;
  // There is no instruction for .rna. The code that ptxas emits for it cuts a
  // NaN short, which may leave an infinity.
  bool CutsNaN = Rounding == Round::Away && F32.isNaN(A);
  uint64_t Result =
      CutsNaN ? uint32_t(A) >> Dropped : TF32.encode(F32.decode(A), Rounding);
  if (Saturate && (CutsNaN || TF32.magnitude(Result) == TF32.infinity()))
    --Result;
  return Relu && (Result & TF32.signBit()) ? 0 : Result << Dropped;
}

void ptx::addConversionOpcodes(OpcodeTable &Table) {
  addIntegerConversions(Table);
  for (const Modifiers &M : getAllModifiers()) {
    addFloatConversions(Table, M);
    Table["cvt" + M.Text + ".tf32.f32"] = makeOpcode<1>(
        [Rounding = M.Rounding, Relu = M.Relu, Saturate = M.Saturate](
            uint64_t A) { return convertToTF32(A, Rounding, Relu, Saturate); });
    if (M.Rounding == Round::Even)
      addMiniFloatConversions(Table, M);
    else if (!M.Relu && (M.Rounding == Round::Zero || M.Rounding == Round::Up))
      addUE8M0Conversions(Table, M);
  }
  addPacked(Table, "cvt.rn.bf16", 16, "ue8m0", 8, [](uint64_t A) {
    return BF16.encode(A == 0xFF ? NAN : std::ldexp(1, int(A) - 127));
  });
  // ptxas makes a shift of this, so a NaN keeps its payload.
  Table["cvt.f32.bf16"] =
      makeOpcode<1>([](uint64_t A) { return uint32_t(A << 16); });
}
