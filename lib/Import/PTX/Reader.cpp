//===- Reader.cpp - Statements, with the names in scope -------------------===//

#include "Import/PTX/Reader.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

/// Each use of a register searches all scopes.
static constexpr size_t MaxNesting = 64;

unsigned nvptx_ext::getPTXTypeBits(StringRef Type) {
  if (Type == "pred" || Type == "f16x2")
    return Type == "pred" ? 1 : 32;
  unsigned Bits = 0;
  bool IsType = !Type.empty() && StringRef("busf").contains(Type.front()) &&
                to_integer(Type.drop_front(), Bits, 10) &&
                is_contained({8U, 16U, 32U, 64U}, Bits);
  return IsType ? Bits : 0;
}

static StringRef dropIndex(StringRef Name) { return Name.rtrim("0123456789"); }

/// In a .reg, or among the parameters of a function.
void PTXReader::declareRegisters() {
  Scope &Inner = Scopes.back();
  PTXRegister Register{0, 0, unsigned(getDepth()), Current->Text.begin()};
  // Empty outside a declaration of registers.
  std::string Type;
  for (StringRef Left = Current->Text, Token;
       !(Token = takeToken(Left)).empty();) {
    if (Token.consume_front(".reg")) {
      Type = ("reg" + Token).str();
    } else if (Token == ".param" || Token == ")") {
      Type.clear();
    } else if (!Type.empty() && Token[0] == '.') {
      Type += Token;
    } else if (!Type.empty() && Token != "," && Token != ";") {
      Register.Bits = getPTXTypeBits(StringRef(Type).split('.').second);
      Register.ElementBits =
          Register.Bits != 0
              ? 0
              : getPTXTypeBits(StringRef(Type).rsplit('.').second);
      if (StringRef After = Left; takeToken(After) == "<") {
        uint64_t Count = 0;
        to_integer(takeToken(After), Count);
        Inner.Ranges[Token] = {Count, Register};
        takeToken(Left = After);
      } else {
        Inner.Registers[Token] = Register;
      }
      Inner.Stems.insert(dropIndex(Token));
      Inner.Hides |= any_of(drop_end(Scopes), [&](const Scope &Outer) {
        return Outer.Stems.contains(dropIndex(Token));
      });
    }
  }
}

void PTXReader::declareVariables() {
  static constexpr StringLiteral Spaces[] = {"global", "shared", "const",
                                             "local"};
  const auto *Space = find_if(Spaces, [&](StringRef Each) {
    return is_contained(split(Current->Opcode, '.'), Each);
  });
  if (Space == std::end(Spaces))
    return;
  // Initial values may run to megabytes, and declare nothing.
  for (StringRef Left = Current->OperandText, Token;
       !(Token = takeToken(Left)).empty() && Token != "=";)
    if (isAlpha(Token[0]) || StringRef("_$%").contains(Token[0]))
      Scopes.back().SpacesOfVariables[Token] = *Space;
}

StringRef PTXReader::findSpace(StringRef Name) const {
  for (const Scope &S : reverse(Scopes))
    if (StringRef Space = S.SpacesOfVariables.lookup(Name); !Space.empty())
      return Space;
  return "";
}

const PTXStatement *PTXReader::next() {
  Current = PTXStatement::take(Rest);
  if (!Current)
    return nullptr;
  switch (Current->Kind) {
  case PTXStatement::Open:
    if (getDepth() == MaxNesting)
      Mistake = formatv("its braces are nested more than {0} deep", MaxNesting);
    Scopes.push_back({{}, {}, {}, {}, hidesRegisters()});
    break;
  case PTXStatement::Close:
    if (getDepth() == 0)
      Mistake = "it closes a brace that is not open";
    else
      Scopes.pop_back();
    break;
  case PTXStatement::Directive:
    if (Current->Opcode.starts_with(".reg.") ||
        Current->Opcode.ends_with(".func"))
      declareRegisters();
    else
      declareVariables();
    break;
  default:
    break;
  }
  return Mistake.empty() ? &*Current : nullptr;
}

Error PTXReader::finish() const {
  if (!Mistake.empty())
    return createStringError(Mistake);
  return getDepth() == 0 ? Error::success() : makeError("it ends too early");
}

PTXRegister *PTXReader::findRegister(StringRef Name) {
  StringRef Stem = dropIndex(Name);
  for (Scope &S : reverse(Scopes)) {
    if (auto Known = S.Registers.find(Name); Known != S.Registers.end())
      return &Known->second;
    auto Found = S.Ranges.find(Stem);
    if (uint64_t Index = 0;
        Found != S.Ranges.end() &&
        to_integer(Name.drop_front(Stem.size()), Index, 10) &&
        Index < Found->second.Count && Name == Stem.str() + utostr(Index))
      return &(S.Registers[Name] = Found->second.Each);
  }
  return nullptr;
}
