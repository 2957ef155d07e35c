//===- AsmRegisters.cpp - The operands and registers of an asm ------------===//

#include "Import/Asm/AsmRegisters.h"
#include "IR/Asm.h"
#include "Target/Wording.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace nvptx_ext;

/// The bits of the register that \p Constraint asks for. 0 for any other kind.
static unsigned getRegisterBits(const InlineAsm::ConstraintInfo &Constraint) {
  if (Constraint.isIndirect || Constraint.Codes.size() != 1)
    return 0;
  return StringSwitch<unsigned>(Constraint.Codes[0])
      .Case("b", 1)
      .Case("c", 16)
      .Case("h", 16)
      .Case("r", 32)
      .Case("f", 32)
      .Case("l", 64)
      .Case("d", 64)
      .Default(0);
}

static InlineAsm::ConstraintInfoVector getConstraints(const CallInst &Call) {
  return cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints();
}

/// The number that LLVM prints for the input \p X, if it prints one.
static const ConstantInt *
findImmediate(const InlineAsm::ConstraintInfo &Constraint, const Value *X) {
  const auto *Number = dyn_cast_or_null<ConstantInt>(X);
  bool IsPrinted = Constraint.Codes.size() == 1 &&
                   is_contained({"n", "i"}, StringRef(Constraint.Codes[0]));
  return IsPrinted && Number && Number->getBitWidth() <= 64 ? Number : nullptr;
}

std::string nvptx_ext::getCanonicalText(const CallInst &Call) {
  SmallVector<std::string> Names;
  const Use *Input = Call.arg_begin();
  for (const InlineAsm::ConstraintInfo &Constraint : getConstraints(Call)) {
    const ConstantInt *Number =
        Constraint.hasArg() ? findImmediate(Constraint, *Input++) : nullptr;
    unsigned Index = Names.size();
    if (Constraint.Codes.size() == 1)
      to_integer(Constraint.Codes[0], Index, 10);
    Names.push_back(Number ? itostr(Number->getSExtValue())
                           : "$" + utostr(Index));
  }

  std::string Text;
  StringRef Rest = cast<InlineAsm>(Call.getCalledOperand())->getAsmString();
  while (!Rest.empty()) {
    // $N, ${N} or ${N:r}.
    StringRef After = Rest;
    bool HasBraces = After.consume_front("${");
    if (unsigned Index = 0; (HasBraces || After.consume_front("$")) &&
                            !After.consumeInteger(10, Index) &&
                            Index < Names.size() &&
                            (!HasBraces || After.consume_front("}") ||
                             After.consume_front(":r}"))) {
      // A digit may follow the braces.
      Text += After.empty() || !isDigit(After[0])
                  ? StringRef(Names[Index])
                  : Rest.drop_back(After.size());
      Rest = After;
    } else {
      size_t Length = Rest.starts_with("$$") ? 2 : 1;
      Text += Rest.take_front(Length);
      Rest = Rest.drop_front(Length);
    }
  }
  return Text;
}

void nvptx_ext::declareOperands(const CallInst &Call, PTXReader &Reader) {
  Reader.IsFragment = true;
  unsigned Index = 0;
  for (const InlineAsm::ConstraintInfo &Constraint : getConstraints(Call))
    if (Constraint.Type != InlineAsm::isClobber)
      Reader.addRegister("$" + utostr(Index++), getRegisterBits(Constraint));
}

/// The width of a value of \p T in \p Register. 0 if it does not fit.
static unsigned getSizeIn(const PTXValue &Register, Type *T,
                          const DataLayout &DL) {
  if (!T->isSingleValueType() || T->isScalableTy() ||
      (T->isPtrOrPtrVectorTy() && !T->isPointerTy()))
    return 0;
  // A short vector is not packed into its register.
  uint64_t Size = DL.getTypeSizeInBits(T);
  return Size == Register.Bits || (Size < Register.Bits && T->isIntOrPtrTy())
             ? Size
             : 0;
}

Error AsmRegisters::bindInputs(const CallInst &Call) {
  Function &Body = *B.GetInsertBlock()->getParent();
  SmallVector<Type *, 4> Outputs = getResultTypes(Call.getType());
  NumOutputs = Outputs.size();
  unsigned NumInputs = 0;
  for (auto [Index, Constraint] : enumerate(getConstraints(Call))) {
    if (Constraint.Type == InlineAsm::isClobber) {
      ClobbersMemory |= is_contained(Constraint.Codes, "{memory}");
      continue;
    }
    auto Refuse = [Index = Index] {
      return makeError("its operand ${0} is no number in a register", Index);
    };
    if (Constraint.isIndirect || Constraint.Codes.size() != 1)
      return Refuse();
    Value *Given =
        Constraint.hasArg() ? Call.getArgOperand(NumInputs++) : nullptr;
    if (findImmediate(Constraint, Given))
      continue;
    // An input that is tied to an output is its first value.
    size_t Own = Index;
    to_integer(Constraint.Codes[0], Own, 10);
    PTXValue Register = PTXValue::read("$" + utostr(Own), Reader);
    unsigned Size =
        getSizeIn(Register, Given ? Given->getType() : Outputs[Index],
                  Body.getDataLayout());
    if (Size == 0)
      return Refuse();
    if (!Given)
      continue;
    Value *X = isa<Constant>(Given) ? Given : Body.getArg(NumInputs - 1);
    // Asm sees bits where IR has poison, which would spread as they are packed.
    if (!isGuaranteedNotToBePoison(Given))
      X = B.CreateFreeze(X);
    write(Register, B.CreateZExt(B.CreateBitOrPointerCast(X, B.getIntNTy(Size)),
                                 B.getIntNTy(Register.Bits)));
  }
  return Error::success();
}

void AsmRegisters::finish() {
  Function &Body = *B.GetInsertBlock()->getParent();
  if (ClobbersMemory)
    callAsm(B, AsmKind::Ordered, "");
  SmallVector<Value *> Outputs;
  for (Type *T : getResultTypes(Body.getReturnType())) {
    Value *Bits = read(PTXValue::read("$" + utostr(Outputs.size()), Reader));
    Outputs.push_back(B.CreateBitOrPointerCast(
        B.CreateTrunc(Bits,
                      B.getIntNTy(Body.getDataLayout().getTypeSizeInBits(T))),
        T));
  }
  if (Outputs.empty())
    B.CreateRetVoid();
  else
    B.CreateRet(gatherResults(B, Body.getReturnType(), Outputs));

  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : Body.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      Slots.push_back(Slot);
  DominatorTree Dominators(Body);
  PromoteMemToReg(Slots, Dominators);
}

static std::optional<unsigned> findOperandIndex(const PTXValue &Register) {
  StringRef Name = Register.Text;
  unsigned Index = 0;
  return Name.consume_front("$") && to_integer(Name, Index, 10)
             ? std::optional(Index)
             : std::nullopt;
}

bool AsmRegisters::holds(const PTXValue &Register) {
  return Register.Kind == PTXValue::Register &&
         (findOperandIndex(Register) ||
          Reader.findRegister(Register.Text)->Depth > 0);
}

bool AsmRegisters::isInput(const PTXValue &Register) const {
  std::optional<unsigned> Index = findOperandIndex(Register);
  return Index && *Index >= NumOutputs;
}

/// A register that is read before it is written may hold anything.
AllocaInst &AsmRegisters::getSlot(const PTXValue &Register) {
  Value *&Slot = Reader.findRegister(Register.Text)->Contents;
  if (!Slot) {
    BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
    IRBuilder<> AtEntry(&Entry, Entry.begin());
    Slot = AtEntry.CreateAlloca(B.getIntNTy(Register.Bits));
    AtEntry.CreateStore(B.getIntN(Register.Bits, 0), Slot);
  }
  return *cast<AllocaInst>(Slot);
}

Value *AsmRegisters::read(const PTXValue &Register) {
  if (!holds(Register))
    return RegisterFile::read(Register);
  AllocaInst &Slot = getSlot(Register);
  auto [Contents, Block] = Known.lookup(&Slot);
  return Block == B.GetInsertBlock()
             ? Contents
             : B.CreateLoad(Slot.getAllocatedType(), &Slot);
}

bool AsmRegisters::write(const PTXValue &Register, Value *V) {
  if (!holds(Register))
    return RegisterFile::write(Register, V);
  AllocaInst &Slot = getSlot(Register);
  B.CreateStore(V, &Slot);
  Known[&Slot] = {V, B.GetInsertBlock()};
  return !isInput(Register);
}
