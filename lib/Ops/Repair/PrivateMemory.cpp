//===- PrivateMemory.cpp - Stack slots and byval parameters ---------------===//

#include "IR/AddressSpaces.h"
#include "Ops/Repair/Addresses.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether NVPTXLowerArgs can tell if \p U needs a copy of the parameter. That
/// pass assumes that any other instruction only reads.
static bool isUnderstoodByLowerArgs(const User *U) {
  return derivesAddress(U) ||
         isa<LoadInst, StoreInst, CallBase, PtrToIntInst, ICmpInst>(U);
}

static bool needsCopy(Argument &Parameter) {
  const Function &F = *Parameter.getParent();
  // A grid constant has one address for all threads, and cannot be written.
  if (!Parameter.hasByValAttr() || !isKernel(F) ||
      F.getAttributes().hasParamAttr(Parameter.getArgNo(),
                                     "nvvm.grid_constant"))
    return false;
  return any_of(findDerivedAddresses(&Parameter), [](const Value *Address) {
    return !all_of(Address->users(), isUnderstoodByLowerArgs);
  });
}

bool nvptx_ext::copyByValParameters(Function &F) {
  bool Changed = false;
  for (Argument &Parameter : make_filter_range(F.args(), needsCopy)) {
    Type *T = Parameter.getParamByValType();
    AllocaInst *Copy = createStackSlot(F, T, Parameter.getParamAlign());
    IRBuilder<> B(Copy->getNextNode());
    Parameter.replaceAllUsesWith(
        B.CreateAddrSpaceCast(Copy, Parameter.getType()));
    B.CreateMemCpy(Copy, Copy->getAlign(), &Parameter,
                   Parameter.getParamAlign(),
                   F.getDataLayout().getTypeAllocSize(T));
    Changed = true;
  }
  return Changed;
}

/// Whether \p Object lies in local memory, which only its thread can reach.
static bool isPrivateObject(const Value *Object) {
  const auto *Parameter = dyn_cast<Argument>(Object);
  return isa<AllocaInst>(Object) || (Parameter && Parameter->hasByValAttr()) ||
         (Object->getType()->isPointerTy() &&
          Object->getType()->getPointerAddressSpace() == LocalSpace);
}

static bool isSurelyPrivate(const Value *Address) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects);
  return isPrivateObject(Address) || all_of(Objects, isPrivateObject);
}

void nvptx_ext::replaceByPlainAccesses(Instruction &Atomic) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&Atomic))
    lowerAtomicRMWInst(Update);
  else
    lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(&Atomic));
}

/// Lets the address of \p Atomic choose between it and plain accesses.
static void branchOnLocalAddress(Instruction &Atomic) {
  IRBuilder<> B(&Atomic);
  Value *IsLocal = B.CreateIntrinsic(
      B.getInt1Ty(), Intrinsic::nvvm_isspacep_local, Atomic.getOperand(0));
  Instruction *LocalEnd = nullptr, *OtherEnd = nullptr;
  SplitBlockAndInsertIfThenElse(IsLocal, &Atomic, &LocalEnd, &OtherEnd);
  B.SetInsertPoint(&Atomic);
  PHINode *Result = B.CreatePHI(Atomic.getType(), 2);
  Atomic.replaceAllUsesWith(Result);
  B.SetInsertPoint(LocalEnd);
  Instruction *Plain = B.Insert(Atomic.clone());
  Atomic.moveBefore(*OtherEnd->getParent(), OtherEnd->getIterator());
  Result->addIncoming(Plain, Plain->getParent());
  Result->addIncoming(&Atomic, Atomic.getParent());
  replaceByPlainAccesses(*Plain);
}

bool nvptx_ext::repairPrivateAtomics(Module &M) {
  SmallVector<Value *> Objects;
  SmallVector<Instruction *> Atomics;
  for (Function &F : M) {
    append_range(Objects, make_filter_range(make_pointer_range(F.args()),
                                            isPrivateObject));
    for (Instruction &I : instructions(F)) {
      if (isPrivateObject(&I))
        Objects.push_back(&I);
      if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
        Atomics.push_back(&I);
    }
  }
  if (Atomics.empty())
    return false;
  SetVector<Value *> MayBePrivate =
      findDerivedAddresses(Objects, /*IntoCallees=*/true);
  erase_if(Atomics, [&](Instruction *Atomic) {
    Value *Address = Atomic->getOperand(0);
    return !MayBePrivate.contains(Address) ||
           !is_contained({GenericSpace, LocalSpace},
                         Address->getType()->getPointerAddressSpace());
  });
  // From the end, so that splitting a block moves each instruction only once.
  for (Instruction *Atomic : reverse(Atomics)) {
    if (isSurelyPrivate(Atomic->getOperand(0)))
      replaceByPlainAccesses(*Atomic);
    else
      branchOnLocalAddress(*Atomic);
  }
  return !Atomics.empty();
}
