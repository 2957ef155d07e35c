//===- BitFlow.cpp - Which values may exchange bits -----------------------===//
//
// An address stands for the memory behind it, and a function for its result.
//
//===----------------------------------------------------------------------===//

#include "Ops/Repair/BitFlow.h"
#include "Ops/Repair/Addresses.h"
#include "Ops/Repair/Arithmetic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether the user of \p U may hand on its bits, or the address that it is.
static bool passesBitsOn(const Use &U) {
  const auto *I = cast<Instruction>(U.getUser());
  if (isa<ConstantData, BasicBlock, InlineAsm, MetadataAsValue>(U) ||
      isa<CmpInst>(I))
    return false;
  if (isa<GetElementPtrInst, ExtractElementInst>(I))
    return U.getOperandNo() == 0;
  if (const auto *Callee = dyn_cast<Function>(U))
    return !Callee->isDeclaration();
  bool HasFloats =
      I->getType()->isFPOrFPVectorTy() || U->getType()->isFPOrFPVectorTy();
  return !(HasFloats && isArithmetic(*I));
}

ValueGroups nvptx_ext::groupByBits(const Module &M) {
  ValueGroups Groups;
  // Any indirect call may reach any function whose address is taken.
  const Value *const Indirect = nullptr;
  for (const Function &F : M) {
    if (F.hasAddressTaken()) {
      Groups.unionSets(&F, Indirect);
      for (const Argument &Parameter : F.args())
        Groups.unionSets(&Parameter, Indirect);
    }
    for (const Instruction &I : instructions(F)) {
      Groups.insert(&I);
      if (isa<ReturnInst>(I))
        Groups.unionSets(&I, &F);
      if (const auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->isIndirectCall())
        Groups.unionSets(&I, Indirect);
      for (const Use &U : make_filter_range(I.operands(), passesBitsOn)) {
        const Value *Receiver = findParameter(U);
        Groups.unionSets(Receiver ? Receiver : &I, isa<ConstantExpr>(U)
                                                       ? getUnderlyingObject(U)
                                                       : U.get());
      }
    }
  }
  return Groups;
}
