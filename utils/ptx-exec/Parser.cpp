//===- Parser.cpp - From PTX text to a Function ---------------------------===//
//
// Reads what llc prints. Whether that is valid PTX is left to ptxas.
//
//===----------------------------------------------------------------------===//

#include "Function.h"
#include <algorithm>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <utility>

using namespace ptx;

static const OpcodeTable &getOpcodes() {
  static const OpcodeTable Table = [] {
    OpcodeTable Result;
    addIntegerOpcodes(Result);
    addFloatOpcodes(Result);
    addHalfOpcodes(Result);
    addConversionOpcodes(Result);
    addStochasticOpcodes(Result);
    return Result;
  }();
  return Table;
}

static bool startsWith(const std::string &Text, std::string_view Prefix) {
  return Text.compare(0, Prefix.size(), Prefix) == 0;
}

/// The number that ends a type's name: 32 for "ld.param.v2.b32".
static unsigned getWidth(const std::string &Type) {
  return std::stoi(Type.substr(Type.find_last_not_of("0123456789") + 1));
}

namespace {

class Lexer {
public:
  Lexer(const std::string &Text, size_t Start) : Text(Text), Position(Start) {
    next();
  }

  const std::string &peek() const { return Token; }
  std::string next() {
    std::string Current = std::move(Token);
    Token = scan();
    return Current;
  }
  bool accept(std::string_view Expected) {
    return Token == Expected && (next(), true);
  }
  void expect(const std::string &Expected) {
    if (!accept(Expected))
      throw std::runtime_error("expected '" + Expected + "' at '" + Token +
                               "'");
  }

private:
  std::string scan() {
    while ((Position = Text.find_first_not_of(" \t\r\n", Position)) !=
               std::string::npos &&
           Text.compare(Position, 2, "//") == 0)
      Position = Text.find('\n', Position);
    if (Position == std::string::npos)
      return "";
    constexpr const char *Delimiters = " \t\r\n,;:{}[]()<>@!+|/";
    size_t End = Text.find_first_of(Delimiters, Position);
    while (End != std::string::npos && Text.compare(End, 2, "::") == 0)
      End = Text.find_first_of(Delimiters, End + 2);
    size_t Start = std::exchange(Position, End == Position ? End + 1 : End);
    return Text.substr(Start, Position - Start);
  }

  const std::string &Text;
  size_t Position;
  std::string Token;
};

class Parser : Lexer {
public:
  using Lexer::Lexer;

  /// Reads from after ".func" to the body. False for a mere declaration.
  bool parseHeader();
  void parseBody() {
    parseBlock();
    for (size_t Index : Returns)
      F.Body[Index].Target = F.Body.size();
    if (!Unresolved.empty())
      throw std::runtime_error("unknown label " + Unresolved.front().second);
  }

  Function F;

private:
  Register addRegister(uint64_t Value = 0xA5A5A5A5A5A5A5A5) {
    F.Registers.push_back(Value);
    return F.Registers.size() - 1;
  }
  std::vector<Register> parseParameter();
  void parseBlock();
  void parseDeclaration();
  void parseInstruction(const std::string &Mnemonic);
  void parseParameterAccess(const std::string &Mnemonic);
  Register parseOperand();
  std::vector<Register> parseVector();

  void emit(Opcode Op, Register Result, std::array<Register, 4> Operands);
  void extract(Register Result, Register From, unsigned Shift, unsigned Width);
  void insert(Register Into, Register From, unsigned Shift, unsigned Width);

  std::map<std::string, std::vector<Register>> Parameters;
  std::vector<std::map<std::string, Register>> Scopes;
  std::vector<std::pair<size_t, std::string>> Unresolved;
  std::vector<size_t> Returns;
  /// The types of the registers that NVPTX declares in groups, as %r<4>.
  std::map<Register, std::string> Types;
  /// The guard and the cost of the statement that is being read.
  Instruction Current;
};

} // namespace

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

bool Parser::parseHeader() {
  if (accept("(")) {
    F.Result = parseParameter();
    expect(")");
  }
  F.Name = next();
  expect("(");
  while (!accept(")")) {
    F.Parameters.push_back(parseParameter());
    accept(",");
  }
  return peek() == "{";
}

void Parser::parseBlock() {
  expect("{");
  Scopes.emplace_back();
  std::map<std::string, size_t> Labels;
  size_t FirstUnresolved = Unresolved.size();
  while (!accept("}")) {
    Current = Instruction();
    if (peek() == "{") {
      parseBlock();
    } else if (accept(".reg")) {
      parseDeclaration();
    } else if (accept(".pragma")) {
      next();
      expect(";");
    } else {
      if (accept("@")) {
        Current.IsGuardNegated = accept("!");
        Current.Guard = parseOperand();
      }
      std::string Word = next();
      if (accept(":"))
        Labels[Word] = F.Body.size();
      else
        parseInstruction(Word);
    }
  }
  Scopes.pop_back();

  for (size_t I = Unresolved.size(); I-- > FirstUnresolved;)
    if (auto Label = Labels.find(Unresolved[I].second); Label != Labels.end()) {
      F.Body[Unresolved[I].first].Target = Label->second;
      Unresolved.erase(Unresolved.begin() + std::ptrdiff_t(I));
    }
}

void Parser::parseDeclaration() {
  std::string Type = next();
  do {
    std::string Name = next();
    if (accept("<")) {
      for (int I = std::stoi(next()); I-- > 0;)
        Types[Scopes.back()[Name + std::to_string(I)] = addRegister()] = Type;
      expect(">");
    } else {
      Scopes.back()[Name] = addRegister();
    }
  } while (accept(","));
  expect(";");
}

Register Parser::parseOperand() {
  std::string Text = next();
  for (auto Scope = Scopes.rbegin(); Scope != Scopes.rend(); ++Scope)
    if (auto Found = Scope->find(Text); Found != Scope->end())
      return Found->second;
  if (Text == "_")
    return addRegister();

  bool IsFloat = startsWith(Text, "0f") || startsWith(Text, "0d");
  char *End = nullptr;
  uint64_t Value =
      std::strtoull(&Text[IsFloat ? 2 : 0], &End, IsFloat ? 16 : 0);
  if (Text.empty() || (*End && std::string_view(End) != "U"))
    throw std::runtime_error("the operand '" + Text + "' is not modelled");
  return addRegister(Value);
}

std::vector<Register> Parser::parseVector() {
  if (!accept("{"))
    return {parseOperand()};
  std::vector<Register> Elements;
  do
    Elements.push_back(parseOperand());
  while (accept(","));
  expect("}");
  return Elements;
}

void Parser::emit(Opcode Op, Register Result,
                  std::array<Register, 4> Operands) {
  Instruction &I = F.Body.emplace_back(Current);
  I.Op = std::move(Op);
  I.Result = Result;
  I.Operands = Operands;
}

void Parser::extract(Register Result, Register From, unsigned Shift,
                     unsigned Width) {
  emit(makeOpcode<1>([=](uint64_t A) { return A >> Shift & lowBits(Width); }),
       Result, {From});
}

void Parser::insert(Register Into, Register From, unsigned Shift,
                    unsigned Width) {
  uint64_t Mask = lowBits(Width) << Shift;
  emit(makeOpcode<2>([=](uint64_t Old, uint64_t New) {
         return (Old & ~Mask) | (New << Shift & Mask);
       }),
       Into, {Into, From});
}

void Parser::parseParameterAccess(const std::string &Mnemonic) {
  bool IsLoad = startsWith(Mnemonic, "ld");
  std::vector<Register> Values;
  if (IsLoad) {
    Values = parseVector();
    expect(",");
  }
  expect("[");
  auto Parameter = Parameters.find(next());
  if (Parameter == Parameters.end())
    throw std::runtime_error("this use of '" + Mnemonic + "' is not modelled");
  unsigned Bit = accept("+") ? 8 * std::stoi(next()) : 0;
  expect("]");
  if (!IsLoad) {
    expect(",");
    Values = parseVector();
  }

  unsigned Width = getWidth(Mnemonic);
  for (Register Value : Values) {
    Register Word = Parameter->second.at(Bit / 64);
    if (IsLoad)
      extract(Value, Word, Bit % 64, Width);
    else
      insert(Word, Value, Bit % 64, Width);
    if (IsLoad && Mnemonic[Mnemonic.rfind('.') + 1] == 's')
      emit(
          makeOpcode<1>([Sign = uint64_t(1) << (Width - 1),
                         Mask = lowBits(getWidth(Types.at(Value)))](
                            uint64_t A) { return ((A ^ Sign) - Sign) & Mask; }),
          Value, {Value});
    Bit += Width;
    if (!IsLoad)
      F.ResultBits = std::max(F.ResultBits, Bit);
  }
}

void Parser::parseInstruction(const std::string &Mnemonic) {
  if (startsWith(Mnemonic, "ld.param.") || startsWith(Mnemonic, "st.param.")) {
    parseParameterAccess(Mnemonic);
    return expect(";");
  }
  if (Mnemonic == "ret" || Mnemonic == "bra" || Mnemonic == "bra.uni") {
    Current.IsCounted = Mnemonic != "ret";
    if (Current.IsCounted)
      Unresolved.emplace_back(F.Body.size(), next());
    else
      Returns.push_back(F.Body.size());
    F.Body.push_back(Current);
    return expect(";");
  }

  auto Found = getOpcodes().find(Mnemonic);
  if (Found == getOpcodes().end())
    throw std::runtime_error("'" + Mnemonic + "' is not modelled");
  const Opcode &Op = Found->second;
  if (!startsWith(Mnemonic, "mov.b")) {
    Current.IsCounted = !startsWith(Mnemonic, "mov.");
    Register Result = parseOperand();
    std::array<Register, 4> Operands = {};
    for (unsigned I = 0; I < Op.NumSources; ++I) {
      expect(",");
      std::vector<Register> Parts = parseVector();
      Operands[I] = Parts[0];
      // A vector of four floats takes the places of two operands.
      for (unsigned P = 0; Parts.size() == 4 && P < 4; ++P) {
        if (P % 2 == 0)
          Operands[I += P / 2] = addRegister();
        insert(Operands[I], Parts[P], P % 2 * 32, 32);
      }
    }
    emit(Op, Result, Operands);
    return expect(";");
  }

  // Either side of a mov may be a vector, whose first element is the low one.
  std::vector<Register> Results = parseVector();
  expect(",");
  std::vector<Register> Parts = parseVector();
  unsigned Width = getWidth(Mnemonic);
  Register Whole = Parts.size() == 1 ? Parts[0] : addRegister();
  for (unsigned I = 0, N = Parts.size(); N > 1 && I < N; ++I)
    insert(Whole, Parts[I], I * Width / N, Width / N);
  for (unsigned I = 0, N = Results.size(); I < N; ++I)
    extract(Results[I], Whole, I * Width / N, Width / N);
  expect(";");
}

std::string ptx::readFile(const std::string &Path) {
  std::ifstream File(Path == "-" ? "/dev/stdin" : Path);
  if (!File)
    throw std::runtime_error("cannot read " + Path);
  return {std::istreambuf_iterator<char>(File), {}};
}

/// Calls \p Visit, at the body of each .func, until it returns true.
static void forEachDefinition(const std::string &Text,
                              const std::function<bool(Parser &)> &Visit) {
  constexpr std::string_view Keyword = ".func ";
  for (size_t At = 0; (At = Text.find(Keyword, At)) != std::string::npos;) {
    Parser P(Text, At += Keyword.size());
    if (P.parseHeader() && Visit(P))
      return;
  }
}

std::vector<std::string> ptx::listFunctions(const std::string &Text) {
  std::vector<std::string> Names;
  forEachDefinition(Text, [&](Parser &P) {
    Names.push_back(P.F.Name);
    return false;
  });
  return Names;
}

std::vector<Function> ptx::parseFunctions(const std::string &Text) {
  std::vector<Function> Functions;
  forEachDefinition(Text, [&](Parser &P) {
    P.parseBody();
    Functions.push_back(std::move(P.F));
    return false;
  });
  return Functions;
}

Function ptx::parseFunction(const std::string &Text, const std::string &Name) {
  std::optional<Function> Result;
  forEachDefinition(Text, [&](Parser &P) {
    if (P.F.Name != Name)
      return false;
    P.parseBody();
    Result = std::move(P.F);
    return true;
  });
  if (!Result)
    throw std::runtime_error("there is no .func " + Name);
  return *Result;
}
