//===- CallEmulation.cpp - A statement as a call of its function ----------===//

#include "Import/PTX/CallEmulation.h"
#include "IR/Asm.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

/// Turns operands into integers of IR and back. They fit their types.
class OperandBinder {
public:
  OperandBinder(IRBuilderBase &B, StringRef Opcode, RegisterFile &Registers)
      : B(B), Opcode(Opcode), Registers(Registers) {}

  Value *read(const PTXOperand &Operand, StringRef Type);
  /// Those of a tensor, with zeros up to the length of \p Vector.
  Value *readCoordinates(const PTXOperand &Operand, Type *Vector);
  /// False if a register must not be written.
  bool write(const PTXOperand &Operand, StringRef Type, Value *V);

private:
  Value *readPart(const PTXValue &Part, StringRef Type);
  Value *readAddress(const PTXOperand &Operand);
  bool writePart(PTXValue Part, StringRef Type, Value *V);

  IRBuilderBase &B;
  StringRef Opcode;
  RegisterFile &Registers;
};

} // namespace

/// What we cannot evaluate, a mov of the operand's type leaves to ptxas.
Value *OperandBinder::readPart(const PTXValue &Part, StringRef Type) {
  unsigned Bits = getPTXTypeBits(Type);
  Value *V = nullptr;
  if (Part.Bits != 0)
    V = Registers.read(Part);
  else if (Part.Kind == PTXValue::Sink)
    V = B.getIntN(Bits, 0);
  else if (std::optional<APInt> Number = parseLiteral(Part.Text, Type[0], Bits))
    V = B.getInt(*Number);
  else
    V = callAsm(B, AsmKind::Volatile,
                "mov." + (Bits == 8 ? "b16" : Type) + " $0, " + Part.Text + ";",
                B.getIntNTy(Bits == 8 ? 16 : Bits))
            .Results[0];
  V = B.CreateTrunc(V, B.getIntNTy(Bits));
  return Part.IsNegated ? B.CreateNot(V) : V;
}

/// The sum has the width of the base, so a shared address stays at 32 bits.
Value *OperandBinder::readAddress(const PTXOperand &Operand) {
  const PTXValue &Base = Operand.Parts[0], &Offset = Operand.Parts[1];
  bool IsShort = Base.Bits == 32;
  Value *Start =
      Base.Kind == PTXValue::Variable && Operand.isGenericIn(Opcode)
          ? callPureAsm(B, "cvta." + Base.Space + ".u64 $0, " + Base.Text + ";",
                        B.getInt64Ty(), {})
          : readPart(Base, IsShort ? "u32" : "u64");
  return B.CreateAdd(Start, readPart(Offset, IsShort ? "s32" : "s64"));
}

Value *OperandBinder::readCoordinates(const PTXOperand &Operand, Type *Vector) {
  Value *All = Constant::getNullValue(Vector);
  for (auto [I, Part] : enumerate(drop_begin(Operand.Parts, 2)))
    All = B.CreateInsertElement(All, readPart(Part, "s32"), I);
  return All;
}

Value *OperandBinder::read(const PTXOperand &Operand, StringRef Type) {
  if (Operand.hasAddress())
    return readAddress(Operand);
  if (Operand.Parts.size() == 1)
    return readPart(Operand.Parts[0], Type);
  Value *All = PoisonValue::get(FixedVectorType::get(
      B.getIntNTy(getPTXTypeBits(Type)), Operand.Parts.size()));
  for (auto [I, Part] : enumerate(Operand.Parts))
    All = B.CreateInsertElement(All, readPart(Part, Type), I);
  return All;
}

/// The function's type may differ from the operand's: it is a float or a vector
/// of the same size, or an integer of another.
static Value *coerce(IRBuilderBase &B, Value *V, Type *To) {
  return V->getType()->isIntegerTy() && To->isIntegerTy()
             ? B.CreateZExtOrTrunc(V, To)
             : B.CreateBitCast(V, To);
}

/// A register that is wider than a signed type is filled with the sign.
bool OperandBinder::writePart(PTXValue Part, StringRef Type, Value *V) {
  if (Part.Kind == PTXValue::Sink)
    return true;
  unsigned Bits = getPTXTypeBits(Type);
  if (Part.Kind == PTXValue::Outer)
    Part.Bits = Bits;
  return Registers.write(Part, B.CreateIntCast(coerce(B, V, B.getIntNTy(Bits)),
                                               B.getIntNTy(Part.Bits),
                                               /*isSigned=*/Type[0] == 's'));
}

bool OperandBinder::write(const PTXOperand &Operand, StringRef Type, Value *V) {
  if (Operand.Parts.size() == 1)
    return writePart(Operand.Parts[0], Type, V);
  if (Operand.Shape == OperandShape::Pair)
    return writePart(Operand.Parts[0], Type, B.CreateExtractValue(V, 0)) &&
           writePart(Operand.Parts[1], "pred", B.CreateExtractValue(V, 1));
  V = coerce(B, V,
             FixedVectorType::get(B.getIntNTy(getPTXTypeBits(Type)),
                                  Operand.Parts.size()));
  return all_of(seq(Operand.Parts.size()), [&](size_t I) {
    return writePart(Operand.Parts[I], Type, B.CreateExtractElement(V, I));
  });
}

static unsigned getUsedParts(const PTXOperand &Operand) {
  unsigned Mask = 0;
  for (auto [I, Part] : enumerate(Operand.Parts))
    Mask |= unsigned(Part.Kind != PTXValue::Sink) << I;
  return Mask;
}

Error nvptx_ext::callEmulation(IRBuilderBase &B, const Rewrite &Statement,
                               const BlockSupport &Support,
                               RegisterFile &Registers,
                               DeviceLibrary &Library) {
  const Emulation &Record = *Statement.Record;
  Function &F = Library.getFunction(Record, Statement.Opcode, Support);
  OperandBinder Binder(B, Statement.Opcode, Registers);
  SmallVector<Value *> Arguments;
  auto GetNextType = [&] { return F.getArg(Arguments.size())->getType(); };
  const PTXOperand *Next = Statement.Operands.begin();
  for (const OperandType &Wanted : Record.operands()) {
    if (!Wanted.isPresentIn(Statement.Opcode)) {
      Arguments.push_back(Constant::getNullValue(GetNextType()));
      continue;
    }
    if (Wanted.Role == OperandType::Implied) {
      Arguments.push_back(B.getInt(APInt(32, Wanted.Literals, /*radix=*/10)));
      continue;
    }
    if (Wanted.ReportsSinks)
      Arguments.push_back(ConstantInt::get(GetNextType(), getUsedParts(*Next)));
    if (Wanted.Role == OperandType::Source)
      Arguments.push_back(
          coerce(B, Binder.read(*Next, Wanted.Type), GetNextType()));
    if (Wanted.Shape == OperandShape::Tensor)
      Arguments.push_back(Binder.readCoordinates(*Next, GetNextType()));
    ++Next;
  }
  Value *Result = B.CreateCall(&F, Arguments);
  ArrayRef<OperandType> Types = Record.operands();
  if (Types.empty() || Types[0].Role != OperandType::Result ||
      Binder.write(Statement.Operands[0], Types[0].Type, Result))
    return Error::success();
  return makeError("its {0} writes to an input", escape(Statement.Opcode));
}
