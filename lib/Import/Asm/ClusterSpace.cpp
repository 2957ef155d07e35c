//===- ClusterSpace.cpp - Address space 7 without clusters ----------------===//

#include "Import/Asm/ClusterSpace.h"
#include "Compat/LLVMVersion.h"
#include "IR/AddressSpaces.h"
#include "IR/Emulation.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;
using namespace nvptx_ext;

static bool isInCluster(const Type *T) {
  return T->isPointerTy() && T->getPointerAddressSpace() == ClusterSpace;
}

/// Whether \p C is made of a cast to or from the cluster's space.
static bool usesClusterSpace(const Value *C) {
  const auto *Expression = dyn_cast<ConstantExpr>(C);
  return Expression && (isInCluster(C->getType()) ||
                        any_of(Expression->operand_values(), usesClusterSpace));
}

static void expandConstants(Instruction &I) {
  for (Use &Operand : I.operands()) {
    if (!usesClusterSpace(Operand))
      continue;
    Instruction *New = cast<ConstantExpr>(Operand)->getAsInstruction();
    auto *Phi = dyn_cast<PHINode>(&I);
    BasicBlock *From = Phi ? Phi->getIncomingBlock(Operand) : nullptr;
    New->insertBefore((Phi ? From->getTerminator() : &I)->getIterator());
    if (Phi)
      Phi->setIncomingValueForBlock(From, New);
    else
      Operand.set(New);
    expandConstants(*New);
  }
}

/// A cast that keeps the bits.
static Value *relabel(IRBuilderBase &B, Value *Address, unsigned Space) {
  return B.CreateIntToPtr(B.CreatePtrToInt(Address, B.getInt64Ty()),
                          B.getPtrTy(Space));
}

static bool replaceIn(Instruction &I) {
  IRBuilder<NoFolder> B(&I);
  if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    Use &Address = I.getOperandUse(isa<StoreInst>(I) ? 1 : 0);
    if (!isInCluster(Address->getType()))
      return false;
    Address.set(relabel(B, Address, SharedSpace));
    return true;
  }
  if (!isa<AddrSpaceCastInst>(I))
    return false;
  Value *From = I.getOperand(0);
  if (isInCluster(From->getType()))
    I.replaceAllUsesWith(
        B.CreateAddrSpaceCast(relabel(B, From, SharedSpace), I.getType()));
  else if (isInCluster(I.getType()))
    I.replaceAllUsesWith(relabel(
        B, B.CreateAddrSpaceCast(From, B.getPtrTy(SharedSpace)), ClusterSpace));
  else
    return false;
  I.eraseFromParent();
  return true;
}

bool nvptx_ext::replaceClusterSpace(Function &F, const FunctionSupport &Support,
                                    const Options &Opts) {
  if (!HasClusterSpace || Support.HasLargeClusters || !Opts.Target.Arch ||
      Opts.Target.Arch->getSM() >= 90 || !isEmulationAllowed(F, Opts))
    return false;
  for (Instruction &I : instructions(F))
    expandConstants(I);
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    Changed |= replaceIn(I);
  return Changed;
}
