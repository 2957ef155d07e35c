//===- OddVectors.cpp - Bitcasts of vectors with odd elements -------------===//

#include "Ops/Repair/OddVectors.h"
#include "IR/ErrorCall.h"
#include "IR/Intrinsics.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/BitFlow.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

static IntegerType *getBitsType(const Type *T) {
  return Type::getIntNTy(T->getContext(), T->getPrimitiveSizeInBits());
}

Value *nvptx_ext::joinElements(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  Value *All = Constant::getNullValue(getBitsType(T));
  for (uint64_t I : seq(getLength(T))) {
    // A poison element would make all bits poison.
    Value *Bits = B.CreateBitCast(B.CreateFreeze(getElement(B, V, I)),
                                  getBitsType(T->getScalarType()));
    All = B.CreateOr(B.CreateShl(B.CreateZExt(Bits, All->getType()),
                                 I * T->getScalarSizeInBits()),
                     All);
  }
  return All;
}

/// LLVM would make a wrong bitcast of a trunc to one odd element, so the
/// elements are truncated together.
Value *nvptx_ext::splitIntoElements(IRBuilderBase &B, Value *All, Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  Type *Element = B.getIntNTy(std::max<unsigned>(PowerOf2Ceil(Bits), 8));
  Value *V = PoisonValue::get(T->getWithNewType(Element));
  for (uint64_t I : seq(getLength(T)))
    V = B.CreateInsertElement(V,
                              B.CreateFreeze(B.CreateZExtOrTrunc(
                                  B.CreateLShr(All, I * Bits), Element)),
                              I);
  return B.CreateBitCast(B.CreateTrunc(V, T->getWithNewType(B.getIntNTy(Bits))),
                         T);
}

/// As joinElements, but the optimizer cannot see through it, and so cannot make
/// a bitcast of it again. The backend drops the annotation.
static Value *joinOpaquely(IRBuilderBase &B, Value *V) {
  Value *All = joinElements(B, V);
  Value *NoText = Constant::getNullValue(B.getPtrTy());
  CallInst *Copy =
      B.CreateIntrinsic(Intrinsic::annotation, {All->getType(), B.getPtrTy()},
                        {All, NoText, NoText, B.getInt32(0)});
  Copy->setDoesNotAccessMemory();
  return Copy;
}

bool nvptx_ext::isHandyVector(const Type *T) {
  return isa<FixedVectorType>(T) && !isUnwieldyVector(T) &&
         !T->isPtrOrPtrVectorTy();
}

/// Whether the vector \p T outgrows its memory when the backend widens it to a
/// power of two of elements.
static bool outgrowsMemory(Type *T, const DataLayout &DL) {
  return PowerOf2Ceil(getLength(T)) * T->getScalarSizeInBits() >
         DL.getTypeAllocSizeInBits(T);
}

bool nvptx_ext::repairBitCasts(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Type *T = I.getType();
    if (!isa<BitCastInst>(I) || !isHandyVector(T))
      continue;
    IRBuilder<> B(&I);
    Value *Source = I.getOperand(0);
    unsigned From = Source->getType()->getScalarSizeInBits(),
             To = T->getScalarSizeInBits();
    if (isHandyVector(Source->getType()) && From % To != 0 && To % From != 0)
      Changed |= replaceWithResult(
          I, splitIntoElements(B, joinOpaquely(B, Source), T));
    else if (Source->getType()->isIntegerTy() &&
             outgrowsMemory(T, F.getDataLayout()))
      Changed |= replaceWithResult(I, splitIntoElements(B, Source, T));
  }
  return Changed;
}

/// Whether the optimizer may cut a field of one of \p Widths wrongly from the
/// vector that \p User casts or stores.
static bool hasOddField(const Instruction &User, ArrayRef<unsigned> Widths) {
  const Type *Vector = User.getOperand(0)->getType();
  unsigned ElementBits = Vector->getScalarSizeInBits();
  return any_of(Widths, [&](unsigned Bits) {
    return Bits < ElementBits && ElementBits % Bits != 0 &&
           Vector->getPrimitiveSizeInBits() % Bits == 0;
  });
}

/// The casts and stores of vectors whose bits may reach an odd field.
static SmallVector<Instruction *> findSourcesOfOddFields(Module &M) {
  SmallVector<Instruction *> Fields, Sources;
  SmallSetVector<unsigned, 8> AllWidths;
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      unsigned Bits = I.getType()->getScalarSizeInBits();
      if (isa<TruncInst, BitCastInst, LoadInst>(I) && Bits != 0) {
        Fields.push_back(&I);
        AllWidths.insert(Bits);
      }
      // A cast that keeps the elements is harmless, and may be part of a sign
      // operation that repairSignOperations must recognise.
      if (isa<BitCastInst, StoreInst>(I) &&
          isHandyVector(I.getOperand(0)->getType()) &&
          I.getOperand(0)->getType()->getScalarSizeInBits() != Bits)
        Sources.push_back(&I);
    }
  }
  // Few modules have any such pair, so the others are spared the grouping.
  erase_if(Sources, [&](Instruction *I) {
    return !hasOddField(*I, AllWidths.getArrayRef());
  });
  if (Sources.empty())
    return {};
  ValueGroups Groups = groupByBits(M);
  DenseMap<const Value *, SmallSetVector<unsigned, 4>> Widths;
  for (Instruction *Field : Fields)
    Widths[Groups.getLeaderValue(Field)].insert(
        Field->getType()->getScalarSizeInBits());
  erase_if(Sources, [&](Instruction *I) {
    return !hasOddField(*I, Widths[Groups.getLeaderValue(I)].getArrayRef());
  });
  return Sources;
}

bool nvptx_ext::hideVectorsFromOddFields(Module &M) {
  SmallVector<Instruction *> Sources = findSourcesOfOddFields(M);
  for (Instruction *I : Sources) {
    IRBuilder<> B(I);
    Value *All = joinOpaquely(B, I->getOperand(0));
    Type *T = I->getType();
    if (isa<StoreInst>(I))
      I->setOperand(0, All);
    else
      replaceWithResult(*I, isHandyVector(T) ? splitIntoElements(B, All, T)
                                             : B.CreateBitCast(All, T));
  }
  return !Sources.empty();
}
