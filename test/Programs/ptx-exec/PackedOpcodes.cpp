//===- PackedOpcodes.cpp - Packed integers, mixed pairs, and four fp8 -----===//

#include "MiniFloats.h"
#include "Opcodes.h"
#include <limits>

using namespace ptx;

template <typename T>
static void addPackedIntegers(OpcodeTable &Table, const std::string &Type) {
  using Operation = int64_t (*)(int64_t, int64_t);
  auto Add = [&](const std::string &Start, Operation F,
                 unsigned NumSources = 2) {
    Opcode &Added = Table[Start + Type] = makeOpcode<2>([=](uint64_t A,
                                                            uint64_t B) {
      uint64_t Result = 0;
      for (unsigned Shift = 0; Shift < 32; Shift += 8 * sizeof(T))
        Result |=
            uint64_t(std::make_unsigned_t<T>(F(T(A >> Shift), T(B >> Shift))))
            << Shift;
      return Result;
    });
    Added.NumSources = NumSources;
  };
  constexpr int64_t Most = std::numeric_limits<T>::max(),
                    Least = std::is_signed_v<T> ? -Most - 1 : 0;
  Add("add.sat",
      [](auto A, auto B) { return std::clamp(A + B, +Least, +Most); });
  if (sizeof(T) == 4)
    return;
  Add("sub.sat",
      [](auto A, auto B) { return std::clamp(A - B, +Least, +Most); });
  Add("add", [](auto A, auto B) { return A + B; });
  Add("sub", [](auto A, auto B) { return A - B; });
  Add("neg", [](auto A, auto) { return -A; }, 1);
  Add("min", [](auto A, auto B) { return std::min(A, B); });
  Add("max", [](auto A, auto B) { return std::max(A, B); });
  Add("min.relu",
      [](auto A, auto B) { return std::max<int64_t>(std::min(A, B), 0); });
  Add("max.relu", [](auto A, auto B) { return std::max<int64_t>({A, B, 0}); });
  Add("set.eq", [](auto A, auto B) { return -int64_t(A == B); });
  Add("set.ne", [](auto A, auto B) { return -int64_t(A != B); });
  Add("set.lt", [](auto A, auto B) { return -int64_t(A < B); });
  Add("set.le", [](auto A, auto B) { return -int64_t(A <= B); });
  Add("set.gt", [](auto A, auto B) { return -int64_t(A > B); });
  Add("set.ge", [](auto A, auto B) { return -int64_t(A >= B); });
  for (auto [Unsigned, Same] : {std::pair("set.lo", "set.lt"),
                                {"set.ls", "set.le"},
                                {"set.hi", "set.gt"},
                                {"set.hs", "set.ge"}})
    Table[Unsigned + Type] = Table.at(Same + Type);
}

/// The result of \p Stem, rounded to odd, so that it can be rounded again.
/// Every product here is exact. \p Rounding only decides the sign of a zero.
static double computeToOdd(const std::string &Stem,
                           const std::array<double, 3> &Of, Round Rounding) {
  if (Stem == "mul")
    return Of[0] * Of[1];
  double A = Stem == "fma" ? Of[0] * Of[1] : Of[0];
  double B = Stem == "fma" ? Of[2] : Stem == "sub" ? -Of[1] : Of[1];
  double Sum = Rounding == Round::Down ? -(-A - B) : A + B;
  // Knuth's two-sum.
  double PartOfB = Sum - A, Lost = (A - (Sum - PartOfB)) + (B - PartOfB);
  bool IsOdd = bitCast<uint64_t>(Sum) & 1;
  return !std::isfinite(Sum) || Lost == 0 || IsOdd
             ? Sum
             : std::nextafter(Sum, Lost * INFINITY);
}

namespace {

/// The type of a register that holds several numbers.
struct Packing {
  std::string Name;
  unsigned FieldBits;
  std::function<double(uint64_t)> Decode;
};

} // namespace

static Opcode makePacked(const std::string &Stem,
                         const std::vector<Packing> &Types, unsigned Count,
                         Round Rounding, unsigned ResultBits,
                         const std::function<uint64_t(double)> &Encode) {
  auto Compute = [=](const Sources &S, uint64_t *Results) {
    for (unsigned Lane = 0; Lane < S.NumLanes; ++Lane) {
      uint64_t Result = 0;
      for (unsigned Element = 0; Element < Count; ++Element) {
        std::array<double, 3> Numbers = {};
        for (size_t I = 0; I < Types.size(); ++I)
          Numbers[I] = Types[I].Decode(S.Values[I][Lane] >>
                                           Element * Types[I].FieldBits &
                                       lowBits(Types[I].FieldBits));
        Result |= Encode(computeToOdd(Stem, Numbers, Rounding))
                  << Element * ResultBits;
      }
      Results[Lane] = Result;
    }
  };
  return {unsigned(Types.size()), Compute};
}

static void addMixedPairs(OpcodeTable &Table, const std::string &Name,
                          const std::string &OtherName) {
  FloatFormat Format = *findFormat(Name), Other = *findFormat(OtherName);
  Packing Narrow = {"." + Name + "x2", 16,
                    [=](uint64_t A) { return Format.decode(A); }};
  Packing Floats = {".f32x2", 32, [](uint64_t A) { return F32.decode(A); }};
  for (auto [Text, Rounding] : {std::pair("", Round::Even),
                                {".rn", Round::Even},
                                {".rz", Round::Zero},
                                {".rm", Round::Down},
                                {".rp", Round::Up}}) {
    auto Encode = [Rounding = Rounding](double Value) {
      return F32.encode(Value, Rounding);
    };
    std::string Rest = Text + Floats.Name + Narrow.Name + Floats.Name;
    for (const std::string Stem : {"add", "sub"})
      Table[Stem + Rest] =
          makePacked(Stem, {Narrow, Floats}, 2, Rounding, 32, Encode);
    Table["fma" + Rest + Floats.Name] =
        makePacked("fma", {Narrow, Floats, Floats}, 2, Rounding, 32, Encode);
  }

  bool Flushes = Name == "f16";
  if (Flushes)
    Floats.Decode = [](uint64_t A) { return F32.decode(F32.flush(A)); };
  for (const std::string Stem : {"add", "sub", "mul"})
    Table[Stem + (Flushes ? ".rz.ftz" : ".rz") + Narrow.Name + ".f32x2.f32x2"] =
        makePacked(Stem, {Floats, Floats}, 2, Round::Zero, 16,
                   [=](double Value) {
                     uint64_t Bits = Format.encode(Value, Round::Zero);
                     return Flushes ? Format.flush(Bits) : Bits;
                   });

  Packing Converted = {"." + OtherName + "x2", 16, [=](uint64_t A) {
                         return Format.decode(Format.encode(Other.decode(A)));
                       }};
  Table["mul" + Narrow.Name + Narrow.Name + Converted.Name] =
      makePacked("mul", {Narrow, Converted}, 2, Round::Even, 16,
                 [=](double Value) { return Format.encode(Value); });
}

static Packing getQuad(const MiniFloat &Mini) {
  return {"." + std::string(Mini.Name) + "x4", Mini.laneBits(),
          [=](uint64_t A) { return Mini.decode(A); }};
}

static void addFP8Arithmetic(OpcodeTable &Table, const MiniFloat &Result,
                             bool Saturate) {
  std::vector<Packing> Quads = {{".ue8m0x4", 8, decodeUE8M0}};
  for (const MiniFloat &Mini : MiniFloats)
    Quads.push_back(getQuad(Mini));
  Quads.push_back({".e2m1p4x4", 8, Quads.back().Decode});

  Packing Own = getQuad(Result);
  auto Add = [&](const std::string &Stem, const std::string &Named,
                 const std::vector<Packing> &Types) {
    std::string Rest = (Saturate ? ".satfinite" : "") + Own.Name + Named;
    Table[Stem + Rest] = Table[Stem + ".rn" + Rest] =
        makePacked(Stem, Types, 4, Round::Even, 8, [=](double Value) {
          return Result.encode(Value, Round::Even, Saturate);
        });
  };
  for (const Packing &A : Quads) {
    Add("add", A.Name, {A, Own});
    Add("sub", A.Name, {A, Own});
    for (const Packing &B : Quads) {
      Add("mul", A.Name + B.Name, {A, B});
      Add("fma", A.Name + B.Name, {A, B, Own});
    }
  }
}

void ptx::addPackedOpcodes(OpcodeTable &Table) {
  addPackedIntegers<uint8_t>(Table, ".u8x4");
  addPackedIntegers<int8_t>(Table, ".s8x4");
  addPackedIntegers<uint16_t>(Table, ".u16x2");
  addPackedIntegers<int16_t>(Table, ".s16x2");
  addPackedIntegers<uint32_t>(Table, ".u32");
  addMixedPairs(Table, "f16", "bf16");
  addMixedPairs(Table, "bf16", "f16");
  for (const MiniFloat &Result : MiniFloats)
    if (Result.Layout.bits() == 8)
      for (bool Saturate : {false, true})
        addFP8Arithmetic(Table, Result, Saturate);
}
