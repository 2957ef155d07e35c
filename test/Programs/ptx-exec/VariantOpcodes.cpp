//===- VariantOpcodes.cpp - Modifiers that build on other instructions ----===//

#include "Opcodes.h"

using namespace ptx;

/// \p Inner, with \p Before on each source and \p After on the result. Both
/// take a value, and \p After also the first two sources as they were.
template <typename BeforeFn, typename AfterFn>
static Opcode wrap(const Opcode &Inner, BeforeFn Before, AfterFn After) {
  return {Inner.NumSources, [=](const Sources &S, uint64_t *Result) {
            std::array<Lanes, 4> Changed;
            Sources Own = S;
            for (unsigned N = 0; N < Changed.size(); ++N) {
              for (unsigned L = 0; L < S.NumLanes; ++L)
                Changed[N][L] = Before(S.Values[N][L], N);
              Own.Values[N] = Changed[N].data();
            }
            Inner.Compute(Own, Result);
            for (unsigned L = 0; L < S.NumLanes; ++L)
              Result[L] = After(Result[L], S.Values[0][L], S.Values[1][L]);
          }};
}

static constexpr auto Unchanged = [](uint64_t Value, auto...) { return Value; };

/// \p Scalar on both halves, of \p Width bits each.
static Opcode pair(const Opcode &Scalar, unsigned Width) {
  auto OnHalf = [=](unsigned Shift) {
    return wrap(
        Scalar,
        [=](uint64_t Value, unsigned) {
          return Value >> Shift & lowBits(Width);
        },
        Unchanged);
  };
  return {Scalar.NumSources, [=, Low = OnHalf(0), High = OnHalf(Width)](
                                 const Sources &S, uint64_t *Result) {
            Lanes Upper;
            Low.Compute(S, Result);
            High.Compute(S, Upper.data());
            for (unsigned L = 0; L < S.NumLanes; ++L)
              Result[L] |= Upper[L] << Width;
          }};
}

static void addFloatVariants(OpcodeTable &Table, const std::string &Start,
                             unsigned NumNarrow) {
  auto Saturate = [](uint64_t Bits, auto...) {
    return F32.decode(Bits) > 0 ? F32.encode(std::min(F32.decode(Bits), 1.0))
                                : 0;
  };
  Table[Start + ".f32x2"] = pair(Table.at(Start + ".f32"), 32);
  Table[Start + ".ftz.f32x2"] = pair(Table.at(Start + ".ftz.f32"), 32);
  Table[Start + ".sat.f32"] =
      wrap(Table.at(Start + ".f32"), Unchanged, Saturate);
  // From sm_100 on, the first operands may have 16 bits.
  for (const std::string Name : {"f16", "bf16"}) {
    auto Widen = [=, Format = *findFormat(Name)](uint64_t Bits, unsigned N) {
      return N < NumNarrow ? F32.encode(Format.decode(Bits)) : Bits;
    };
    for (const std::string Type : {".f32", ".sat.f32"})
      Table[Start + Type + "." + Name] =
          wrap(Table.at(Start + Type), Widen, Unchanged);
  }
}

static void addMinMaxVariants(OpcodeTable &Table, const std::string &Start,
                              const std::string &Name) {
  auto Plain = Table.find(Start + "." + Name);
  if (Plain == Table.end())
    return;
  FloatFormat Format = *findFormat(Name);
  auto Magnitude = [=](uint64_t Bits, unsigned) {
    return Format.magnitude(Bits);
  };
  const Opcode &Signed = Table[Start + ".xorsign.abs." + Name] = wrap(
      Plain->second, Magnitude, [=](uint64_t Bits, uint64_t A, uint64_t B) {
        return Format.isNaN(Bits) ? Bits : Bits | ((A ^ B) & Format.signBit());
      });
  if (Name == "f32")
    Table[Start + ".abs.f32"] = wrap(Plain->second, Magnitude, Unchanged);
  else
    Table[Start + ".xorsign.abs." + Name + "x2"] = pair(Signed, 16);
}

/// set gives a number where setp gives a predicate.
static void addSets(OpcodeTable &Table) {
  for (const auto &[Name, Test] :
       OpcodeTable(Table.lower_bound("setp."), Table.lower_bound("setq"))) {
    size_t Dot = Name.rfind('.');
    std::string Start = "set" + Name.substr(4, Dot - 4),
                Type = Name.substr(Dot);
    bool IsPair = Type.back() == '2' && Type.end()[-2] == 'x';
    for (auto [Result, True] :
         {std::pair<std::string, uint64_t>(".f16", 0x3C00),
          {".bf16", 0x3F80},
          {".u16", 0xFFFF},
          {".s16", 0xFFFF},
          {".u32", 0xFFFFFFFF},
          {".s32", 0xFFFFFFFF}})
      Table[Start + Result + (IsPair && Result.end()[-3] == 'f' ? "x2" : "") +
            Type] =
          wrap(Test, Unchanged, [=, True = True](uint64_t Holds, auto...) {
            return IsPair ? (True & 0xFFFF) * ((Holds & 1) | (Holds & 2) << 15)
                          : True * Holds;
          });
  }
}

void ptx::addVariantOpcodes(OpcodeTable &Table) {
  for (const std::string Stem : {"add", "sub", "mul", "fma"})
    for (const char *Rounding : {".rn", ".rz", ".rm", ".rp"})
      addFloatVariants(Table, Stem + Rounding, Stem == "fma" ? 2 : 1);
  for (const std::string Name : {"f16", "bf16"}) {
    for (const std::string Start : {"add", "sub", "add.sat", "sub.sat"})
      Table[Start + ".f32." + Name] =
          Table.at(std::string(Start).insert(3, ".rn") + ".f32." + Name);
    FloatFormat Format = *findFormat(Name);
    for (const std::string Start : {"fma.rn", "fma.rn.ftz"}) {
      if (!Table.count(Start + "." + Name))
        continue;
      const Opcode &Relu = Table[Start + ".relu." + Name] = wrap(
          Table.at(Start + "." + Name), Unchanged, [=](uint64_t Bits, auto...) {
            return Bits & Format.signBit() ? 0 : Bits;
          });
      Table[Start + ".relu." + Name + "x2"] = pair(Relu, 16);
    }
  }
  for (const std::string Stem : {"min", "max"})
    for (const char *Modifiers : {"", ".ftz", ".NaN", ".ftz.NaN"})
      for (const char *Name : {"f16", "bf16", "f32"})
        addMinMaxVariants(Table, Stem + Modifiers, Name);
  for (const std::string Start : {"cvt.rn", "cvt.rz", "cvt.rm", "cvt.rp"})
    Table[Start + ".ftz.bf16.f32"] = wrap(
        Table.at(Start + ".bf16.f32"),
        [](uint64_t Bits, unsigned) { return F32.flush(Bits); }, Unchanged);
  addSets(Table);
}
