//===- OddAccesses.cpp - Loads and stores that LLVM gets wrong ------------===//

#include "IR/ErrorCall.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/OddVectors.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether \p T is a vector whose elements LLVM would give a byte or more each.
static bool isUnpackedByLLVM(Type *T) {
  return isHandyVector(T) && T->getScalarSizeInBits() % 8 != 0 &&
         !isPowerOf2_32(getLength(T)) && T->getPrimitiveSizeInBits() % 8 == 0;
}

/// LLVM stores these unpacked if it has them as a vector of bytes.
static bool isFourFlags(Type *T) {
  return isHandyVector(T) && T->isIntOrIntVectorTy(1) && getLength(T) == 4;
}

static bool isByteVector(Type *T) {
  return T->isVectorTy() && T->isIntOrIntVectorTy(8);
}

/// Whether \p T, or a part of it if it is an aggregate, passes \p Test.
static bool holds(Type *T, function_ref<bool(Type *)> Test) {
  if (!T->isAggregateType())
    return Test(T);
  return any_of(T->subtypes(), [&](Type *Part) { return holds(Part, Test); });
}

/// The optimizer shortens a load of which only the first elements are used. The
/// backend then takes the rest of the last byte for zeros.
static bool mayBeShortened(const Instruction &I) {
  Type *T = I.getType();
  return isHandyVector(T) && T->getPrimitiveSizeInBits() % 8 != 0 &&
         (getLength(T) == 1 ||
          all_of(I.users(), IsaPred<ShuffleVectorInst, ExtractElementInst>));
}

/// Whether an element of the vector \p T would take more bytes in an array. The
/// optimizer loads a single one as if it were in one.
static bool hasPaddedElements(const Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  return isHandyVector(T) && Bits % 8 == 0 && !isPowerOf2_32(Bits);
}

/// The greatest alignment that a part of \p T has by itself.
static Align getStrictestAlignment(Type *T, const DataLayout &DL) {
  if (!T->isAggregateType())
    return DL.getABITypeAlign(T);
  Align Greatest;
  for (Type *Part : T->subtypes())
    Greatest = std::max(Greatest, getStrictestAlignment(Part, DL));
  return Greatest;
}

/// Does what the load or store \p I does to its part of the type \p T, which
/// lies \p Offset bytes in. Returns the loaded part if \p Stored is null.
static Value *accessPart(IRBuilderBase &B, Instruction &I, Type *T,
                         uint64_t Offset, Value *Stored) {
  const DataLayout &DL = I.getDataLayout();
  if (T->isAggregateType()) {
    Value *All = PoisonValue::get(T);
    for (unsigned Index = 0;
         Type *Part = ExtractValueInst::getIndexedType(T, Index); ++Index) {
      uint64_t Start = Offset + DL.getIndexedOffsetInType(
                                    T, {B.getInt32(0), B.getInt32(Index)});
      if (Stored)
        accessPart(B, I, Part, Start, B.CreateExtractValue(Stored, Index));
      else
        All = B.CreateInsertValue(All, accessPart(B, I, Part, Start, nullptr),
                                  Index);
    }
    return All;
  }
  bool AsInteger = isUnpackedByLLVM(T) || isFourFlags(T) || mayBeShortened(I) ||
                   hasPaddedElements(T);
  Type *InMemory = AsInteger ? B.getIntNTy(DL.getTypeStoreSizeInBits(T)) : T;
  Value *Address = B.CreateConstGEP1_64(B.getInt8Ty(),
                                        getLoadStorePointerOperand(&I), Offset);
  Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Offset);
  if (Stored)
    return B.CreateAlignedStore(
        AsInteger ? B.CreateZExt(joinElements(B, Stored), InMemory) : Stored,
        Address, Alignment, I.isVolatile());
  Value *Loaded =
      B.CreateAlignedLoad(InMemory, Address, Alignment, I.isVolatile());
  return AsInteger ? splitIntoElements(B, Loaded, T) : Loaded;
}

static bool splitAccesses(Function &F,
                          function_ref<bool(Instruction &)> IsWrong) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<LoadInst, StoreInst>(I) || !IsWrong(I))
      continue;
    IRBuilder<> B(&I);
    Value *Stored = isa<StoreInst>(I) ? I.getOperand(0) : nullptr;
    Value *Result = accessPart(B, I, getLoadStoreType(&I), 0, Stored);
    if (!Stored)
      I.replaceAllUsesWith(Result);
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

bool nvptx_ext::repairPartialLoads(Function &F) {
  return splitAccesses(F, [](Instruction &I) {
    // A larger value is nearly always copied whole, and not split.
    constexpr unsigned MaxBytes = 1024;
    const DataLayout &DL = I.getDataLayout();
    Type *T = I.getType();
    if (!T->isAggregateType())
      return hasPaddedElements(T);
    return !T->isScalableTy() && DL.getTypeStoreSize(T) <= MaxBytes &&
           std::min(getLoadStoreAlignment(&I), DL.getABITypeAlign(T)) <
               getStrictestAlignment(T, DL);
  });
}

bool nvptx_ext::repairOddAccesses(Function &F) {
  bool UsesByteVectors = any_of(instructions(F), [](const Instruction &I) {
    return any_of(I.operands(),
                  [](const Value *V) { return isByteVector(V->getType()); });
  });
  return splitAccesses(F, [&](Instruction &I) {
    Type *T = getLoadStoreType(&I);
    return holds(T, isUnpackedByLLVM) || mayBeShortened(I) ||
           (UsesByteVectors && isa<StoreInst>(I) && holds(T, isFourFlags));
  });
}

static bool hasFiveToSevenBytes(Type *T) {
  unsigned Bits = T->getPrimitiveSizeInBits().getKnownMinValue();
  return isa<FixedVectorType>(T) && Bits > 32 && Bits < 64 &&
         is_contained({8U, 16U}, T->getScalarSizeInBits());
}

/// Loads the first word of a vector, and then the rest.
static bool splitAfterWord(LoadInst &Load) {
  Type *T = Load.getType();
  IRBuilder<> B(&Load);
  unsigned PerWord = 32 / T->getScalarSizeInBits();
  auto LoadPart = [&](unsigned Offset, unsigned Count) -> Value * {
    return B.CreateAlignedLoad(
        FixedVectorType::get(T->getScalarType(), Count),
        B.CreateConstGEP1_32(B.getInt8Ty(), Load.getPointerOperand(), Offset),
        commonAlignment(Load.getAlign(), Offset), Load.isVolatile());
  };
  return replaceWithResult(
      Load, concatenateVectors(B, {LoadPart(0, PerWord),
                                   LoadPart(4, getLength(T) - PerWord)}));
}

bool nvptx_ext::repairShortLoads(Function &F, const PTXTarget &Target) {
  if (!Target.has(PairedFloats))
    return false;
  // An aggregate that is only copied stays whole, since it may be large.
  bool Changed = splitAccesses(F, [](Instruction &I) {
    return I.getType()->isAggregateType() &&
           holds(I.getType(), hasFiveToSevenBytes) &&
           !all_of(I.users(), IsaPred<StoreInst>);
  });
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && hasFiveToSevenBytes(I.getType()) &&
        (Load->getAlign() < 8 || Load->isVolatile()))
      Changed |= splitAfterWord(*Load);
  return Changed;
}
