//===- NullPointers.cpp - Addresses that point into no object -------------===//

#include "IR/AddressSpaces.h"
#include "Ops/Repair/Addresses.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

static bool isGenericPointer(const Value *V) {
  return V->getType()->isPtrOrPtrVectorTy() &&
         V->getType()->getPointerAddressSpace() == GenericSpace;
}

/// The instructions of \p F that derive a generic address from nothing but
/// constants such as null.
static SetVector<Instruction *> findAddressesOfNothing(Function &F) {
  SetVector<Instruction *> Derived;
  for (Instruction &I : instructions(F))
    if (isGenericPointer(&I) && derivesAddress(&I) &&
        !isa<AddrSpaceCastInst>(I))
      Derived.insert(&I);

  auto MayBeObject = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return V->getType()->isPtrOrPtrVectorTy() &&
           (isa<Constant>(V) ? isa<GlobalValue>(getUnderlyingObject(V))
                             : !I || !Derived.contains(I));
  };
  SetVector<Instruction *> InObjects;
  for (Instruction *I : Derived)
    if (auto *Call = dyn_cast<CallInst>(I);
        any_of(Call ? Call->args() : I->operands(), MayBeObject))
      InObjects.insert(I);
  for (size_t Next = 0; Next < InObjects.size(); ++Next)
    for (User *U : InObjects[Next]->users())
      if (Derived.contains(cast<Instruction>(U)))
        InObjects.insert(cast<Instruction>(U));
  Derived.remove_if([&](Instruction *I) { return InObjects.contains(I); });
  return Derived;
}

bool nvptx_ext::repairNullPointers(Function &F) {
  SetVector<Instruction *> OfNothing = findAddressesOfNothing(F);
  auto MeetsObject = [&](Use &U) {
    return isa<PHINode, SelectInst>(U.getUser()) &&
           !OfNothing.contains(cast<Instruction>(U.getUser()));
  };
  bool Changed = false;
  for (Instruction *Address : OfNothing) {
    if (none_of(Address->uses(), MeetsObject))
      continue;
    // InferAddressSpaces does not look through a freeze, and leaves its address
    // generic.
    IRBuilder<> B(&**Address->getInsertionPointAfterDef());
    Address->replaceUsesWithIf(B.CreateFreeze(Address), MeetsObject);
    Changed = true;
  }
  return Changed;
}
