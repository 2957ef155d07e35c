//===- ParseAtomics.cpp - atom and red ------------------------------------===//

#include "Parser.h"

using namespace ptx;

static Update findFloatUpdate(const std::string &Operator,
                              const std::string &Type, bool Flushes) {
  if (Type == ".f64" && Operator == "add")
    return [](uint64_t Old, uint64_t B, uint64_t) {
      return bitCast<uint64_t>(bitCast<double>(Old) + bitCast<double>(B));
    };
  size_t Pair = Type.find("x2");
  std::optional<FloatFormat> Format = findFormat(Type.substr(1, Pair - 1));
  if (!Format || (Operator != "add" && Operator != "min" && Operator != "max"))
    return nullptr;
  auto Combine = [=, F = *Format](uint64_t Left, uint64_t Right) {
    auto Flush = [&](uint64_t X) { return Flushes ? F.flush(X) : X; };
    double A = F.decode(Flush(Left)), B = F.decode(Flush(Right));
    if (Operator == "add")
      return Flush(F.encode(A + B));
    bool IsBelow = A < B || (A == B && std::signbit(A));
    bool TakesA =
        std::isunordered(A, B) ? std::isnan(B) : IsBelow == (Operator == "min");
    return F.encode(TakesA ? A : B);
  };
  return [=](uint64_t Old, uint64_t B, uint64_t) {
    return Combine(Old, B) |
           (Pair == std::string::npos ? 0 : Combine(Old >> 16, B >> 16) << 16);
  };
}

static Update findIntegerUpdate(const std::string &Operator,
                                const std::string &Type) {
  using Word = uint64_t;
  // With this bit flipped, signed numbers compare as unsigned ones.
  Word Bias = Type[1] == 's' ? Word(1) << (getWidth(Type) - 1) : 0;
  const std::map<std::string, Update> Updates = {
      {"add", [](Word Old, Word B, Word) { return Old + B; }},
      {"and", [](Word Old, Word B, Word) { return Old & B; }},
      {"or", [](Word Old, Word B, Word) { return Old | B; }},
      {"xor", [](Word Old, Word B, Word) { return Old ^ B; }},
      {"exch", [](Word, Word B, Word) { return B; }},
      {"cas", [](Word Old, Word B, Word C) { return Old == B ? C : Old; }},
      {"inc", [](Word Old, Word B, Word) { return Old >= B ? 0 : Old + 1; }},
      {"dec",
       [](Word Old, Word B, Word) { return Old - 1 >= B ? B : Old - 1; }},
      {"min", [=](Word Old, Word B,
                  Word) { return std::min(Old ^ Bias, B ^ Bias) ^ Bias; }},
      {"max", [=](Word Old, Word B, Word) {
         return std::max(Old ^ Bias, B ^ Bias) ^ Bias;
       }}};
  auto Found = Updates.find(Operator);
  return Found == Updates.end() ? nullptr : Found->second;
}

Update ptx::findUpdate(const std::string &Operator, const std::string &Type,
                       bool Flushes) {
  return Type.find('f') == std::string::npos && isModelledType(Type)
             ? findIntegerUpdate(Operator, Type)
             : findFloatUpdate(Operator, Type, Flushes);
}

void Parser::parseAtomic(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  Space Where = Parts.takeSpace();
  Ordering Order = Parts.takeOrdering();
  Order.IsAtomic = true;
  bool HasPolicy = Parts.dropCacheHints();
  // Each element of a vector is updated on its own.
  Parts.take({"v2", "v4", "v8"});
  std::string Operator = Parts.take(
      {"add", "and", "or", "xor", "exch", "cas", "inc", "dec", "min", "max"});
  bool IsHalf = !Parts.take({"noftz"}).empty();
  std::string Type =
      "." + Parts.take({"b16", "b32", "b64", "u32", "u64", "s32", "s64", "f16",
                        "f16x2", "bf16", "bf16x2", "f32", "f64"});
  Parts.finish();
  Update InGlobal = findUpdate(Operator, Type, /*Flushes=*/!IsHalf),
         InShared = findUpdate(Operator, Type, /*Flushes=*/false);
  if (!InGlobal)
    throw notModelled(Mnemonic);

  std::vector<Register> Results;
  if (Parts.Stem == "atom") {
    Results = parseVector();
    expect(",");
  }
  Address At = parseAddress();
  expect(",");
  std::vector<Register> Operands = parseVector(Type == ".f32" ? 32 : 64);
  Register C = 0;
  if (Operator == "cas") {
    expect(",");
    C = parseOperand();
  }
  if (HasPolicy && accept(","))
    parseOperand();

  unsigned Bytes = Type.back() == '2' ? 4 : getWidth(Type) / 8;
  Current.IsCounted = true;
  std::vector<Register> OldValues;
  for (Register B : Operands) {
    unsigned Alignment = OldValues.empty() ? Bytes * Operands.size() : Bytes;
    auto Run = [=](const Sources &S, unsigned L, unsigned Thread) {
      uint64_t Address = S.Values[0][L] + At.Offset, Bits = lowBits(8 * Bytes);
      bool IsShared =
          Where == Space::Shared || Address >= getWindow(Space::Shared);
      return S.Variables.update(
          {Where, Address, Bytes, Alignment, Thread, Order}, [&](uint64_t Old) {
            return (IsShared ? InShared : InGlobal)(Old, S.Values[1][L] & Bits,
                                                    S.Values[2][L] & Bits);
          });
    };
    emit(forEachThread(Run), OldValues.emplace_back(addRegister()),
         {At.Base, B, C});
    At.Offset += Bytes;
  }
  // A result may be an operand too, so they are written last.
  for (size_t I = 0; I < Results.size(); ++I)
    extract(Results[I], OldValues.at(I), 0, 64);
}
