//===- Copies.cpp - Copies that LLVM makes a loop of ----------------------===//

#include "Compat/LLVMVersion.h"
#include "IR/AddressSpaces.h"
#include "Ops/Repair/Addresses.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

/// From this size on, NVPTXLowerAggrCopies makes a loop.
static constexpr uint64_t LeastLoopBytes = 128;
/// A larger value would not fit in the registers, and is slow to compile.
static constexpr uint64_t MostBytesInRegisters = 512;

static bool areApart(const Value *A, const Value *B) {
  A = getUnderlyingObject(A);
  B = getUnderlyingObject(B);
  return A != B && ((isIdentifiedObject(A) && isIdentifiedObject(B)) ||
                    (isIdentifiedFunctionLocal(A) && isa<Argument>(B)) ||
                    (isIdentifiedFunctionLocal(B) && isa<Argument>(A)));
}

/// Whether what \p Load has read is surely still there just before \p Store.
static bool isUnchanged(const LoadInst &Load, const StoreInst &Store) {
  // The bound keeps the time linear.
  constexpr unsigned MaxDistance = 64;
  const Instruction *I = Load.getNextNode();
  for (unsigned Distance = 0; I && Distance < MaxDistance;
       ++Distance, I = I->getNextNode()) {
    if (I == &Store)
      return true;
    const auto *Other = dyn_cast<StoreInst>(I);
    if (Other && Other->isSimple()
            ? !areApart(Other->getPointerOperand(), Load.getPointerOperand())
            : I->mayWriteToMemory())
      break;
  }
  return false;
}

static bool repairCopy(LoadInst &Load, StoreInst &Store, uint64_t Size) {
  Value *From = Load.getPointerOperand(), *To = Store.getPointerOperand();
  bool IsUnchanged = isUnchanged(Load, Store);
  if (IsUnchanged && (From == To || areApart(From, To)))
    return false;
  IRBuilder<> B(&Store);
  // LLVM looks only for a store that uses the load itself.
  if (Size <= MostBytesInRegisters) {
    Load.setMetadata(LLVMContext::MD_noundef, nullptr);
    Store.setOperand(0, B.CreateFreeze(Store.getValueOperand()));
    return true;
  }
  bool IsVolatile = Load.isVolatile() || Store.isVolatile();
  if (IsUnchanged) {
    B.CreateMemMove(To, Store.getAlign(), From, Load.getAlign(), Size,
                    IsVolatile);
  } else {
    AllocaInst *Copy = createStackSlot(*Load.getFunction(), Load.getType());
    IRBuilder<>(&Load).CreateMemCpy(Copy, Copy->getAlign(), From,
                                    Load.getAlign(), Size, IsVolatile);
    B.CreateMemCpy(To, Store.getAlign(), Copy, Copy->getAlign(), Size,
                   IsVolatile);
  }
  Store.eraseFromParent();
  Load.eraseFromParent();
  return true;
}

bool nvptx_ext::repairLargeCopies(Function &F) {
  SmallVector<std::pair<LoadInst *, uint64_t>> Loads;
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->hasOneUse() && isa<StoreInst>(Load->user_back()))
      if (uint64_t Size = F.getDataLayout()
                              .getTypeStoreSize(I.getType())
                              .getKnownMinValue();
          Size >= LeastLoopBytes)
        Loads.emplace_back(Load, Size);
  bool Changed = false;
  for (auto [Load, Size] : Loads)
    Changed |= repairCopy(*Load, *cast<StoreInst>(Load->user_back()), Size);
  return Changed;
}

/// Whether a write in the space \p To may change what is read in \p From.
static bool mayOverlap(unsigned To, unsigned From) {
  if (From == ConstantSpace || From == ParameterSpace)
    return false;
  return To == GenericSpace || From == GenericSpace ||
         (is_contained({SharedSpace, ClusterSpace}, To) &&
          is_contained({SharedSpace, ClusterSpace}, From));
}

static bool repairMove(MemMoveInst &Move) {
  const auto *Size = dyn_cast<ConstantInt>(Move.getLength());
  if (Move.getDestAddressSpace() == Move.getSourceAddressSpace() ||
      (Size && Size->getValue().ult(LeastLoopBytes)))
    return false;
  IRBuilder<> B(&Move);
  Value *To = Move.getRawDest(), *From = Move.getRawSource();
  if (mayOverlap(Move.getDestAddressSpace(), Move.getSourceAddressSpace()))
    B.CreateMemMove(B.CreateAddrSpaceCast(To, B.getPtrTy()),
                    Move.getDestAlign(),
                    B.CreateAddrSpaceCast(From, B.getPtrTy()),
                    Move.getSourceAlign(), Move.getLength(), Move.isVolatile());
  else
    B.CreateMemCpy(To, Move.getDestAlign(), From, Move.getSourceAlign(),
                   Move.getLength(), Move.isVolatile());
  Move.eraseFromParent();
  return true;
}

bool nvptx_ext::repairMovesBetweenSpaces(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Move = dyn_cast<MemMoveInst>(&I))
      Changed |= repairMove(*Move);
  return Changed;
}
