//===- Simplify.cpp - Sparing the host its own faults ---------------------===//
//
// The host's backend has faults of its own for vectors of odd shapes. So it
// gets scalar code.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"
#include "Host.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace fuzz;
using namespace llvm;

static IntegerType *getBitsType(Type *T) {
  return Type::getIntNTy(T->getContext(), T->getPrimitiveSizeInBits());
}

/// Element 0 is in the low bits.
static Value *join(IRBuilderBase &B, Value *V) {
  Type *T = V->getType(), *Bits = getBitsType(T);
  if (!T->isVectorTy())
    return B.CreateBitCast(V, Bits);
  Value *All = Constant::getNullValue(Bits);
  for (uint64_t I : seq(getLength(T)))
    All = B.CreateOr(
        All,
        B.CreateShl(B.CreateZExt(join(B, B.CreateExtractElement(V, I)), Bits),
                    I * T->getScalarSizeInBits()));
  return All;
}

static Value *split(IRBuilderBase &B, Value *Bits, Type *T) {
  if (!T->isVectorTy())
    return B.CreateBitCast(B.CreateTrunc(Bits, getBitsType(T)), T);
  Value *All = PoisonValue::get(T);
  for (uint64_t I : seq(getLength(T)))
    All = B.CreateInsertElement(
        All,
        split(B, B.CreateLShr(Bits, I * T->getScalarSizeInBits()),
              T->getScalarType()),
        I);
  return All;
}

/// Loads a \p T, or stores \p Stored, with one integer for each number in it.
static Value *accessByParts(IRBuilderBase &B, Type *T, Value *Address,
                            Value *Stored) {
  if (T->isVectorTy() && T->getScalarSizeInBits() % 8 == 0) {
    Value *All = PoisonValue::get(T);
    for (unsigned I : seq(getLength(T))) {
      Value *Done =
          accessByParts(B, T->getScalarType(),
                        B.CreateConstGEP1_32(B.getInt8Ty(), Address,
                                             I * T->getScalarSizeInBits() / 8),
                        Stored ? B.CreateExtractElement(Stored, I) : nullptr);
      if (!Stored)
        All = B.CreateInsertElement(All, Done, I);
    }
    return All;
  }
  if (!T->isAggregateType()) {
    Type *Bytes = B.getIntNTy(alignTo(T->getPrimitiveSizeInBits(), 8));
    if (!Stored)
      return split(B, B.CreateAlignedLoad(Bytes, Address, Align(1)), T);
    return B.CreateAlignedStore(B.CreateZExt(join(B, Stored), Bytes), Address,
                                Align(1));
  }
  Value *All = PoisonValue::get(T);
  for (unsigned I = 0; Type *Part = ExtractValueInst::getIndexedType(T, I);
       ++I) {
    Value *Done =
        accessByParts(B, Part, B.CreateConstGEP2_32(T, Address, 0, I),
                      Stored ? B.CreateExtractValue(Stored, I) : nullptr);
    if (!Stored)
      All = B.CreateInsertValue(All, Done, I);
  }
  return All;
}

/// x86 loses the sign of a bfloat if it sees that only that bit is used.
static void hideUses(Instruction &Bits) {
  Type *T = Bits.getType();
  CallInst *Copy =
      IRBuilder<>(Bits.getNextNode())
          .CreateCall(
              InlineAsm::get(FunctionType::get(T, T, false), "", "=r,0", false),
              &Bits);
  Bits.replaceUsesWithIf(Copy, [&](Use &U) { return U.getUser() != Copy; });
}

void fuzz::simplifyForHost(Function &F) {
  for (BasicBlock &Block : F)
    while (auto *Phi = dyn_cast<PHINode>(&Block.front()))
      DemotePHIToStack(Phi);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<LoadInst, StoreInst>(I) && getLoadStoreType(&I)->isPointerTy())
      continue;
    IRBuilder<> B(&I);
    if (isa<LoadInst>(I))
      I.replaceAllUsesWith(
          accessByParts(B, I.getType(), I.getOperand(0), nullptr));
    else if (isa<StoreInst>(I))
      accessByParts(B, I.getOperand(0)->getType(), I.getOperand(1),
                    I.getOperand(0));
    else if (isa<BitCastInst>(I) &&
             I.getType()->getScalarSizeInBits() !=
                 I.getOperand(0)->getType()->getScalarSizeInBits())
      I.replaceAllUsesWith(split(B, join(B, I.getOperand(0)), I.getType()));
    else
      continue;
    I.eraseFromParent();
  }
  FunctionAnalysisManager Analyses;
  PassBuilder().registerFunctionAnalyses(Analyses);
  ScalarizerPass().run(F, Analyses);
  for (Instruction &I : instructions(F))
    if (isa<BitCastInst>(I) && I.getOperand(0)->getType()->isBFloatTy() &&
        I.getType()->isIntegerTy())
      hideUses(I);
}
