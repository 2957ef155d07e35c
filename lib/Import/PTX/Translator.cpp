//===- Translator.cpp - From a statement of PTX to IR ---------------------===//

#include "Import/PTX/Translator.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "Import/PTX/Catalogue.h"
#include "Ops/Convert/EmulateFP8Arithmetic.h"
#include "Ops/Matrix/BuildProduct.h"
#include "Ops/Matrix/Tiles.h"
#include "Target/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

/// Each function that reads or writes an operand sets IsUnderstood to false if
/// the operand does not fit, and goes on with a zero.
class StatementTranslator {
public:
  StatementTranslator(IRBuilderBase &B, const PTXStatement &S,
                      PTXOperands Operands, RegisterFile &Registers,
                      const Options &Opts)
      : B(B), S(S), Operands(std::move(Operands)), Registers(Registers),
        Opts(Opts) {}

  Error translate(const PTXValue &Guard);

private:
  bool require(bool Condition) { return IsUnderstood &= Condition; }
  bool hasScalars(size_t Count) const {
    return Operands.size() == Count &&
           all_of(Operands, [](auto &Each) { return Each.Parts.size() == 1; });
  }
  static bool isLiteralOr(const PTXValue &Part, unsigned Bits) {
    return Part.Kind != PTXValue::Register || Part.Bits == Bits;
  }
  /// A cvt may have registers that are wider than its types. \p Kind is as
  /// for parseLiteral.
  Value *read(const PTXValue &Part, Type *T, char Kind);
  void write(const PTXValue &Part, Value *Bits, bool IsSigned = false);

  void translateMove(StringRef Type, ArrayRef<PTXValue> To,
                     ArrayRef<PTXValue> From);
  Value *convert(const Operation &Op, ArrayRef<Value *> Sources);
  void translateForm(const Form &F);
  Error translateProduct(
      ArrayRef<Product::OperandList> Lists,
      function_ref<Expected<Words>(ArrayRef<Value *> Sources)> Build);
  void translateFP8Arithmetic(const FP8Arithmetic &A);
  void translateIntegerCvt(StringRef To, StringRef From);

  IRBuilderBase &B;
  const PTXStatement &S;
  const PTXOperands Operands;
  RegisterFile &Registers;
  const Options &Opts;
  /// Null without a guard.
  Value *IsExecuted = nullptr;
  bool IsUnderstood = true;
};

} // namespace

Value *StatementTranslator::read(const PTXValue &Part, Type *T, char Kind) {
  unsigned Bits = T->getPrimitiveSizeInBits();
  if (Part.Bits >= Bits)
    return B.CreateBitCast(
        B.CreateTrunc(Registers.read(Part), B.getIntNTy(Bits)), T);
  std::optional<APInt> Literal = parseLiteral(Part.Text, Kind, Bits);
  return require(Literal.has_value()) && Literal
             ? B.CreateBitCast(B.getInt(*Literal), T)
             : Constant::getNullValue(T);
}

void StatementTranslator::write(const PTXValue &Part, Value *Bits,
                                bool IsSigned) {
  unsigned Size = Bits->getType()->getPrimitiveSizeInBits();
  if (Part.Kind == PTXValue::Sink || !require(Part.Bits >= Size))
    return;
  Value *New = B.CreateIntCast(B.CreateBitCast(Bits, B.getIntNTy(Size)),
                               B.getIntNTy(Part.Bits), IsSigned);
  if (IsExecuted)
    New = B.CreateSelect(IsExecuted, New, Registers.read(Part));
  require(Registers.write(Part, New));
}

/// The first part of a list is the lowest.
void StatementTranslator::translateMove(StringRef Type, ArrayRef<PTXValue> To,
                                        ArrayRef<PTXValue> From) {
  unsigned Bits = getPTXTypeBits(Type);
  for (ArrayRef<PTXValue> List : {To, From})
    require(is_contained({1U, 2U, 4U}, List.size()) &&
            Bits / List.size() >= 8 && all_of(List, [&](const PTXValue &Part) {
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
  SmallVector<PTXValue> Parts;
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
    require(Parts[1].Bits != 0 || Element->getPrimitiveSizeInBits() >= 32);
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

Error StatementTranslator::translateProduct(
    ArrayRef<Product::OperandList> Lists,
    function_ref<Expected<Words>(ArrayRef<Value *>)> Build) {
  if (!require(
          all_of_zip(Operands, Lists,
                     [&](const PTXOperand &Given, Product::OperandList List) {
                       return Given.Parts.size() == List.Size &&
                              all_of(Given.Parts, [&](const PTXValue &Part) {
                                return isLiteralOr(Part, List.Bits);
                              });
                     })))
    return Error::success();

  SmallVector<Value *> Sources;
  for (auto [Given, List] : drop_begin(zip_equal(Operands, Lists))) {
    for (const PTXValue &Part : Given.Parts) {
      // A literal may be an integer, or a float.
      bool IsInteger = parseLiteral(Part.Text, 'u', List.Bits).has_value();
      Sources.push_back(B.CreateZExt(
          read(Part, B.getIntNTy(List.Bits), IsInteger ? 'u' : 'f'),
          B.getInt32Ty()));
    }
  }
  Expected<Words> D = Build(Sources);
  if (!D)
    return D.takeError();
  for (auto [To, Word] : zip_equal(Operands[0].Parts, *D))
    write(To, Word);
  return Error::success();
}

void StatementTranslator::translateFP8Arithmetic(const FP8Arithmetic &A) {
  if (!require(hasScalars(1 + A.NumSources) && Operands[0].Parts[0].Bits == 32))
    return;
  SmallVector<Value *, 3> Sources;
  for (auto [Given, Source] : zip_equal(drop_begin(Operands), A.sources())) {
    unsigned Bits = FP8Arithmetic::Lanes * Source.FieldBits;
    require(isLiteralOr(Given.Parts[0], Bits));
    Sources.push_back(read(Given.Parts[0], B.getIntNTy(Bits), 'b'));
  }
  write(Operands[0].Parts[0], emulateFP8Arithmetic(B, A, Sources, Opts.Target));
}

void StatementTranslator::translateIntegerCvt(StringRef To, StringRef From) {
  if (!require(hasScalars(2)))
    return;
  Value *X =
      read(Operands[1].Parts[0], B.getIntNTy(getPTXTypeBits(From)), From[0]);
  write(Operands[0].Parts[0],
        B.CreateIntCast(X, B.getIntNTy(getPTXTypeBits(To)), From[0] == 's'),
        To[0] == 's');
}

static bool isMove(const PTXStatement &S) {
  return S.getStem() == "mov" && S.NumOperands == 2 &&
         getPTXTypeBits(S.Opcode.str().split('.').second) > 1;
}

static bool isIntegerCvt(const PTXStatement &S) {
  SmallVector<StringRef> Parts(split(S.Opcode, '.'));
  return Parts.size() == 3 && Parts[0] == "cvt" &&
         all_of(drop_begin(Parts), [](StringRef Type) {
           return getPTXTypeBits(Type) != 0 &&
                  (Type[0] == 'u' || Type[0] == 's');
         });
}

/// Whether each part is a register, a sink or a single number.
static bool hasPlainOperands(const PTXStatement &S, PTXReader &Scope) {
  return all_of(readOperands(S, Scope), [](const PTXOperand &Operand) {
    return all_of(Operand.Parts, [](const PTXValue &Part) {
      StringRef Rest = StringRef(Part.Text).ltrim('-');
      takeToken(Rest);
      return Part.Kind == PTXValue::Register || Part.Kind == PTXValue::Sink ||
             (Part.Kind == PTXValue::Literal && Rest.empty() &&
              Part.Text != "WARP_SZ");
    });
  });
}

bool nvptx_ext::isWorthTranslating(const PTXStatement &S, PTXReader &Scope) {
  return (findProduct(S.Opcode) || findCvtForm(S.Opcode) || isMove(S) ||
          isIntegerCvt(S)) &&
         hasPlainOperands(S, Scope);
}

Error StatementTranslator::translate(const PTXValue &Guard) {
  SmallVector<const PTXValue *> Names;
  for (const PTXOperand &Operand : Operands) {
    require(!Operand.hasAddress());
    for (const PTXValue &Part : Operand.Parts)
      Names.push_back(&Part);
  }
  if (!S.Guard.empty())
    Names.push_back(&Guard);
  for (const PTXValue *Name : Names)
    if (require(!Name->IsNegated) &&
        !is_contained({PTXValue::Register, PTXValue::Sink, PTXValue::Literal},
                      Name->Kind))
      return makeError("'{0}' is no register that it declares",
                       escape(Name->Text));

  if (!isProduct(S) && !S.Guard.empty() && require(Guard.Bits == 1)) {
    Value *Holds = Registers.read(Guard);
    IsExecuted = S.IsGuardNegated ? B.CreateNot(Holds) : Holds;
  }
  SmallVector<StringRef> Parts(split(S.Opcode, '.'));
  require(S.IsComplete);
  if (const Product *P = findProduct(S.Opcode)) {
    if (Error E = translateProduct(P->getOperandLists(), [&](auto Sources) {
          return buildProduct(B, *P, Sources, Opts);
        }))
      return E;
  } else if (const TiledProduct *Tiled = findTiledProduct(S.Opcode)) {
    TileBuilder Tile(*Tiled, S.Opcode, Opts);
    if (!Tile.isValid())
      return makeError("its modifiers do not go together");
    if (Error E = translateProduct(Tile.getOperandLists(), [&](auto Sources) {
          return Tile.build(B, Sources);
        }))
      return E;
  } else if (const Form *F = findCvtForm(S.Opcode)) {
    translateForm(*F);
  } else if (const FP8Arithmetic *A = findFP8Arithmetic(S.Opcode)) {
    translateFP8Arithmetic(*A);
  } else if (isMove(S)) {
    translateMove(Parts[1], Operands[0].Parts, Operands[1].Parts);
  } else {
    translateIntegerCvt(Parts[1], Parts[2]);
  }
  if (IsUnderstood)
    return Error::success();
  return makeError("its {0} is not understood with these operands",
                   escape(S.Opcode));
}

Error nvptx_ext::translateStatement(IRBuilderBase &B, const PTXStatement &S,
                                    PTXReader &Scope, RegisterFile &Registers,
                                    const Options &Opts) {
  return StatementTranslator(B, S, readOperands(S, Scope), Registers, Opts)
      .translate(PTXValue::read(S.Guard, Scope));
}
