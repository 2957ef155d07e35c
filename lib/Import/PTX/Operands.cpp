//===- Operands.cpp - The operands of a statement, with types -------------===//

#include "Import/PTX/Operands.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

PTXValue PTXValue::read(StringRef Text, PTXReader &Scope) {
  PTXValue V;
  // In front of a number, the ! is part of an expression.
  V.IsNegated = Text.size() > 1 && !isDigit(Text[1]) && Text[1] != '(' &&
                Text.consume_front("!");
  V.Text = Text;
  if (Text == "_") {
    V.Kind = Sink;
  } else if (const PTXRegister *R = Scope.findRegister(Text)) {
    V.Kind = Register;
    V.Bits = R->Bits;
  } else if (StringRef Space = Scope.findSpace(Text.split('+').first);
             !Space.empty()) {
    V.Kind = Variable;
    V.Space = Space;
  } else if (Text.starts_with("WARP_SZ") ||
             (Text.find_first_of("0123456789.+-~!(") == 0 &&
              !Text.contains('$'))) {
    V.Kind = Literal;
  } else if (const PTXRegister *Vector =
                 Scope.findRegister(Text.split('.').first)) {
    V.Kind = Element;
    V.Bits = Vector->ElementBits;
  } else if (Scope.IsFragment) {
    V.Kind = Outer;
  }
  return V;
}

/// \p Tokens are those of one operand.
static PTXOperand readOperand(ArrayRef<StringRef> Tokens, PTXReader &Scope) {
  PTXOperand Operand;
  for (StringRef Token : Tokens)
    Operand.Text += Token == "," ? ", " : Token;
  StringRef Text = Operand.Text;
  SmallVector<StringRef> Parts = {Text};
  if (Text.starts_with("{") && Text.ends_with("}")) {
    Operand.Shape = OperandShape::List;
    Parts = to_vector(split(Text.drop_front().drop_back(), ", "));
  } else if (Text.starts_with("[") && Text.ends_with("]")) {
    StringRef Coordinates;
    std::tie(Text, Coordinates) = Text.drop_front().drop_back().split(", ");
    Operand.Shape =
        Coordinates.empty() ? OperandShape::Address : OperandShape::Tensor;
    size_t Sign = std::min(Text.find_first_of("+-", 1), Text.size());
    // A sum of numbers is left whole, since its other operators may bind less.
    if (PTXValue::read(Text.take_front(Sign), Scope).Kind == PTXValue::Literal)
      Sign = Text.size();
    Parts = {Text.take_front(Sign),
             Sign == Text.size() ? "0" : Text.drop_front(Sign).ltrim('+')};
    if (Coordinates.consume_front("{"))
      Coordinates.consume_back("}");
    if (Operand.Shape == OperandShape::Tensor)
      append_range(Parts, split(Coordinates, ", "));
  } else if (Tokens.size() == 3 && Tokens[1] == "|" && !isDigit(Text[0])) {
    Operand.Shape = OperandShape::Pair;
    Parts = {Tokens[0], Tokens[2]};
  }
  for (StringRef Part : Parts)
    Operand.Parts.push_back(PTXValue::read(Part, Scope));
  return Operand;
}

PTXOperands nvptx_ext::readOperands(const PTXStatement &S, PTXReader &Scope) {
  PTXOperands Operands;
  SmallVector<StringRef, 16> Tokens;
  int Depth = 0;
  for (StringRef Rest = S.OperandText; Operands.size() < S.NumOperands;) {
    StringRef Token = takeToken(Rest);
    Depth += (Token == "{" || Token == "[") - (Token == "}" || Token == "]");
    if (!Token.empty() && (Token != "," || Depth > 0)) {
      Tokens.push_back(Token);
      continue;
    }
    Operands.push_back(readOperand(Tokens, Scope));
    Tokens.clear();
  }
  return Operands;
}

std::optional<APInt> nvptx_ext::parseLiteral(StringRef Text, char Kind,
                                             unsigned Bits) {
  bool IsNegative = Text.consume_front("-");
  bool IsFloatBits = Text.size() == 10 && Text.starts_with_insensitive("0f");
  bool IsDoubleBits = Text.size() == 18 && Text.starts_with_insensitive("0d");
  uint64_t Integer = 0;
  if (StringRef Digits = Text.drop_back(Text.ends_with("U"));
      !Text.starts_with_insensitive("0o") && to_integer(Digits, Integer)) {
    if (Kind == 'f')
      return std::nullopt;
    return APInt(64, IsNegative ? -Integer : Integer).trunc(Bits);
  }
  bool Fits =
      Kind == 'f' ? Bits >= 32 : Kind == 'b' && Bits == (IsFloatBits ? 32 : 64);
  if (!Fits || ((IsFloatBits || IsDoubleBits) &&
                !to_integer(Text.drop_front(2), Integer, 16)))
    return std::nullopt;
  // ptxas does not convert a float to a double: it pads the bits with zeros.
  if (IsFloatBits)
    return IsNegative ? std::nullopt : std::optional(APInt(Bits, Integer));

  APFloat Number(APFloat::IEEEdouble(), APInt(64, Integer));
  if (!IsDoubleBits &&
      (Text.contains_insensitive('x') ||
       Text.find_first_of(".eE") == StringRef::npos ||
       errorToBool(Number.convertFromString(Text, APFloat::rmNearestTiesToEven)
                       .takeError())))
    return std::nullopt;
  if (IsNegative)
    Number.changeSign();
  if (bool LosesInfo = false; Bits == 32)
    Number.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                   &LosesInfo);
  return Number.bitcastToAPInt();
}

bool PTXOperand::isGenericIn(StringRef Opcode) const {
  return Shape == OperandShape::Tensor ||
         !hasAnyWord(
             Opcode,
             "global|shared|shared::cta|shared::cluster|local|const|param");
}

/// A number, or an expression that has only such numbers.
static bool isInteger(const PTXValue &V) {
  for (StringRef Rest = V.Text, Token; !(Token = takeToken(Rest)).empty();)
    if ((Token.size() > 1 || isAlnum(Token[0])) && Token != "WARP_SZ" &&
        !parseLiteral(Token, 'u', 64))
      return false;
  return V.Kind == PTXValue::Literal;
}

static bool fitsAddress(const PTXValue &Base, const PTXValue &Offset,
                        bool IsGeneric) {
  if (!isInteger(Offset))
    return false;
  // The generic address of a name depends on its state space.
  if (Base.Kind == PTXValue::Outer)
    return !IsGeneric;
  return Base.Bits == 32 || Base.Bits == 64 ||
         Base.Kind == PTXValue::Variable || isInteger(Base);
}

static bool fitsPart(const PTXValue &Part, const OperandType &Wanted,
                     StringRef Type) {
  bool IsResult = Wanted.Role == OperandType::Result;
  unsigned Bits = getPTXTypeBits(Type);
  if (Part.Text.empty() || (Part.IsNegated && (IsResult || Bits != 1)))
    return false;
  if (!Wanted.Literals.empty()) {
    std::optional<APInt> Number = parseLiteral(Part.Text, 'u', 64);
    return Number &&
           hasAnyWord(utostr(Number->getZExtValue()), Wanted.Literals);
  }
  switch (Part.Kind) {
  case PTXValue::Register:
  case PTXValue::Element:
    return Part.Bits == Bits || (Part.Bits > Bits && Wanted.IsInMemory);
  case PTXValue::Sink:
    return IsResult || Wanted.IsInMemory;
  case PTXValue::Variable:
    return !IsResult && Bits >= 32 && Type[0] != 'f';
  case PTXValue::Literal:
    // In a cp.async, a number is a size, and not the predicate of that place.
    if (Bits == 1)
      return !Wanted.OnlyWith.empty() && (Part.Text == "0" || Part.Text == "1");
    return !IsResult && (parseLiteral(Part.Text, Type[0], Bits) ||
                         (Type[0] != 'f' && isInteger(Part)));
  case PTXValue::Outer:
    return true;
  case PTXValue::Unknown:
    return false;
  }
  llvm_unreachable("unknown kind");
}

static bool fitsOperand(const PTXOperand &Given, const OperandType &Wanted,
                        StringRef Opcode) {
  // Triton puts even a single register in braces.
  bool IsSingle = Wanted.NumParts == 1 && !Given.hasAddress();
  if ((Given.Shape != Wanted.Shape && !IsSingle) ||
      Given.Parts.size() != Wanted.NumParts)
    return false;
  if (Given.hasAddress() &&
      !fitsAddress(Given.Parts[0], Given.Parts[1], Given.isGenericIn(Opcode)))
    return false;
  unsigned First = Given.hasAddress() ? 2 : 0;
  return all_of(seq(First, Wanted.NumParts), [&](unsigned I) {
    bool IsPredicate = Wanted.Shape == OperandShape::Pair && I == 1;
    return fitsPart(Given.Parts[I], Wanted, IsPredicate ? "pred" : Wanted.Type);
  });
}

bool nvptx_ext::fitsOperands(const Emulation &Record, StringRef Opcode,
                             ArrayRef<PTXOperand> Operands) {
  for (const OperandType &Wanted : Record.operands()) {
    if (Wanted.Role == OperandType::Ignored)
      return true;
    if (Wanted.Role == OperandType::Implied || !Wanted.isPresentIn(Opcode))
      continue;
    if (Operands.empty() || !fitsOperand(Operands.front(), Wanted, Opcode))
      return false;
    Operands = Operands.drop_front();
  }
  return Operands.empty();
}
