//===- Addresses.cpp - Following and building addresses -------------------===//

#include "Ops/Repair/Addresses.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvptx_ext;

bool nvptx_ext::derivesAddress(const User *U) {
  return isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator, PHINode,
             SelectInst>(U) ||
         match(U, m_Intrinsic<Intrinsic::ptrmask>());
}

Argument *nvptx_ext::findParameter(const Use &U) {
  auto *Call = dyn_cast<CallInst>(U.getUser());
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() &&
                 U.getOperandNo() < Callee->arg_size()
             ? Callee->getArg(U.getOperandNo())
             : nullptr;
}

/// The stack slot in which \p U is stored, if it is.
static AllocaInst *findSlot(const Use &U) {
  auto *Store = dyn_cast<StoreInst>(U.getUser());
  return Store && U.getOperandNo() != StoreInst::getPointerOperandIndex()
             ? dyn_cast<AllocaInst>(Store->getPointerOperand())
             : nullptr;
}

SetVector<Value *> nvptx_ext::findDerivedAddresses(ArrayRef<Value *> Roots,
                                                   bool IntoCallees) {
  SetVector<Value *> Found(Roots.begin(), Roots.end());
  SmallPtrSet<AllocaInst *, 8> Slots;
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    for (Use &U : Found[Next]->uses()) {
      if (derivesAddress(U.getUser()) || isa<FreezeInst>(U.getUser())) {
        Found.insert(U.getUser());
      } else if (Argument *Parameter = findParameter(U);
                 Parameter && IntoCallees) {
        Found.insert(Parameter);
      } else if (AllocaInst *Slot = findSlot(U);
                 Slot && Slots.insert(Slot).second) {
        for (User *Access : Slot->users())
          if (isa<LoadInst>(Access) && Access->getType()->isPointerTy())
            Found.insert(Access);
      }
    }
  }
  return Found;
}

AllocaInst *nvptx_ext::createStackSlot(Function &F, Type *T, MaybeAlign Least) {
  AllocaInst *Slot = IRBuilder<>(&F.front().front()).CreateAlloca(T);
  Slot->setAlignment(std::max(Slot->getAlign(), Least.valueOrOne()));
  return Slot;
}

Value *nvptx_ext::alignAddressDown(IRBuilderBase &B, Value *Address,
                                   Align Alignment) {
  Type *T = Address->getType();
  Type *Index = B.GetInsertBlock()->getDataLayout().getIndexType(T);
  Value *Mask = B.CreateNeg(ConstantInt::get(Index, Alignment.value()));
  return B.CreateIntrinsic(T, Intrinsic::ptrmask, {Address, Mask});
}
