//===- Integers.cpp - Integer operations that LLVM selects wrongly --------===//

#include "Compat/LLVMVersion.h"
#include "IR/ErrorCall.h"
#include "IR/Expander.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace nvptx_ext;

/// LLVM folds the size only if it optimizes.
static bool foldSize(AllocaInst &Slot) {
  KnownBits Size = computeKnownBits(Slot.getArraySize(), Slot.getDataLayout());
  if (isa<Constant>(Slot.getArraySize()) || !Size.isConstant())
    return false;
  Slot.setOperand(0, ConstantInt::get(Slot.getContext(), Size.getConstant()));
  return true;
}

/// Where NVPTX has registers for two words, it aborts on a bswap of them.
static bool splitByteSwap(Instruction &I) {
  if (!I.getType()->isVectorTy() || !I.getType()->isIntOrIntVectorTy(32))
    return false;
  replaceByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    // The optimizer would make a vector of scalar bswaps again.
    return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::nvvm_prmt,
                             {getElement(B, I.getOperand(0), Index),
                              B.getInt32(0), B.getInt32(0x0123)});
  });
  return true;
}

static bool isOddAndWide(const Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  return T->isIntOrIntVectorTy() && Bits > 64 && !isPowerOf2_32(Bits);
}

/// For a variable index, LLVM stores such elements with one stride and loads
/// them with another.
static bool widenElements(Instruction &I) {
  Type *T = I.getOperand(0)->getType();
  Value *Index = I.getOperand(I.getNumOperands() - 1);
  if (!isOddAndWide(T) || isa<Constant>(Index))
    return false;
  IRBuilder<> B(&I);
  auto Widen = [&](Value *V) {
    return B.CreateZExt(V, V->getType()->getWithNewBitWidth(
                               PowerOf2Ceil(T->getScalarSizeInBits())));
  };
  Value *Wide = Widen(I.getOperand(0));
  Wide = isa<ExtractElementInst>(I)
             ? B.CreateExtractElement(Wide, Index)
             : B.CreateInsertElement(Wide, Widen(I.getOperand(1)), Index);
  return replaceWithResult(I, B.CreateTrunc(Wide, I.getType()));
}

bool nvptx_ext::repairIntegers(Function &F, const PTXTarget &Target) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      Changed |= !Target.has(DynamicStack) && foldSize(*Slot);
    else if (PatternMatch::match(
                 &I, PatternMatch::m_BSwap(PatternMatch::m_Value())))
      Changed |= Target.has(PairedFloats) && splitByteSwap(I);
    else if (isa<ExtractElementInst, InsertElementInst>(I))
      Changed |= widenElements(I);
  }
  return Changed;
}

namespace nvptx_ext {

/// LLVM would take the count modulo the width with a routine that GPUs lack. It
/// does expand a urem that is in the IR.
Expected<Value *> expandFunnelShift(const Match &M) {
  Type *T = M.I.getType();
  if (!isOddAndWide(T) || isa<Constant>(M.I.getOperand(2)))
    return nullptr;
  IRBuilder<> B(&M.I);
  unsigned Bits = T->getScalarSizeInBits();
  Type *Wide = T->getWithNewBitWidth(2 * Bits);
  Value *Both = B.CreateShl(B.CreateZExt(M.I.getOperand(0), Wide), Bits);
  Both = B.CreateOr(Both, B.CreateZExt(M.I.getOperand(1), Wide));
  Value *Count = B.CreateZExt(
      B.CreateURem(M.I.getOperand(2), ConstantInt::get(T, Bits)), Wide);
  if (M.Record.Operator == OpUpward)
    Count = B.CreateSub(ConstantInt::get(Wide, Bits), Count);
  return B.CreateTrunc(B.CreateLShr(Both, Count), T);
}

} // namespace nvptx_ext
