//===- Interpreter.cpp - Running a function on constants ------------------===//

#include "Headers/Interpreter.h"
#include "Asm/AsmForms.h"
#include "Asm/AsmParser.h"
#include "Convert/FoldConversion.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

/// For an asm that is "cvt $0, $1;" with one of our scalar forms.
static Constant *foldAsm(const CallInst &Call, Constant *Operand) {
  Expected<AsmProgram> Program = parseAsm(
      splitAsm(cast<InlineAsm>(Call.getCalledOperand())->getAsmString()),
      {0, 0});
  if (errorToBool(Program.takeError()) || Program->Statements.size() != 1)
    return nullptr;
  const auto &[Opcode, Operands] = Program->Statements[0];
  const Form *F = findCvtForm(Opcode);
  if (!F || F->Lanes != 1 || Operands.size() != 2 ||
      Operands[0][0].Register != 0U || Operands[1][0].Register != 1U ||
      !isa<ConstantInt, ConstantFP>(Operand))
    return nullptr;
  APInt Bits = isa<ConstantFP>(Operand)
                   ? cast<ConstantFP>(Operand)->getValue().bitcastToAPInt()
                   : Operand->getUniqueInteger();
  unsigned ResultBits = getFormatInfo(F->Op.Result).getStorageBits();
  if (Bits.getBitWidth() != getFormatInfo(F->Op.Source).getStorageBits() ||
      Call.getType()->getPrimitiveSizeInBits() != ResultBits)
    return nullptr;
  // Only a NaN whose bits are open does not fold.
  APInt Result = foldConversion(F->Op, Bits)
                     .value_or(APInt::getSignedMaxValue(ResultBits));
  return ConstantExpr::getBitCast(ConstantInt::get(Call.getContext(), Result),
                                  Call.getType());
}

static Constant *foldInstruction(Instruction &I,
                                 ArrayRef<Constant *> Operands) {
  // LLVM does not fold this for a bfloat.
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->getIntrinsicID() == Intrinsic::fabs &&
      isa<ConstantFP>(Operands[0]))
    return ConstantFP::get(I.getType(),
                           abs(cast<ConstantFP>(Operands[0])->getValue()));
  return ConstantFoldInstOperands(&I, Operands, I.getDataLayout());
}

namespace {

class Frame {
public:
  Constant *get(Value *V) const {
    auto *C = dyn_cast<Constant>(V);
    return C ? C : Values.lookup(V);
  }
  void set(const Value *V, Constant *C) { Values[V] = C; }

  /// The phis of a block all read before any writes.
  void enter(BasicBlock &Block, BasicBlock *From) {
    SmallVector<Constant *> Incoming;
    for (PHINode &Phi : Block.phis())
      Incoming.push_back(get(Phi.getIncomingValueForBlock(From)));
    for (auto [Phi, C] : zip(Block.phis(), Incoming))
      set(&Phi, C);
  }

  /// Returns whether \p I could be run.
  bool run(Instruction &I) {
    if (isa<PHINode, AssumeInst>(I))
      return true;
    auto *Call = dyn_cast<CallInst>(&I);
    bool IsAsm = Call && Call->isInlineAsm();
    SmallVector<Constant *, 4> Operands;
    for (Value *V : IsAsm ? Call->args() : I.operands())
      Operands.push_back(get(V));
    if (is_contained(Operands, nullptr) || (IsAsm && Operands.size() != 1))
      return false;
    set(&I, IsAsm ? foldAsm(*Call, Operands[0]) : foldInstruction(I, Operands));
    return get(&I) != nullptr;
  }

  BasicBlock *findSuccessor(Instruction &End) const {
    if (End.getNumSuccessors() == 1)
      return End.getSuccessor(0);
    auto *Condition =
        End.getNumSuccessors() == 0
            ? nullptr
            : dyn_cast_or_null<ConstantInt>(get(End.getOperand(0)));
    if (!Condition)
      return nullptr;
    if (auto *Switch = dyn_cast<SwitchInst>(&End))
      return Switch->findCaseValue(Condition)->getCaseSuccessor();
    return isa<BranchInst>(End) ? End.getSuccessor(Condition->isZero())
                                : nullptr;
  }

private:
  DenseMap<const Value *, Constant *> Values;
};

} // namespace

Constant *nvptx_ext::interpret(Function &F, ArrayRef<Constant *> Arguments) {
  constexpr unsigned MaxBlocks = 1000;
  Frame Current;
  for (auto [Parameter, Argument] : zip(F.args(), Arguments))
    Current.set(&Parameter, Argument);
  BasicBlock *Block = &F.getEntryBlock();
  for (unsigned Count = 0; Count < MaxBlocks; ++Count) {
    Instruction *End = Block->getTerminator();
    for (Instruction &I : make_range(Block->begin(), End->getIterator()))
      if (!Current.run(I))
        return nullptr;
    if (auto *Return = dyn_cast<ReturnInst>(End))
      return Current.get(Return->getReturnValue());
    BasicBlock *Next = Current.findSuccessor(*End);
    if (!Next)
      return nullptr;
    Current.enter(*Next, std::exchange(Block, Next));
  }
  return nullptr;
}
