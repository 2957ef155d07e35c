//===- ParseAccesses.cpp - Parameters, memory and calls -------------------===//

#include "Parser.h"

using namespace ptx;

std::vector<Register> Parser::parseParameter() {
  expect(".param");
  if (accept(".align"))
    next();
  unsigned Bits = getWidth(next());
  std::vector<Register> &Words = Parameters[next()];
  if (accept("[")) {
    Bits *= std::stoi(next());
    expect("]");
  }
  for (unsigned Bit = 0; Bit < Bits; Bit += 64)
    Words.push_back(addRegister());
  return Words;
}

void Parser::parseLocalArray() {
  expect(".align");
  next();
  expect(".b8");
  Scopes.back()[next()] = addRegister(F.Memory.size());
  expect("[");
  F.Memory.resize(F.Memory.size() + std::stoi(next()), 0xA5);
  expect("]");
  expect(";");
}

std::optional<Register> Parser::findGlobalArray(const std::string &Name) {
  size_t At = getText().find(".b8 " + Name + "[");
  if (At == std::string::npos)
    return std::nullopt;
  Lexer Definition(getText(), getText().find('[', At) + 1);
  size_t Start = F.Memory.size();
  F.Memory.resize(Start + std::stoi(Definition.next()));
  for (const char *Token : {"]", "=", "{"})
    Definition.expect(Token);
  size_t Next = Start;
  do
    F.Memory.at(Next++) = std::stoi(Definition.next());
  while (Definition.accept(","));
  return Scopes.front()[Name] = addRegister(Start);
}

void Parser::accessMemory(bool IsLoad, Register Value, Register Base,
                          uint64_t Offset, unsigned Bytes) {
  auto Access = [=](const Sources &S, uint64_t *Result) {
    for (unsigned L = 0; L < NumLanes; ++L) {
      Result[L] = IsLoad ? 0 : S.Values[1][L];
      if (!(*S.Mask)[L])
        continue;
      std::vector<uint8_t> &Memory = (*S.Memories)[L];
      uint64_t Address = S.Values[0][L] + Offset;
      if (Address >= Memory.size() || Address + Bytes > Memory.size())
        throw std::runtime_error("an access is outside of all arrays");
      if (IsLoad)
        std::memcpy(&Result[L], &Memory[Address], Bytes);
      else
        std::memcpy(&Memory[Address], &Result[L], Bytes);
    }
  };
  emit({2, Access}, Value, {Base, Value});
}

/// Reads an ld or an st.
void Parser::parseAccess(const std::string &Mnemonic) {
  bool IsLoad = startsWith(Mnemonic, "ld");
  std::vector<Register> Values;
  if (IsLoad) {
    Values = parseVector();
    expect(",");
  }
  expect("[");
  std::vector<Register> Words;
  Register Base = 0;
  if (auto Parameter = Parameters.find(peek()); Parameter != Parameters.end()) {
    Words = Parameter->second;
    next();
  } else {
    Base = parseOperand();
  }
  Current.IsCounted = Words.empty();
  int64_t Bit = accept("+") ? 8 * std::stoi(next()) : 0;
  expect("]");
  if (!IsLoad) {
    expect(",");
    Values = parseVector();
  }

  unsigned Width = getWidth(Mnemonic);
  for (Register Value : Values) {
    if (Words.empty())
      accessMemory(IsLoad, Value, Base, Bit / 8, Width / 8);
    else if (IsLoad)
      extract(Value, Words.at(Bit / 64), Bit % 64, Width);
    else
      insert(Words.at(Bit / 64), Value, Bit % 64, Width);
    Current.IsCounted = false;
    if (IsLoad && Mnemonic[Mnemonic.rfind('.') + 1] == 's')
      extendSign(Value, Width);
    Bit += Width;
    if (!IsLoad && Words == F.Result)
      F.ResultBits = std::max<unsigned>(F.ResultBits, Bit);
  }
}

/// Inlines the callee, so it must not be recursive.
void Parser::parseCall() {
  if (Current.Guard)
    throw std::runtime_error("a guarded call is not modelled");
  std::vector<Register> Result;
  if (accept("(")) {
    Result = Parameters.at(next());
    expect(")");
    expect(",");
  }
  std::string Name = next();
  expect(",");
  expect("(");
  std::vector<std::vector<Register>> Arguments;
  while (!accept(")")) {
    Arguments.push_back(Parameters.at(next()));
    accept(",");
  }

  auto Inline = [&](Parser &Callee) {
    if (Callee.F.Name != Name)
      return false;
    const auto &Own = Callee.F.Parameters;
    for (auto &[Parameter, Words] : Callee.Parameters)
      Words = Words == Callee.F.Result
                  ? Result
                  : Arguments.at(std::find(Own.begin(), Own.end(), Words) -
                                 Own.begin());
    std::swap(F, Callee.F);
    Callee.parseBody();
    std::swap(F, Callee.F);
    return true;
  };
  if (!forEachDefinition(getText(), Inline))
    throw std::runtime_error("there is no .func " + Name);
}
