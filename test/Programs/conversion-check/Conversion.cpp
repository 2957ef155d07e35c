//===- Conversion.cpp - What a function under test should compute ---------===//

#include "Conversion.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>
#include <numeric>

using namespace llvm;
using namespace ptx;

static std::optional<NumberFormat> findFormat(StringRef Name) {
  const NumberFormat Formats[] = {{"double", &APFloat::IEEEdouble(), 64},
                                  {"float", &APFloat::IEEEsingle(), 32},
                                  {"half", &APFloat::IEEEhalf(), 16},
                                  {"bfloat", &APFloat::BFloat(), 16},
                                  {"tf32", &APFloat::FloatTF32(), 32, 13},
                                  {"e4m3", &APFloat::Float8E4M3FN(), 8},
                                  {"e5m2", &APFloat::Float8E5M2(), 8},
                                  {"e2m3", &APFloat::Float6E2M3FN(), 8},
                                  {"e3m2", &APFloat::Float6E3M2FN(), 8},
                                  {"e2m1", &APFloat::Float4E2M1FN(), 4},
                                  {"ue8m0", nullptr, 8},
                                  {"s2f6", nullptr, 8},
                                  {"ue5m3", nullptr, 8}};
  for (const NumberFormat &Format : Formats)
    if (Format.Name == Name)
      return Format;
  return std::nullopt;
}

/// By code. The last is the value that the NaN takes the place of.
static const std::array<double, 256> &getUE5M3Values() {
  static const auto Values = [] {
    std::array<double, 256> All = {};
    for (int Code : seq(256))
      All[Code] = std::ldexp(Code < 8 ? Code : 8 + Code % 8,
                             std::max(Code / 8, 1) - 18);
    return All;
  }();
  return Values;
}

APFloat NumberFormat::decode(uint64_t Bits) const {
  if (Name == "s2f6")
    return APFloat(int8_t(Bits) / 64.0);
  if (Name == "ue5m3")
    return APFloat(uint8_t(Bits) == 0xFF ? NAN
                                         : getUE5M3Values()[uint8_t(Bits)]);
  if (Name == "ue8m0")
    return APFloat(Bits == 0xFF ? NAN : std::ldexp(1.0, int(Bits) - 127));
  return {*Semantics,
          APInt(64, Bits >> Padding).trunc(APFloat::getSizeInBits(*Semantics))};
}

std::optional<Conversion> Conversion::parse(StringRef Name) {
  SmallVector<StringRef> Parts(llvm::split(Name, '_'));
  if (Parts.size() < 4 || !findFormat(Parts[0]) || !findFormat(Parts[2]))
    return std::nullopt;
  Conversion C{"",
               *findFormat(Parts[0]),
               *findFormat(Parts[2]),
               StringSwitch<RoundingMode>(Parts[3])
                   .Case("rz", RoundingMode::TowardZero)
                   .Case("rp", RoundingMode::TowardPositive)
                   .Case("rm", RoundingMode::TowardNegative)
                   .Case("rna", RoundingMode::NearestTiesToAway)
                   .Default(RoundingMode::NearestTiesToEven),
               is_contained(Parts, "relu"),
               is_contained(Parts, "sat") || is_contained(Parts, "clamped"),
               is_contained(Parts, "scaled") || is_contained(Parts, "block") ||
                   is_contained(Parts, "ftz"),
               Parts[3] == "rs",
               is_contained(Parts, "block") || is_contained(Parts, "ftz"),
               is_contained(Parts, "nnan"),
               is_contained(Parts, "interleaved"),
               is_contained(Parts, "scrambled"),
               is_contained(Parts, "ftz"),
               is_contained(Parts, "pzo")};
  if (Parts.back().starts_with("v") &&
      to_integer(Parts.back().drop_front(), C.Length))
    Parts.pop_back();
  C.Scalar = join(Parts, "_");
  return C;
}

unsigned Conversion::getOrigin(unsigned Index) const {
  if (IsScrambled)
    return (11 * Index + 3) % Length;
  unsigned Word = 32 / Source.StorageBits;
  return IsInterleaved
             ? Index / Word * Word + Index % Word / 2 + Index % 2 * Word / 2
             : Index;
}

/// The code of a power of two, which is all that ue8m0 has.
static uint64_t toUE8M0(const APFloat &Value, RoundingMode Mode,
                        bool Saturate) {
  if (Value.isNaN())
    return 0xFF;
  double Magnitude =
      std::clamp(std::abs(Value.convertToDouble()), 0x1p-127, 0x1p128);
  bool Truncates =
      Mode == RoundingMode::TowardZero || Mode == RoundingMode::TowardNegative;
  bool StaysFinite = Saturate || (Truncates && Value.isFinite());
  int Exponent = 0;
  double Fraction = std::frexp(Magnitude, &Exponent);
  bool RoundsUp =
      !Truncates && (Mode == RoundingMode::TowardPositive ? Fraction > 0.5
                                                          : Fraction >= 0.75);
  return std::min(Exponent + 126 + RoundsUp, 0xFF - StaysFinite);
}

/// Searches the values for the neighbours of the magnitude.
static uint64_t toUE5M3(const APFloat &Value, RoundingMode Mode,
                        bool Saturate) {
  if (Value.isNaN())
    return 0xFF;
  const std::array<double, 256> &Values = getUE5M3Values();
  double Magnitude = std::abs(Value.convertToDouble());
  uint64_t Below =
      std::upper_bound(Values.begin(), Values.end() - 1, Magnitude) -
      Values.begin() - 1;
  double Tie = (Values[Below] + Values[Below + 1]) / 2;
  bool RoundsUp = Mode == RoundingMode::TowardPositive
                      ? Magnitude > Values[Below]
                  : Mode == RoundingMode::NearestTiesToAway ? Magnitude >= Tie
                  : Mode == RoundingMode::NearestTiesToEven
                      ? Magnitude > Tie || (Magnitude == Tie && Below % 2 == 1)
                      : Value.isInfinity();
  return std::min<uint64_t>(Below + RoundsUp, 0xFF - Saturate);
}

bool Conversion::keepsNaNPayload() const {
  return Source.Name == "double" &&
         is_contained({"float", "half", "bfloat"}, Result.Name);
}

bool Conversion::onlyMovesBits() const {
  return is_contained({"bfloat", "tf32"}, Source.Name) &&
         is_contained({"tf32", "float"}, Result.Name) && !Relu && !Saturate;
}

uint64_t Conversion::compute(uint64_t Bits) const {
  APFloat Value = Source.decode(Bits);
  if (FlushesInput && Value.isDenormal())
    Value = APFloat::getZero(Value.getSemantics(), Value.isNegative());
  if (IsScaled) {
    double Scale = findFormat("ue8m0")->decode(Bits >> 32).convertToDouble();
    Value = APFloat(Value.convertToDouble() *
                    (Result.StorageBits <= 8 ? 1 / Scale : Scale));
  }
  if (Relu && !Value.isNaN() && Value.isNegative())
    Value = APFloat::getZero(Value.getSemantics());
  if (Result.Name == "ue8m0")
    return toUE8M0(Value, Rounding, Saturate);
  if (Result.Name == "ue5m3")
    return toUE5M3(Value, Rounding, Saturate);
  if (Result.Name == "s2f6") {
    double Exact = Value.convertToDouble() * 64;
    double Code = Rounding == RoundingMode::TowardZero ? std::trunc(Exact)
                                                       : std::nearbyint(Exact);
    return uint8_t(Value.isNaN() ? 127 : int(std::clamp(Code, -128.0, 127.0)));
  }

  const fltSemantics &To = *Result.Semantics;
  if (Value.isNaN() && onlyMovesBits())
    return (Bits << (32 - Source.StorageBits)) & 0xFFFFE000;
  if (Value.isNaN() && Result.Name == "tf32" &&
      Rounding == RoundingMode::NearestTiesToAway) {
    // As the code that ptxas emits: the float is cut short, and then saturated.
    bool LosesInfo = false;
    if (Source.Name != "float")
      Value.convert(APFloat::IEEEsingle(), Rounding, &LosesInfo);
    return (Value.bitcastToAPInt().getZExtValue() & 0xFFFFE000) -
           (Saturate ? 0x2000 : 0);
  }
  if (Value.isNaN() && !keepsNaNPayload())
    return maskTrailingOnes<uint64_t>(APFloat::getSizeInBits(To) - 1)
           << Result.Padding;

  APFloat Largest = APFloat::getLargest(To, Value.isNegative());
  if (Saturate &&
      std::abs(Value.convertToDouble()) > std::abs(Largest.convertToDouble()))
    return Result.encode(Largest);
  bool LosesInfo = false;
  Value.convert(To, Rounding, &LosesInfo);
  if (ClearsNegativeZero && Value.isZero())
    Value.clearSign();
  return Result.encode(Value);
}

bool Conversion::hasNaN(uint64_t Input) const {
  return Source.decode(Input).isNaN() || (IsScaled && Input >> 32 == 0xFF);
}

bool Conversion::agree(uint64_t Input, uint64_t A, uint64_t B) const {
  bool HasOneNaN = Result.StorageBits <= 16 || keepsNaNPayload() ||
                   onlyMovesBits() ||
                   (Result.Name == "tf32" && Source.Name == "float");
  return A == B || (!HasOneNaN && hasNaN(Input) && Result.decode(A).isNaN() &&
                    Result.decode(B).isNaN() &&
                    (A & maskTrailingOnes<uint64_t>(Result.Padding)) == 0);
}

/// Every pattern of a float's bits down to the result's tie, over a choice of
/// the bits below.
static std::vector<uint64_t> getFloats(const NumberFormat &Result) {
  unsigned Precision =
      Result.Semantics
          ? std::min(APFloat::semanticsPrecision(*Result.Semantics), 11U)
      : Result.Name == "s2f6"  ? 8
      : Result.Name == "ue5m3" ? 4
                               : 1;
  unsigned LowBits = 23 - Precision;
  std::vector<uint32_t> Lows = {0, 1, (1U << LowBits) - 1};
  // Each bit alone, which a sticky bit must not lose.
  for (unsigned Bit = 1; Precision <= 4 && Bit < LowBits; ++Bit)
    Lows.push_back(1U << Bit);
  std::vector<uint64_t> Floats;
  for (uint32_t Low : Lows)
    for (uint64_t High = 0; High >> 32 == 0; High += 1U << LowBits)
      Floats.push_back(High | Low);
  return Floats;
}

/// A byte with every scale. Anything wider with one that brings it into the
/// range of the result or just beyond, and with any other.
static std::vector<uint64_t> getScaledInputs(Conversion Plain) {
  Plain.IsScaled = false;
  std::vector<uint64_t> Inputs;
  unsigned Bits = Plain.Source.StorageBits;
  for (auto [I, Input] : enumerate(Plain.getInputs())) {
    auto Add = [&, Input = Input](uint64_t Scale) {
      Inputs.push_back(Input | (Scale & 0xFF) << 32);
    };
    if (Bits <= 8) {
      for_each(seq(256), Add);
      continue;
    }
    auto [Least, Most] =
        Plain.Result.Name == "ue5m3" ? std::pair(-19, 17) : std::pair(-8, 2);
    if (const fltSemantics *To = Plain.Result.Semantics) {
      Least = ilogb(APFloat::getSmallest(*To)) - 2;
      Most = APFloat::semanticsMaxExponent(*To) + 1;
    }
    Add(int64_t(127) + ilogb(Plain.Source.decode(Input)) - Least -
        (I * 0x9E3779B1 >> 20) % (Most - Least + 1));
    Add(I * 0x9E3779B1 >> 16);
  }
  return Inputs;
}

std::vector<uint64_t> Conversion::getInputs() const {
  if (IsScaled)
    return getScaledInputs(*this);
  std::vector<uint64_t> Inputs;
  if (Source.StorageBits <= 16) {
    Inputs.resize(size_t(1) << Source.StorageBits);
    std::iota(Inputs.begin(), Inputs.end(), 0);
    return Inputs;
  }
  if (Source.Name == "tf32") {
    for (uint64_t High = 0; High < 1 << 19; ++High)
      Inputs.push_back(High << 13 | (High * 0x9E37 & 0x1FFF));
    return Inputs;
  }
  if (Source.Name == "float")
    return getFloats(Result);

  // Doubles: those floats, what lies just beside them, and the ends of the
  // range.
  for (uint64_t Float : getFloats(Result)) {
    if (Float & 0xFFF)
      continue;
    auto Double = bit_cast<uint64_t>(double(bit_cast<float>(uint32_t(Float))));
    append_range(Inputs, ArrayRef({Double, Double + 1, Double - 1}));
    if (Result.Name == "float")
      append_range(Inputs, ArrayRef({Double + (1 << 28), Double + (3 << 28)}));
  }
  return Inputs;
}
