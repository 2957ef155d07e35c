//===- InvariantLoads.cpp - Loads that must not become ld.global.nc -------===//

#include "IR/AddressSpaces.h"
#include "Ops/Repair/Addresses.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

static bool isVolatileOrAtomicLoad(const Value *V) {
  // LLVM makes loads of a copy.
  if (const auto *Copy = dyn_cast<MemTransferInst>(V))
    return Copy->isVolatile();
  const auto *Load = dyn_cast<LoadInst>(V);
  return Load && !Load->isSimple();
}

static bool reachesVolatileOrAtomicLoad(Value &Object) {
  return is_contained({GenericSpace, GlobalSpace},
                      Object.getType()->getPointerAddressSpace()) &&
         any_of(findDerivedAddresses(&Object), [](const Value *Address) {
           return any_of(Address->users(), isVolatileOrAtomicLoad);
         });
}

bool nvptx_ext::repairInvariantLoads(Module &M) {
  bool HasSuchLoads = false;
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      if (isVolatileOrAtomicLoad(&I)) {
        I.setMetadata(LLVMContext::MD_invariant_load, nullptr);
        HasSuchLoads = true;
      }
    }
  }
  if (!HasSuchLoads)
    return false;
  // These are the two kinds of object that NVPTX finds invariant by itself.
  for (GlobalVariable &G : M.globals())
    if (G.isConstant() && reachesVolatileOrAtomicLoad(G))
      G.setConstant(false);
  for (Function &F : M)
    for (Argument &Parameter : F.args())
      if (Parameter.hasNoAliasAttr() && Parameter.onlyReadsMemory() &&
          isKernel(F) && reachesVolatileOrAtomicLoad(Parameter))
        Parameter.removeAttr(Attribute::NoAlias);
  return true;
}
