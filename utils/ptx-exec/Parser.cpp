//===- Parser.cpp - From PTX text to a Function ---------------------------===//
//
// Reads what llc prints. Whether that is valid PTX is left to ptxas.
//
//===----------------------------------------------------------------------===//

#include "Parser.h"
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
    addApproximateOpcodes(Result);
    addHalfOpcodes(Result);
    addConversionOpcodes(Result);
    addIntegerConversionOpcodes(Result);
    addStochasticOpcodes(Result);
    return Result;
  }();
  return Table;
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
    } else if (accept(".local")) {
      parseLocalArray();
    } else if (peek() == ".param") {
      parseParameter();
      expect(";");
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
  if (startsWith(Text, "_"))
    if (std::optional<Register> Address = findGlobalArray(Text))
      return *Address;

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

void Parser::emitWithCarry(const std::string &Mnemonic, Register Result,
                           std::array<Register, 4> Operands) {
  Operands[3] = Carry ? *Carry : Carry.emplace(addRegister());
  // Result may be an operand too, so it is written last.
  Register Sum = addRegister();
  emit(getOpcodes().at(Mnemonic), Sum, Operands);
  Current.IsCounted = false;
  emit(getOpcodes().at(Mnemonic + CarrySuffix), *Carry, Operands);
  emit(getOpcodes().at("mov.b64"), Result, {Sum});
}

/// PTX fills a register that is wider than a signed result with its sign.
void Parser::extendSign(Register Value, unsigned Width) {
  Current.IsCounted = false;
  uint64_t Mask = lowBits(getWidth(Types.at(Value)));
  emit(makeOpcode<1>([=](uint64_t A) { return signExtend(A, Width) & Mask; }),
       Value, {Value});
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

void Parser::parseInstruction(const std::string &Mnemonic) {
  if (startsWith(Mnemonic, "ld.") || startsWith(Mnemonic, "st.")) {
    parseAccess(Mnemonic);
    return expect(";");
  }
  if (Mnemonic == "call" || Mnemonic == "call.uni") {
    parseCall();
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
    // setp on a pair of halves writes two predicates, as p|q.
    std::optional<Register> Second;
    if (accept("|"))
      Second = parseOperand();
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
    // From sm_100 on, min and max may take a third operand.
    if ((startsWith(Mnemonic, "min.") || startsWith(Mnemonic, "max.")) &&
        accept(",")) {
      Register OfTwo = addRegister();
      emit(Op, OfTwo, Operands);
      Current.IsCounted = false;
      Operands = {OfTwo, parseOperand()};
    }
    if (getOpcodes().count(Mnemonic + CarrySuffix))
      emitWithCarry(Mnemonic, Result, Operands);
    else
      emit(Op, Result, Operands);
    if (Second) {
      Current.IsCounted = false;
      extract(*Second, Result, 1, 1);
      extract(Result, Result, 0, 1);
    }
    if (startsWith(Mnemonic, "cvt.s8.") || startsWith(Mnemonic, "cvt.s16."))
      extendSign(Result, getWidth(Mnemonic.substr(0, Mnemonic.rfind('.'))));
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

bool ptx::forEachDefinition(const std::string &Text,
                            const std::function<bool(Parser &)> &Visit) {
  constexpr std::string_view Keyword = ".func ";
  for (size_t At = 0; (At = Text.find(Keyword, At)) != std::string::npos;) {
    Parser P(Text, At += Keyword.size());
    if (P.parseHeader() && Visit(P))
      return true;
  }
  return false;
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
