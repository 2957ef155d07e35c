//===- AsmTranslator.cpp - From inline PTX to IR --------------------------===//

#include "Asm/AsmTranslator.h"
#include "Asm/AsmForms.h"
#include "IR/Carrier.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "Target/Wording.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace nvptx_ext;

/// The bits of the PTX literal \p Text, as an operand of the type \p T.
static std::optional<APInt> parseLiteral(StringRef Text, Type *T) {
  unsigned Bits = T->getPrimitiveSizeInBits();
  bool IsNegative = Text.consume_front("-");
  bool IsFloatBits = Text.size() == 10 && Text.starts_with_insensitive("0f");
  bool IsDoubleBits = Text.size() == 18 && Text.starts_with_insensitive("0d");
  uint64_t Integer = 0;
  std::optional<APFloat> Number;
  if (IsFloatBits || IsDoubleBits) {
    if (!to_integer(Text.drop_front(2), Integer, 16))
      return std::nullopt;
    Number = IsFloatBits ? APFloat(APFloat::IEEEsingle(), APInt(32, Integer))
                         : APFloat(APFloat::IEEEdouble(), APInt(64, Integer));
  } else if (StringRef Digits = Text.rtrim('U'); to_integer(Digits, Integer)) {
    if (!T->isIntegerTy())
      return std::nullopt;
    return APInt(64, IsNegative ? -Integer : Integer).trunc(Bits);
  } else if (double Value = 0; !Text.getAsDouble(Value)) {
    Number = APFloat(Value);
  }
  if (!Number || Bits < 32)
    return std::nullopt;
  if (IsNegative)
    Number->changeSign();
  const fltSemantics &To =
      Bits == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
  if (bool LosesInfo = false; &Number->getSemantics() != &To)
    Number->convert(To, APFloat::rmNearestTiesToEven, &LosesInfo);
  return Number->bitcastToAPInt();
}

/// Whether \p Opcode only computes its first operand from the others.
static bool isPureArithmetic(StringRef Opcode) {
  static constexpr StringLiteral Stems[] = {
      "abs",  "add",  "and", "bfe", "bfi", "copysign", "cvt", "div", "ex2",
      "fma",  "lop3", "mad", "max", "min", "mul",      "neg", "not", "or",
      "prmt", "rcp",  "shf", "shl", "shr", "sub",      "xor"};
  return is_contained(Stems, Opcode.split('.').first) &&
         !Opcode.contains(".cc") && !Opcode.contains('$');
}

namespace {

/// Each function that reads or writes an operand sets IsUnderstood to false if
/// the operand does not fit, and goes on with a zero.
class AsmTranslator {
public:
  AsmTranslator(IRBuilderBase &B, const AsmProgram &Program,
                SmallVectorImpl<Value *> &Registers, unsigned NumOutputs)
      : B(B), Program(Program), Registers(Registers), NumOutputs(NumOutputs),
        NumOperands(Registers.size()) {
    // A register that is read before it is written may hold anything.
    for (unsigned Bits : drop_begin(Program.RegisterBits, NumOperands))
      Registers.push_back(B.getIntN(Bits, 0));
  }

  /// Returns whether the statement is understood.
  bool translate(const AsmStatement &Statement);

private:
  bool require(bool Condition) { return IsUnderstood &= Condition; }
  unsigned getBits(const AsmValue &V) const {
    return V.Register ? Program.RegisterBits[*V.Register] : 0;
  }
  /// A cvt may have registers that are wider than its types.
  Value *read(const AsmValue &V, Type *T);
  void write(const AsmValue &V, Value *Bits, bool IsSigned = false);

  void translateMove(unsigned Bits, const AsmOperand &To,
                     const AsmOperand &From);
  void translateForm(const Form &F, ArrayRef<AsmOperand> Operands);
  void translateIntegerCvt(StringRef To, StringRef From,
                           ArrayRef<AsmOperand> Operands);
  void keepAsAsm(const AsmStatement &Statement);

  IRBuilderBase &B;
  const AsmProgram &Program;
  SmallVectorImpl<Value *> &Registers;
  unsigned NumOutputs, NumOperands;
  bool IsUnderstood = true;
};

} // namespace

Value *AsmTranslator::read(const AsmValue &V, Type *T) {
  unsigned Bits = T->getPrimitiveSizeInBits();
  if (V.Register && getBits(V) >= Bits)
    return B.CreateBitCast(
        B.CreateTrunc(Registers[*V.Register], B.getIntNTy(Bits)), T);
  std::optional<APInt> Literal = parseLiteral(V.Literal, T);
  return require(Literal.has_value()) && Literal
             ? B.CreateBitCast(B.getInt(*Literal), T)
             : Constant::getNullValue(T);
}

void AsmTranslator::write(const AsmValue &V, Value *Bits, bool IsSigned) {
  unsigned Size = Bits->getType()->getPrimitiveSizeInBits();
  if (V.Literal == "_" || !require(getBits(V) >= Size) || !V.Register)
    return;
  require(*V.Register < NumOutputs || *V.Register >= NumOperands);
  Registers[*V.Register] =
      B.CreateIntCast(B.CreateBitCast(Bits, B.getIntNTy(Size)),
                      B.getIntNTy(getBits(V)), IsSigned);
}

/// The first value of a list is the lowest part.
void AsmTranslator::translateMove(unsigned Bits, const AsmOperand &To,
                                  const AsmOperand &From) {
  for (const AsmOperand &List : {To, From})
    require(is_contained({1U, 2U, 4U}, List.size()) &&
            Bits / List.size() >= 8 && all_of(List, [&](const AsmValue &V) {
              return !V.Register || getBits(V) == Bits / List.size();
            }));
  if (!require(To.size() == 1 || From.size() == 1))
    return;
  Value *Whole = B.getIntN(Bits, 0);
  for (auto [I, Part] : enumerate(From)) {
    Value *Wide = B.CreateZExt(read(Part, B.getIntNTy(Bits / From.size())),
                               Whole->getType());
    Whole = I == 0
                ? Wide
                : B.CreateOr(Whole, B.CreateShl(Wide, I * Bits / From.size()));
  }
  for (auto [I, Part] : enumerate(To))
    write(Part, B.CreateTrunc(B.CreateLShr(Whole, I * Bits / To.size()),
                              B.getIntNTy(Bits / To.size())));
}

/// The operands are laid out as the class CvtForm of CvtForm.td prints them.
void AsmTranslator::translateForm(const Form &F,
                                  ArrayRef<AsmOperand> Operands) {
  const IntrinsicInfo &Info = getIntrinsic(F.Op);
  Type *Element = getIRType(F.Op.Source, B.getContext());
  FunctionType *Ours = getIntrinsicType(
      Info, F.Lanes == 1 ? Element : FixedVectorType::get(Element, F.Lanes));
  SmallVector<AsmValue> Values;
  for (auto [I, Operand] : enumerate(Operands)) {
    require(Operand.size() == (F.Lanes == 4 && I == 1 ? 4 : 1));
    append_range(Values, Operand);
  }
  unsigned NumElements = Element->isFloatTy() ? F.Lanes : 1;
  if (!require(Values.size() == NumElements + Info.NumSources))
    return;

  auto ReadPacked = [&](const AsmValue &V, Type *T) {
    Type *Bits = T->isVectorTy() ? B.getIntNTy(T->getPrimitiveSizeInBits()) : T;
    return B.CreateBitCast(read(V, Bits), T);
  };
  Value *X = PoisonValue::get(Ours->getParamType(0));
  if (NumElements == 1)
    X = ReadPacked(Values[1], X->getType());
  else
    for (unsigned I : seq(NumElements))
      X = B.CreateInsertElement(X, read(Values[NumElements - I], Element), I);
  SmallVector<Value *, 2> Sources = {X};
  if (Info.NumSources > 1)
    Sources.push_back(ReadPacked(Values.back(), Ours->getParamType(1)));
  CallInst *Call = createCall(B, F.Op, Sources);
  allowEmulation(*Call);
  write(Values[0], Call);
}

void AsmTranslator::translateIntegerCvt(StringRef To, StringRef From,
                                        ArrayRef<AsmOperand> Operands) {
  if (!require(Operands.size() == 2 && Operands[0].size() == 1 &&
               Operands[1].size() == 1))
    return;
  Value *X = read(Operands[1][0], B.getIntNTy(getPTXTypeBits(From)));
  write(Operands[0][0],
        B.CreateIntCast(X, B.getIntNTy(getPTXTypeBits(To)), From[0] == 's'),
        To[0] == 's');
}

/// The statement becomes an asm of its own.
void AsmTranslator::keepAsAsm(const AsmStatement &Statement) {
  SmallVector<std::string> Texts, Constraints;
  SmallVector<Value *> Inputs;
  for (const AsmOperand &Operand : Statement.Operands) {
    const AsmValue &V = Operand[0];
    bool IsResult = Texts.empty();
    // LLVM has no 8-bit register.
    if (!require(Operand.size() == 1 &&
                 (V.Register
                      ? getBits(V) >= 16
                      : !IsResult && !StringRef(V.Literal).contains('$'))))
      return;
    Texts.push_back(V.Register ? "$" + utostr(Constraints.size()) : V.Literal);
    if (!V.Register)
      continue;
    Constraints.push_back(
        ((IsResult ? "=" : "") + getAsmConstraint(getBits(V))).str());
    if (!IsResult)
      Inputs.push_back(Registers[*V.Register]);
  }
  const AsmValue &Result = Statement.Operands[0][0];
  auto *Type = FunctionType::get(
      B.getIntNTy(getBits(Result)),
      map_to_vector(Inputs, [](const Value *V) { return V->getType(); }),
      /*isVarArg=*/false);
  CallInst *Call = B.CreateCall(
      InlineAsm::get(Type, Statement.Opcode + " " + join(Texts, ", ") + ";",
                     join(Constraints, ","), /*hasSideEffects=*/false),
      Inputs);
  markPure(*Call);
  write(Result, Call);
}

bool AsmTranslator::translate(const AsmStatement &Statement) {
  SmallVector<StringRef> Parts(split(Statement.Opcode, '.'));
  auto IsInteger = [](StringRef Type) {
    return getPTXTypeBits(Type) != 0 && (Type[0] == 'u' || Type[0] == 's');
  };
  ArrayRef<AsmOperand> Operands = Statement.Operands;
  if (const Form *F = findCvtForm(Statement.Opcode))
    translateForm(*F, Operands);
  else if (Parts.size() == 2 && Parts[0] == "mov" && Operands.size() == 2)
    translateMove(getPTXTypeBits(Parts[1]), Operands[0], Operands[1]);
  else if (Parts.size() == 3 && Parts[0] == "cvt" && IsInteger(Parts[1]) &&
           IsInteger(Parts[2]))
    translateIntegerCvt(Parts[1], Parts[2], Operands);
  else if (require(isPureArithmetic(Statement.Opcode)))
    keepAsAsm(Statement);
  return IsUnderstood;
}

Error nvptx_ext::translateAsm(IRBuilderBase &B, const AsmProgram &Program,
                              SmallVectorImpl<Value *> &Registers,
                              unsigned NumOutputs) {
  AsmTranslator Translator(B, Program, Registers, NumOutputs);
  for (const AsmStatement &Statement : Program.Statements)
    if (!Translator.translate(Statement))
      return makeError("its {0} is not understood with these operands",
                       Statement.Opcode);
  return Error::success();
}
