//===- Translator.cpp - From a statement of PTX to IR ---------------------===//

#include "Import/PTX/Translator.h"
#include "IR/Carrier.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "Import/PTX/Catalogue.h"
#include "Ops/Convert/EmulateFP8Arithmetic.h"
#include "Ops/Matrix/BuildProduct.h"
#include "Target/Wording.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace nvptx_ext;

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

/// Whether \p S only computes its first operand from the others.
static bool isPureArithmetic(const PTXStatement &S) {
  static constexpr StringLiteral Stems[] = {
      "abs", "add", "and",  "bfe",  "bfi", "copysign", "cvt", "div",
      "ex2", "fma", "lop3", "mad",  "max", "min",      "mov", "mul",
      "neg", "not", "or",   "prmt", "rcp", "selp",     "set", "setp",
      "shf", "shl", "shr",  "slct", "sub", "testp",    "xor"};
  return is_contained(Stems, S.getStem()) && S.NumOperands != 0 &&
         !S.Opcode.str().contains(".cc") && !S.Opcode.str().contains('$');
}

static bool isLiteral(StringRef Text) {
  Text.consume_front("-");
  return !Text.empty() && (isDigit(Text[0]) || Text[0] == '.') &&
         !Text.contains('$');
}

namespace {

/// Each function that reads or writes an operand sets IsUnderstood to false if
/// the operand does not fit, and goes on with a zero.
class StatementTranslator {
public:
  StatementTranslator(IRBuilderBase &B, const PTXStatement &S,
                      RegisterFile &Registers, const Options &Opts)
      : B(B), S(S), Operands(S.getOperands()), Registers(Registers),
        Opts(Opts) {}

  Error translate();

private:
  bool require(bool Condition) { return IsUnderstood &= Condition; }
  /// 0 for a literal.
  unsigned getBits(StringRef Part) const {
    const PTXRegister *R = Registers.find(Part);
    return R ? R->Bits : 0;
  }
  bool isLiteralOr(StringRef Part, unsigned Bits) const {
    return !Registers.find(Part) || getBits(Part) == Bits;
  }
  /// A cvt may have registers that are wider than its types. \p Kind is as
  /// for parseLiteral.
  Value *read(StringRef Part, Type *T, char Kind);
  void write(StringRef Part, Value *Bits, bool IsSigned = false);

  Error checkNames();
  void translateMove(StringRef Type, ArrayRef<std::string> To,
                     ArrayRef<std::string> From);
  Value *convert(const Operation &Op, ArrayRef<Value *> Sources);
  void translateForm(const Form &F);
  Error translateProduct(const Product &P);
  void translateFP8Arithmetic(const FP8Arithmetic &A);
  void translateIntegerCvt(StringRef To, StringRef From);
  void keepAsAsm();

  IRBuilderBase &B;
  const PTXStatement &S;
  const SmallVector<PTXOperand, 4> Operands;
  RegisterFile &Registers;
  const Options &Opts;
  /// Null without a guard.
  Value *IsExecuted = nullptr;
  bool IsUnderstood = true;
};

} // namespace

Value *StatementTranslator::read(StringRef Part, Type *T, char Kind) {
  unsigned Bits = T->getPrimitiveSizeInBits();
  if (getBits(Part) >= Bits)
    return B.CreateBitCast(
        B.CreateTrunc(Registers.read(Part, *Registers.find(Part)),
                      B.getIntNTy(Bits)),
        T);
  std::optional<APInt> Literal = parseLiteral(Part, Kind, Bits);
  return require(Literal.has_value()) && Literal
             ? B.CreateBitCast(B.getInt(*Literal), T)
             : Constant::getNullValue(T);
}

void StatementTranslator::write(StringRef Part, Value *Bits, bool IsSigned) {
  unsigned Size = Bits->getType()->getPrimitiveSizeInBits();
  if (Part == "_" || !require(getBits(Part) >= Size))
    return;
  PTXRegister &R = *Registers.find(Part);
  Value *New = B.CreateIntCast(B.CreateBitCast(Bits, B.getIntNTy(Size)),
                               B.getIntNTy(R.Bits), IsSigned);
  if (IsExecuted)
    New = B.CreateSelect(IsExecuted, New, Registers.read(Part, R));
  require(Registers.write(Part, R, New));
}

/// The first part of a list is the lowest.
void StatementTranslator::translateMove(StringRef Type,
                                        ArrayRef<std::string> To,
                                        ArrayRef<std::string> From) {
  unsigned Bits = getPTXTypeBits(Type);
  for (ArrayRef<std::string> List : {To, From})
    require(is_contained({1U, 2U, 4U}, List.size()) &&
            Bits / List.size() >= 8 && all_of(List, [&](StringRef Part) {
              return isLiteralOr(Part, Bits / List.size());
            }));
  if (!require(To.size() == 1 || From.size() == 1))
    return;
  Value *Whole = B.getIntN(Bits, 0);
  for (auto [I, Part] : enumerate(From)) {
    Value *Wide = B.CreateZExt(
        read(Part, B.getIntNTy(Bits / From.size()), Type[0]), Whole->getType());
    Whole = I == 0
                ? Wide
                : B.CreateOr(Whole, B.CreateShl(Wide, I * Bits / From.size()));
  }
  for (auto [I, Part] : enumerate(To))
    write(Part, B.CreateTrunc(B.CreateLShr(Whole, I * Bits / To.size()),
                              B.getIntNTy(Bits / To.size())));
}

Value *StatementTranslator::convert(const Operation &Op,
                                    ArrayRef<Value *> Sources) {
  CallInst *Call = createCall(B, Op, Sources);
  allowEmulation(*Call);
  return Call;
}

/// The operands are laid out as the class CvtForm of CvtForm.td prints them.
void StatementTranslator::translateForm(const Form &F) {
  const IntrinsicInfo &Info = getIntrinsic(F.Op);
  Type *Element = getIRType(F.Op.Source, B.getContext());
  FunctionType *Ours = getIntrinsicType(
      Info, F.Lanes == 1 ? Element : FixedVectorType::get(Element, F.Lanes));
  SmallVector<StringRef> Parts;
  for (auto [I, Operand] : enumerate(Operands)) {
    require(Operand.Parts.size() == (F.Lanes == 4 && I == 1 ? 4 : 1));
    append_range(Parts, Operand.Parts);
  }
  unsigned NumElements = Element->isFloatTy() ? F.Lanes : 1;
  if (!require(Parts.size() == NumElements + Info.NumSources))
    return;

  Value *X = PoisonValue::get(Ours->getParamType(0));
  SmallVector<Value *, 4> Floats;
  if (NumElements == 1) {
    // PTX has literals only of float and double.
    require(getBits(Parts[1]) != 0 || Element->getPrimitiveSizeInBits() >= 32);
    X = read(Parts[1], X->getType(), 'f');
  } else {
    for (unsigned I : seq(NumElements))
      Floats.push_back(read(Parts[NumElements - I], Element, 'f'));
  }
  // A program converts one number by passing a constant beside it. As a scalar,
  // that number can be paired with another.
  if (F.Op.Family == Conversion && isMiniFloat(F.Op.Result) &&
      any_of(Floats, IsaPred<Constant>)) {
    unsigned Bits = getFormatInfo(F.Op.Result).getStorageBits();
    Value *Low = B.CreateZExt(convert(F.Op, Floats[0]), B.getIntNTy(2 * Bits));
    Value *High = B.CreateZExt(convert(F.Op, Floats[1]), Low->getType());
    return write(Parts[0], B.CreateOr(Low, B.CreateShl(High, Bits)));
  }
  for (auto [I, Float] : enumerate(Floats))
    X = B.CreateInsertElement(X, Float, I);
  SmallVector<Value *, 2> Sources = {X};
  if (Info.NumSources > 1)
    Sources.push_back(read(Parts.back(), Ours->getParamType(1), 'b'));
  write(Parts[0], convert(F.Op, Sources));
}

Error StatementTranslator::translateProduct(const Product &P) {
  SmallVector<Product::OperandList> Lists = P.getOperandLists();
  if (!require(
          !IsExecuted &&
          all_of_zip(Operands, Lists,
                     [&](const PTXOperand &Given, Product::OperandList List) {
                       return Given.Parts.size() == List.Size &&
                              all_of(Given.Parts, [&](StringRef Part) {
                                return isLiteralOr(Part, List.Bits);
                              });
                     })))
    return Error::success();

  SmallVector<Value *> Sources;
  for (auto [Given, List] : drop_begin(zip_equal(Operands, Lists))) {
    for (StringRef Part : Given.Parts) {
      // A literal may be an integer, or a float.
      bool IsInteger = parseLiteral(Part, 'u', List.Bits).has_value();
      Sources.push_back(B.CreateZExt(
          read(Part, B.getIntNTy(List.Bits), IsInteger ? 'u' : 'f'),
          B.getInt32Ty()));
    }
  }
  auto D = buildProduct(B, P, Sources, Opts);
  if (!D)
    return D.takeError();
  for (auto [To, Word] : zip_equal(Operands[0].Parts, *D))
    write(To, Word);
  return Error::success();
}

void StatementTranslator::translateFP8Arithmetic(const FP8Arithmetic &A) {
  if (!require(Operands.size() == 1 + A.NumSources &&
               getBits(Operands[0].Text) == 32))
    return;
  SmallVector<Value *, 3> Sources;
  for (auto [Given, Source] : zip_equal(drop_begin(Operands), A.sources())) {
    unsigned Bits = FP8Arithmetic::Lanes * Source.FieldBits;
    require(isLiteralOr(Given.Text, Bits));
    Sources.push_back(read(Given.Text, B.getIntNTy(Bits), 'b'));
  }
  write(Operands[0].Text, emulateFP8Arithmetic(B, A, Sources, Opts.Target));
}

void StatementTranslator::translateIntegerCvt(StringRef To, StringRef From) {
  if (!require(Operands.size() == 2))
    return;
  Value *X = read(Operands[1].Text, B.getIntNTy(getPTXTypeBits(From)), From[0]);
  write(Operands[0].Text,
        B.CreateIntCast(X, B.getIntNTy(getPTXTypeBits(To)), From[0] == 's'),
        To[0] == 's');
}

/// The statement becomes an asm of its own.
void StatementTranslator::keepAsAsm() {
  SmallVector<std::string> Constraints;
  auto AddRegister = [&](StringRef Prefix, StringRef Part) {
    // LLVM has no 8-bit register.
    unsigned Bits =
        require(getBits(Part) != 0 && getBits(Part) != 8) ? getBits(Part) : 32;
    Constraints.push_back((Prefix + getAsmConstraint(Bits)).str());
    return B.getIntNTy(Bits);
  };
  ArrayRef<std::string> Results = Operands[0].Parts;
  require(Operands[0].Text == join(Results, "|") && Results.size() <= 2);
  SmallVector<Type *> ResultTypes;
  for (StringRef Part : Results)
    ResultTypes.push_back(AddRegister("=", Part));
  std::string Text =
      (S.Opcode + (Results.size() == 1 ? " $0" : " $0|$1")).str();
  SmallVector<Value *> Inputs;
  for (const PTXOperand &Operand : drop_begin(Operands)) {
    StringRef Part = Operand.Text;
    if (isLiteral(Part)) {
      Text += ", " + Operand.Text;
      continue;
    }
    Text +=
        (Part.consume_front("!") ? ", !$" : ", $") + utostr(Constraints.size());
    Inputs.push_back(read(Part, AddRegister("", Part), 'b'));
  }
  if (!IsUnderstood)
    return;
  Type *Result = Results.size() == 1
                     ? ResultTypes[0]
                     : StructType::get(B.getContext(), ResultTypes);
  CallInst *Call = B.CreateCall(
      InlineAsm::get(
          FunctionType::get(Result, getTypes(Inputs), /*isVarArg=*/false),
          Text + ";", join(Constraints, ","), /*hasSideEffects=*/false),
      Inputs);
  setEffects(*Call, NoEffects);
  for (auto [I, Part] : enumerate(Results))
    write(Part, Results.size() == 1 ? Call : B.CreateExtractValue(Call, I));
}

Error StatementTranslator::checkNames() {
  SmallVector<StringRef> Names;
  for (const PTXOperand &Operand : Operands) {
    require(!StringRef(Operand.Text).starts_with("["));
    append_range(Names, Operand.Parts);
  }
  if (!S.Guard.empty())
    Names.push_back(S.Guard);
  for (StringRef Name : Names) {
    if (!IsUnderstood || Name == "_" || isLiteral(Name) ||
        Registers.find(Name.ltrim('!')))
      continue;
    return makeError("'{0}' is no register that it declares", escape(Name));
  }
  return Error::success();
}

Error StatementTranslator::translate() {
  if (Error E = checkNames())
    return E;
  if (!S.Guard.empty() && require(getBits(S.Guard) == 1)) {
    Value *Guard = read(S.Guard, B.getInt1Ty(), 'b');
    IsExecuted = S.IsGuardNegated ? B.CreateNot(Guard) : Guard;
  }
  SmallVector<StringRef> Parts(split(S.Opcode, '.'));
  auto IsInteger = [](StringRef Type) {
    return getPTXTypeBits(Type) != 0 && (Type[0] == 'u' || Type[0] == 's');
  };
  require(S.IsComplete);
  if (const Product *P = findProduct(S.Opcode)) {
    if (Error E = translateProduct(*P))
      return E;
  } else if (const Form *F = findCvtForm(S.Opcode)) {
    translateForm(*F);
  } else if (const FP8Arithmetic *A = findFP8Arithmetic(S.Opcode);
             A && !A->Needs.isMetBy(Opts.Target)) {
    translateFP8Arithmetic(*A);
  } else if (Parts.size() == 2 && Parts[0] == "mov" && Parts[1] != "pred" &&
             Operands.size() == 2) {
    translateMove(Parts[1], Operands[0].Parts, Operands[1].Parts);
  } else if (Parts.size() == 3 && Parts[0] == "cvt" && IsInteger(Parts[1]) &&
             IsInteger(Parts[2])) {
    translateIntegerCvt(Parts[1], Parts[2]);
  } else if (require(isPureArithmetic(S))) {
    keepAsAsm();
  }
  if (IsUnderstood)
    return Error::success();
  return makeError("its {0} is not understood with these operands",
                   escape(S.Opcode));
}

Error nvptx_ext::translateStatement(IRBuilderBase &B, const PTXStatement &S,
                                    RegisterFile &Registers,
                                    const Options &Opts) {
  return StatementTranslator(B, S, Registers, Opts).translate();
}
