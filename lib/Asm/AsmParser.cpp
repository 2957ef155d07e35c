//===- AsmParser.cpp - Straight-line inline PTX ---------------------------===//

#include "Asm/AsmParser.h"
#include "Target/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace nvptx_ext;

unsigned nvptx_ext::getPTXTypeBits(StringRef Type) {
  if (Type == "f16x2")
    return 32;
  unsigned Bits = 0;
  bool IsType = !Type.empty() && StringRef("busf").contains(Type.front()) &&
                to_integer(Type.drop_front(), Bits, 10) &&
                is_contained({8U, 16U, 32U, 64U}, Bits);
  return IsType ? Bits : 0;
}

namespace {

class ProgramParser {
public:
  ProgramParser(ArrayRef<PTXToken> Tokens, ArrayRef<unsigned> OperandBits)
      : Tokens(Tokens), NumOperands(OperandBits.size()) {
    append_range(Program.RegisterBits, OperandBits);
  }
  Expected<AsmProgram> parse();

private:
  struct Scope {
    StringMap<unsigned> Registers;
    /// For each r<N>, the count and the width. Its registers are made when they
    /// are used, since N may be huge.
    StringMap<std::pair<unsigned, unsigned>> Ranges;
  };

  bool accept(StringRef Mark);
  /// The next token if it is a word, and otherwise an empty string.
  StringRef takeWord();
  Error refuseNext() const;
  unsigned addRegister(unsigned Bits);
  std::optional<unsigned> findRegister(StringRef Name);
  Error parseDeclaration(StringRef Type);
  Error parseValue(AsmOperand &Operand);
  Error parseInstruction(StringRef Opcode);

  ArrayRef<PTXToken> Tokens;
  size_t NumOperands;
  SmallVector<Scope, 2> Scopes;
  AsmProgram Program;
};

} // namespace

bool ProgramParser::accept(StringRef Mark) {
  if (Tokens.empty() || Tokens[0].Kind != PTXToken::Mark ||
      Tokens[0].Text != Mark)
    return false;
  Tokens = Tokens.drop_front();
  return true;
}

StringRef ProgramParser::takeWord() {
  if (Tokens.empty() || Tokens[0].Kind != PTXToken::Word)
    return "";
  return std::exchange(Tokens, Tokens.drop_front())[0].Text;
}

Error ProgramParser::refuseNext() const {
  if (Tokens.empty())
    return makeError("it ends too early");
  std::string Text;
  raw_string_ostream OS(Text);
  printEscapedString(Tokens[0].Text, OS);
  return makeError("'{0}{1}' is not understood",
                   Tokens[0].Kind == PTXToken::Operand ? "$" : "", Text);
}

unsigned ProgramParser::addRegister(unsigned Bits) {
  Program.RegisterBits.push_back(Bits);
  return Program.RegisterBits.size() - 1;
}

std::optional<unsigned> ProgramParser::findRegister(StringRef Name) {
  StringRef Stem = Name.rtrim("0123456789");
  for (Scope &S : reverse(Scopes)) {
    if (auto Known = S.Registers.find(Name); Known != S.Registers.end())
      return Known->second;
    auto [Count, Bits] = S.Ranges.lookup(Stem);
    if (unsigned Index = 0;
        to_integer(Name.drop_front(Stem.size()), Index, 10) && Index < Count &&
        Name == Stem.str() + utostr(Index))
      return S.Registers[Name] = addRegister(Bits);
  }
  return std::nullopt;
}

Error ProgramParser::parseDeclaration(StringRef Type) {
  unsigned Bits = getPTXTypeBits(Type);
  if (Bits == 0)
    return makeError("it declares a register of the type .{0}", Type);
  // Another asm could use such a register.
  if (Scopes.empty())
    return makeError("it declares a register outside of braces");
  do {
    StringRef Name = takeWord();
    if (Name.empty())
      return refuseNext();
    if (!accept("<"))
      Scopes.back().Registers[Name] = addRegister(Bits);
    else if (unsigned Count = 0; to_integer(takeWord(), Count) && accept(">"))
      Scopes.back().Ranges[Name] = {Count, Bits};
    else
      return refuseNext();
  } while (accept(","));
  return accept(";") ? Error::success() : refuseNext();
}

Error ProgramParser::parseValue(AsmOperand &Operand) {
  if (!Tokens.empty() && Tokens[0].Kind == PTXToken::Operand) {
    unsigned Index = 0;
    if (!to_integer(Tokens[0].Text, Index, 10) || Index >= NumOperands)
      return makeError("it has no operand ${0}", Tokens[0].Text);
    Operand.push_back({Index, ""});
    Tokens = Tokens.drop_front();
    return Error::success();
  }
  bool IsNegative = accept("-");
  StringRef Word = takeWord();
  if (Word.empty())
    return refuseNext();
  if (isDigit(Word[0]) || Word[0] == '.' || (Word == "_" && !IsNegative))
    Operand.push_back({std::nullopt, ((IsNegative ? "-" : "") + Word).str()});
  else if (IsNegative)
    return makeError("it negates '{0}'", Word);
  else if (std::optional<unsigned> Register = findRegister(Word))
    Operand.push_back({Register, ""});
  else
    return makeError("'{0}' is no register that it declares", Word);
  return Error::success();
}

Error ProgramParser::parseInstruction(StringRef Opcode) {
  AsmStatement &Statement = Program.Statements.emplace_back();
  Statement.Opcode = Opcode;
  if (accept(":"))
    return makeError("it has the label '{0}'", Opcode);
  do {
    AsmOperand &Operand = Statement.Operands.emplace_back();
    bool IsList = accept("{");
    do {
      if (Error E = parseValue(Operand))
        return E;
    } while (IsList && accept(","));
    if (IsList && !accept("}"))
      return refuseNext();
  } while (accept(","));
  return accept(";") ? Error::success() : refuseNext();
}

Expected<AsmProgram> ProgramParser::parse() {
  while (!Tokens.empty()) {
    if (accept("{")) {
      Scopes.emplace_back();
    } else if (!Scopes.empty() && accept("}")) {
      Scopes.pop_back();
    } else if (!accept(";")) {
      StringRef Word = takeWord();
      if (Word.empty())
        return refuseNext();
      if (Error E = Word.consume_front(".reg.") ? parseDeclaration(Word)
                                                : parseInstruction(Word))
        return E;
    }
  }
  if (!Scopes.empty())
    return refuseNext();
  return std::move(Program);
}

Expected<AsmProgram> nvptx_ext::parseAsm(ArrayRef<PTXToken> Tokens,
                                         ArrayRef<unsigned> OperandBits) {
  return ProgramParser(Tokens, OperandBits).parse();
}
