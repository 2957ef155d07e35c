//===- SharedTables.cpp - Constant tables of shared addresses -------------===//

#include "Compat/LLVMVersion.h"
#include "IR/AddressSpaces.h"
#include "IR/ErrorCall.h"
#include "Ops/Repair/Addresses.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/Local.h"
#include <numeric>

using namespace llvm;
using namespace nvptx_ext;

/// Each entry costs a comparison and a select at each load, so a longer table
/// goes on the stack.
static constexpr int64_t MostEntriesToSelect = 16;

static bool holdsSharedAddress(const Constant *C) {
  if (isa<GlobalValue>(C))
    return C->getType()->getPointerAddressSpace() == SharedSpace;
  return isa<ConstantAggregate, ConstantExpr>(C) &&
         any_of(C->operand_values(), [](const Value *Part) {
           return holdsSharedAddress(cast<Constant>(Part));
         });
}

/// Whether the address \p U cannot outlive its function through this use.
static bool staysInFunction(const Use &U) {
  if (const auto *Call = dyn_cast<CallInst>(U.getUser()))
    return Call->isArgOperand(&U) && Call->doesNotCapture(U.getOperandNo());
  return derivesAddress(U.getUser()) || isa<LoadInst, ICmpInst>(U.getUser());
}

namespace {
/// A number of bytes, as a constant plus each index times its scale.
struct TableOffset {
  int64_t Fixed = 0;
  SmallVector<std::pair<Value *, int64_t>> ScaledIndices;
};
} // namespace

static std::optional<TableOffset> findOffset(Value *Address,
                                             const GlobalVariable &Table) {
  const DataLayout &DL = Table.getDataLayout();
  TableOffset Offset;
  Address = Address->stripPointerCasts();
  while (auto *Step = dyn_cast<GEPOperator>(Address)) {
    unsigned Bits = DL.getIndexTypeSizeInBits(Step->getType());
    IndexScales Scales;
    APInt Fixed(Bits, 0);
    if (!Step->collectOffset(DL, Bits, Scales, Fixed))
      return std::nullopt;
    Offset.Fixed += Fixed.getSExtValue();
    for (auto &[Index, Scale] : Scales)
      Offset.ScaledIndices.emplace_back(Index, Scale.getSExtValue());
    Address = Step->getPointerOperand()->stripPointerCasts();
  }
  if (Address != &Table)
    return std::nullopt;
  return Offset;
}

/// Chooses what \p Load reads among the entries of \p Table. Null if there are
/// too many, or if \p Load may read elsewhere.
static Value *selectEntry(LoadInst &Load, GlobalVariable &Table) {
  std::optional<TableOffset> Offset =
      findOffset(Load.getPointerOperand(), Table);
  if (!Offset)
    return nullptr;
  const DataLayout &DL = Table.getDataLayout();
  int64_t Size = DL.getTypeAllocSize(Table.getValueType());
  int64_t Stride = Offset->ScaledIndices.empty() ? Size : 0;
  for (int64_t Scale : make_second_range(Offset->ScaledIndices))
    Stride = std::gcd(Stride, Scale);
  if (Size > MostEntriesToSelect * Stride)
    return nullptr;
  SmallVector<std::pair<int64_t, Constant *>> Entries;
  for (int64_t Start = mod(Offset->Fixed, Stride); Start < Size;
       Start += Stride)
    Entries.emplace_back(
        Start, ConstantFoldLoadFromConst(Table.getInitializer(), Load.getType(),
                                         APInt(64, Start), DL));
  if (Entries.empty() || is_contained(make_second_range(Entries), nullptr))
    return nullptr;

  IRBuilder<> B(&Load);
  Value *Bytes = B.getInt32(Offset->Fixed);
  for (auto &[Index, Scale] : Offset->ScaledIndices)
    Bytes = B.CreateAdd(B.CreateMul(B.CreateSExtOrTrunc(Index, B.getInt32Ty()),
                                    B.getInt32(Scale)),
                        Bytes);
  Value *Chosen = Entries.front().second;
  for (auto [Start, Entry] : drop_begin(Entries))
    Chosen =
        B.CreateSelect(B.CreateICmpEQ(Bytes, B.getInt32(Start)), Entry, Chosen);
  return Chosen;
}

/// Gives each function that uses \p Table a copy of it on the stack.
static void copyToStacks(GlobalVariable &Table) {
  DenseMap<Function *, AllocaInst *> Copies;
  auto GetCopy = [&](Function *F) {
    AllocaInst *&Copy = Copies[F];
    if (!Copy) {
      Copy = createStackSlot(*F, Table.getValueType(), Table.getAlign());
      IRBuilder<>(Copy->getNextNode())
          .CreateStore(Table.getInitializer(), Copy);
    }
    return Copy;
  };
  for (Use &U : make_early_inc_range(Table.uses())) {
    auto *I = cast<Instruction>(U.getUser());
    if (Table.getAddressSpace() == GenericSpace)
      U.set(GetCopy(I->getFunction()));
    else if (isa<AddrSpaceCastInst>(I) && I->getType()->isPointerTy() &&
             I->getType()->getPointerAddressSpace() == GenericSpace)
      replaceWithResult(*I, GetCopy(I->getFunction()));
  }
}

static bool repairTable(GlobalVariable &Table) {
  Table.removeDeadConstantUsers();
  SetVector<Value *> Addresses = findDerivedAddresses(&Table);
  if (!all_of(Addresses, [](const Value *Address) {
        return all_of(Address->uses(), staysInFunction);
      }))
    return false;
  SmallVector<LoadInst *> Loads;
  for (Value *Address : Addresses)
    for (User *U : Address->users())
      if (auto *Load = dyn_cast<LoadInst>(U))
        Loads.push_back(Load);
  SmallVector<WeakTrackingVH> Unused;
  for (LoadInst *Load : Loads) {
    Unused.push_back(Load->getPointerOperand());
    replaceWithResult(*Load, selectEntry(*Load, Table));
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  convertUsersOfConstantsToInstructions(&Table);
  copyToStacks(Table);
  if (Table.use_empty())
    Table.eraseFromParent();
  return true;
}

bool nvptx_ext::repairSharedTables(Module &M) {
  bool Changed = false;
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.isConstant() && G.hasLocalLinkage() &&
        holdsSharedAddress(G.getInitializer()))
      Changed |= repairTable(G);
  return Changed;
}
