//===- ConversionOpcodes.cpp - cvt between types --------------------------===//

#include "MiniFloats.h"
#include "Opcodes.h"
#include <algorithm>
#include <cmath>
#include <vector>

using namespace ptx;

static void addIntegerResizes(OpcodeTable &Table) {
  for (unsigned To : {8, 16, 32, 64})
    for (unsigned From : {8, 16, 32, 64})
      for (const std::string Result : {"cvt.u", "cvt.s"}) {
        std::string Stem = Result + std::to_string(To);
        Table[Stem + ".u" + std::to_string(From)] = makeOpcode<1>(
            [=](uint64_t A) { return A & lowBits(std::min(To, From)); });
        Table[Stem + ".s" + std::to_string(From)] = makeOpcode<1>(
            [=](uint64_t A) { return signExtend(A, From) & lowBits(To); });
      }
}

namespace {

/// What the modifiers of a cvt do. It is cheap to copy into an opcode.
struct Effects {
  Round Rounding;
  bool Relu, Saturate, ClearsNegativeZero;

  /// Applies .pzo to a result whose sign bit is \p Sign.
  uint64_t finish(uint64_t Bits, uint64_t Sign) const {
    return ClearsNegativeZero && Bits == Sign ? 0 : Bits;
  }
};

/// What follows "cvt" in a mnemonic.
struct Modifiers : Effects {
  std::string Text;
};

} // namespace

/// More than PTX has. Which of them are legal is for ptxas to say.
static std::vector<Modifiers> getAllModifiers() {
  std::vector<Modifiers> All;
  for (auto [Text, Rounding] :
       {std::pair("", Round::Even), std::pair(".rn", Round::Even),
        std::pair(".rz", Round::Zero), std::pair(".rp", Round::Up),
        std::pair(".rm", Round::Down), std::pair(".rna", Round::Away)})
    for (std::string Flags :
         {"", ".relu", ".satfinite", ".relu.satfinite", ".satfinite.relu"})
      for (bool PZO : {false, true})
        All.push_back({{Rounding, Flags.find("relu") != std::string::npos,
                        Flags.find("sat") != std::string::npos, PZO},
                       Text + Flags + (PZO ? ".pzo" : "")});
  return All;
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

/// A NaN from f64 keeps its sign and the top of its payload, and becomes quiet.
static uint64_t narrowNaN(uint64_t A, FloatFormat Result) {
  uint64_t Payload = (A & lowBits(F64.FractionBits)) >>
                     (F64.FractionBits - Result.FractionBits);
  uint64_t Quiet = uint64_t(1) << (Result.FractionBits - 1);
  return (A >> 63) * Result.signBit() | Result.infinity() | Quiet | Payload;
}

static void addFloatConversions(OpcodeTable &Table, const Modifiers &M) {
  for (const std::string To : {"f16", "bf16", "f32", "f64"})
    for (const std::string From : {"f16", "bf16", "f32", "f64"}) {
      auto Convert = [Result = *findFormat(To), Source = *findFormat(From),
                      M = Effects(M)](uint64_t A) {
        if (Source.bits() == 64 && Source.isNaN(A))
          return narrowNaN(A, Result);
        uint64_t Bits =
            Result.encode(applyRelu(Source.decode(A), M.Relu), M.Rounding);
        return M.finish(
            Bits - (M.Saturate & (Result.magnitude(Bits) == Result.infinity())),
            Result.signBit());
      };
      std::string Prefix = "cvt" + M.Text + "." + To;
      Table[Prefix + "." + From] = makeOpcode<1>(Convert);
      if (From == "f32" && findFormat(To)->bits() == 16)
        addPacked(Table, Prefix, 16, From, 32, Convert);
    }
}

/// Adds the packed forms from each wide type, with and without one scale for
/// both elements. \p Encode converts a number.
template <typename Fn>
static void addNarrowings(OpcodeTable &Table, const Modifiers &M,
                          const std::string &To, unsigned ResultBits,
                          Fn Encode) {
  for (const std::string Name : {"f32", "f16", "bf16"}) {
    FloatFormat From = *findFormat(Name);
    addPacked(Table, "cvt" + M.Text + "." + To, ResultBits, Name, From.bits(),
              [=](uint64_t A) { return Encode(From.decode(A)); });
    auto Pack = [=](uint64_t High, uint64_t Low, uint64_t Code) {
      double Scale = decodeUE8M0(Code & 0xFF);
      return Encode(From.decode(From.flush(High)) / Scale) << ResultBits |
             Encode(From.decode(From.flush(Low)) / Scale);
    };
    std::string Scaled =
        "cvt" + M.Text + ".scaled::n1::ue8m0." + To + "x2." + Name;
    if (Name == "f32")
      Table[Scaled] = makeOpcode<3>(Pack);
    else
      Table[Scaled + "x2"] = makeOpcode<2>(
          [=](uint64_t A, uint64_t Code) { return Pack(A >> 16, A, Code); });
  }
}

static void addMiniFloatConversions(OpcodeTable &Table, const Modifiers &M) {
  for (const MiniFloat &Mini : MiniFloats) {
    if (M.Saturate)
      addNarrowings(Table, M, Mini.Name, Mini.laneBits(),
                    [Mini, M = Effects(M)](double Value) {
                      return M.finish(
                          Mini.encode(applyRelu(Value, M.Relu), M.Rounding),
                          Mini.Layout.signBit());
                    });
    else
      addPacked(Table, "cvt" + M.Text + ".f16", 16, Mini.Name, Mini.laneBits(),
                [Mini, Relu = M.Relu](uint64_t A) {
                  return F16.encode(applyRelu(Mini.decode(A), Relu));
                });
  }
}

/// ue5m3 is the magnitude of this format of 9 bits.
static constexpr MiniFloat SignedE5M3 = {"ue5m3", {5, 3}, 0xFE};

static void addUE5M3Narrowings(OpcodeTable &Table, const Modifiers &M) {
  addNarrowings(Table, M, "ue5m3", 8, [M = Effects(M)](double Value) {
    bool StaysFinite =
        M.Saturate || (M.Rounding == Round::Zero && std::isfinite(Value));
    return SignedE5M3.encode(std::abs(Value), M.Rounding, StaysFinite);
  });
}

/// Adds the packed form with and without its scales. \p F converts one element,
/// given its scale.
template <typename Fn>
static void addScaled(OpcodeTable &Table, const Modifiers &M,
                      const std::string &To, unsigned ResultBits,
                      const std::string &From, unsigned SourceBits, Fn F) {
  addPacked(Table, "cvt" + M.Text + "." + To, ResultBits, From, SourceBits,
            [=](uint64_t A) { return F(A, 1); });
  auto Pack = [=](uint64_t High, uint64_t Low, uint64_t Scales) {
    return F(High & lowBits(SourceBits), decodeUE8M0(Scales >> 8 & 0xFF))
               << ResultBits |
           F(Low & lowBits(SourceBits), decodeUE8M0(Scales & 0xFF));
  };
  std::string Name = "cvt" + M.Text + ".scaled::n2::ue8m0." + To + "x2." + From;
  if (SourceBits == 32)
    Table[Name] = makeOpcode<3>(Pack);
  else
    Table[Name + "x2"] = makeOpcode<2>([=](uint64_t A, uint64_t Scales) {
      return Pack(A >> SourceBits, A, Scales);
    });
}

static void addScaledConversions(OpcodeTable &Table, const Modifiers &M) {
  auto ToBFloat = [Relu = M.Relu, Saturate = M.Saturate](double Value) {
    uint64_t Bits = BF16.encode(applyRelu(Value, Relu));
    return Bits - (Saturate && BF16.magnitude(Bits) == BF16.infinity());
  };
  for (const MiniFloat &Mini : MiniFloats)
    addScaled(Table, M, "bf16", 16, Mini.Name, Mini.laneBits(),
              [=](uint64_t A, double Scale) {
                return ToBFloat(Mini.decode(A) * Scale);
              });
  addScaled(Table, M, "bf16", 16, "ue5m3", 8, [=](uint64_t A, double Scale) {
    return ToBFloat(SignedE5M3.decode(A) * Scale);
  });
  addScaled(Table, M, "bf16", 16, "s2f6", 8, [=](uint64_t A, double Scale) {
    return ToBFloat(int8_t(A) * Scale / 64);
  });
  for (const std::string Name : {"f32", "bf16"}) {
    FloatFormat From = *findFormat(Name);
    addScaled(
        Table, M, "s2f6", 8, Name, From.bits(),
        [From, Relu = M.Relu, Truncates = M.Rounding == Round::Zero](
            uint64_t A, double Scale) -> uint64_t {
          double Exact = From.decode(A) * 64 / Scale;
          double Code = Truncates ? std::trunc(Exact) : std::nearbyint(Exact);
          return uint8_t(int(std::fmax(std::fmin(Code, 127), Relu ? 0 : -128)));
        });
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
  addIntegerResizes(Table);
  for (const Modifiers &M : getAllModifiers()) {
    addFloatConversions(Table, M);
    Table["cvt" + M.Text + ".tf32.f32"] =
        makeOpcode<1>([M = Effects(M)](uint64_t A) {
          return M.finish(convertToTF32(A, M.Rounding, M.Relu, M.Saturate),
                          F32.signBit());
        });
    if (M.Rounding == Round::Even || M.Rounding == Round::Zero) {
      addMiniFloatConversions(Table, M);
      addScaledConversions(Table, M);
    }
    if (!M.Relu && !M.ClearsNegativeZero)
      addUE5M3Narrowings(Table, M);
    if (!M.Relu && (M.Rounding == Round::Zero || M.Rounding == Round::Up))
      addUE8M0Conversions(Table, M);
  }
  addPacked(Table, "cvt.rn.bf16", 16, "ue8m0", 8,
            [](uint64_t A) { return BF16.encode(decodeUE8M0(A)); });
  addPacked(Table, "cvt.rn.f16", 16, "ue5m3", 8,
            [](uint64_t A) { return F16.encode(SignedE5M3.decode(A)); });
  Table["cvt.rn.ftz.f32.f64"] = makeOpcode<1>(
      [](uint64_t A) { return F32.flush(F32.encode(F64.decode(A))); });
  Table["cvt.ftz.f64.f32"] = makeOpcode<1>(
      [](uint64_t A) { return F64.encode(F32.decode(F32.flush(A))); });
  Table["cvt.ftz.f32.f16"] = Table.at("cvt.f32.f16");
  Table["cvt.ftz.f32.bf16"] =
      makeOpcode<1>([](uint64_t A) { return F32.flush(uint32_t(A << 16)); });
  // ptxas makes a shift of this, so a NaN keeps its payload.
  Table["cvt.f32.bf16"] =
      makeOpcode<1>([](uint64_t A) { return uint32_t(A << 16); });
}
