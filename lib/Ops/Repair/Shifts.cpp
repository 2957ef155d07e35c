//===- Shifts.cpp - Shifts that LLVM merges with their neighbours ---------===//

#include "Compat/LLVMVersion.h"
#include "IR/Asm.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvptx_ext;

bool nvptx_ext::repairShiftsIntoSign(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    if (I.getOpcode() != Instruction::Shl || !I.hasNoSignedWrap())
      continue;
    KnownBits Count = computeKnownBits(I.getOperand(1), F.getDataLayout());
    if (Count.getMaxValue().uge(Count.getBitWidth() - 1) &&
        (Count.isConstant() || I.getType()->isVectorTy())) {
      I.setHasNoSignedWrap(false);
      Changed = true;
    }
  }
  return Changed;
}

/// Null unless \p V only hands on the low 32 bits of another number.
static Value *findSourceOfLowHalf(Value *V) {
  if (isa<TruncInst, ZExtInst, SExtInst, FreezeInst, ExtractElementInst>(V))
    return cast<Instruction>(V)->getOperand(0);
  if (isa<ShuffleVectorInst>(V))
    return getSplatValue(V);
  Value *Source = nullptr;
  const APInt *Mask = nullptr;
  return match(V, m_And(m_Value(Source), m_APInt(Mask))) &&
                 Mask->countr_one() >= 32
             ? Source
             : nullptr;
}

/// A key that is equal for two numbers if the backend may find that their low
/// 32 bits are the same. The backend may merge two instructions, so the key of
/// an instruction is only its kind.
static std::pair<const Value *, unsigned> identifyCount(Value *Count) {
  while (Value *Source = findSourceOfLowHalf(Count))
    Count = Source;
  if (const auto *I = dyn_cast<Instruction>(Count))
    return {nullptr, I->getOpcode()};
  return {Count, 0};
}

/// Whether \p V holds the width of a register, or the greatest count for one.
static bool holdsShiftLimit(const Value *V) {
  const auto *Limits = dyn_cast<Constant>(V);
  return Limits && isa<ConstantData, ConstantVector>(V) &&
         any_of(seq(getLength(V->getType())), [&](unsigned Index) {
           const auto *Limit = dyn_cast<ConstantInt>(
               V->getType()->isVectorTy() ? Limits->getAggregateElement(Index)
                                          : Limits);
           return Limit && is_contained({15U, 16U, 31U, 32U, 63U, 64U},
                                        Limit->getLimitedValue());
         });
}

/// Whether the backend may make a choice between a value and zero of \p U.
static bool mayChooseZero(const User *U) {
  auto MayBeZero = [&](const Value *V) {
    // Unoptimized code loads its constants from stack slots.
    return isa<Constant>(V)
               ? !isKnownNonZero(V, cast<Instruction>(U)->getDataLayout())
               : isa<LoadInst>(V);
  };
  if (isa<SelectInst>(U) && !U->getType()->isIntOrIntVectorTy(1))
    return any_of(drop_begin(U->operands()), MayBeZero);
  return !isa<BranchInst>(U);
}

/// The count that \p Compare may guard, if that does not fit in 32 bits.
static Value *findWideCount(ICmpInst &Compare) {
  Value *Count = Compare.getOperand(0), *Limit = Compare.getOperand(1);
  if (isa<Constant>(Count))
    std::swap(Count, Limit);
  if (!Compare.isUnsigned() || Count->getType()->isScalableTy() ||
      !Count->getType()->isIntOrIntVectorTy() || !holdsShiftLimit(Limit) ||
      none_of(Compare.users(), mayChooseZero))
    return nullptr;
  auto CountBits = [&](const Value *V) {
    return computeKnownBits(V, Compare.getDataLayout()).countMaxActiveBits();
  };
  unsigned Bits = CountBits(Count);
  return Bits > 32 && Bits <= 64 && CountBits(Limit) <= 64 ? Count : nullptr;
}

/// Spells \p Compare as the setp that LLVM would select, which it then keeps.
static void hideComparison(ICmpInst &Compare) {
  StringRef Test = CmpInst::getPredicateName(Compare.getPredicate());
  replaceByElements(Compare, [&](IRBuilderBase &B, unsigned Index) {
    std::string Text = "setp." + Test.drop_front().str() + ".u64 $0";
    SmallVector<Value *, 1> Registers;
    for (Value *Operand : Compare.operands()) {
      Value *V =
          B.CreateZExtOrTrunc(getElement(B, Operand, Index), B.getInt64Ty());
      if (const auto *Number = dyn_cast<ConstantInt>(V)) {
        Text += ", " + itostr(Number->getSExtValue());
      } else {
        Registers.push_back(V);
        Text += ", $" + utostr(Registers.size());
      }
    }
    return callPureAsm(B, Text + ";", B.getInt1Ty(), Registers);
  });
}

bool nvptx_ext::repairGuardedShifts(Function &F) {
  if (!DropsGuardsOfShifts)
    return false;
  DenseSet<std::pair<const Value *, unsigned>> Counts;
  for (Instruction &I : instructions(F))
    if (I.isShift() && !isa<Constant>(I.getOperand(1)))
      Counts.insert(identifyCount(I.getOperand(1)));
  if (Counts.empty())
    return false;
  SmallVector<ICmpInst *> Guards;
  for (Instruction &I : instructions(F))
    if (auto *Compare = dyn_cast<ICmpInst>(&I))
      if (Value *Count = findWideCount(*Compare);
          Count && Counts.contains(identifyCount(Count)))
        Guards.push_back(Compare);
  for (ICmpInst *Guard : Guards)
    hideComparison(*Guard);
  return !Guards.empty();
}
