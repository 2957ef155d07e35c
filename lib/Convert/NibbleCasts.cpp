//===- NibbleCasts.cpp - Bitcasts of <N x i4> become shifts ---------------===//

#include "Convert/Elements.h"
#include "Convert/LowerConversion.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvptx_ext;

static bool isNibbleVector(const Type *T) {
  return isa<FixedVectorType>(T) && T->getScalarType()->isIntegerTy(4);
}

static Value *splitIntoNibbles(IRBuilderBase &B, const Elements &Packed,
                               Type *Nibbles) {
  // This builds a vector of bytes and truncates it. From nibbles that are
  // inserted directly, the DAG would make a bitcast again.
  Value *Result = PoisonValue::get(Nibbles->getWithNewBitWidth(8));
  for (unsigned I : seq(Packed.Count))
    Result = B.CreateInsertElement(
        Result, B.CreateZExt(Packed.extract(B, I), B.getInt8Ty()), I);
  return B.CreateTrunc(Result, Nibbles);
}

/// Takes the nibbles from the insertelements and the trunc that made the
/// vector. Extracting them from \p Nibbles would leave an unused stack slot.
static Value *joinNibbles(IRBuilderBase &B, Value *Nibbles, Type *T) {
  SmallVector<Value *> Inserted(
      cast<FixedVectorType>(Nibbles->getType())->getNumElements());
  Value *Element = nullptr, *Rest = nullptr;
  for (uint64_t At = 0;
       match(Nibbles,
             m_InsertElt(m_Value(Rest), m_Value(Element), m_ConstantInt(At)));
       Nibbles = Rest)
    if (At < Inserted.size() && !Inserted[At])
      Inserted[At] = Element;
  if (auto *Trunc = dyn_cast<TruncInst>(Nibbles))
    Nibbles = Trunc->getOperand(0);

  Elements Packed{E2M1};
  for (auto [Index, Nibble] : enumerate(Inserted))
    Packed.append(B, Nibble
                         ? Nibble
                         : B.CreateTrunc(B.CreateExtractElement(Nibbles, Index),
                                         B.getIntNTy(4)));
  return Packed.toBits(B, T);
}

/// \p Cast yields a vector of nibbles. Its bitcasts, stores and extractelements
/// use the packed bits instead, so the vector is often left unused.
static void expandCastTo(BitCastInst &Cast) {
  IRBuilder<> B(&Cast);
  Value *Bits = Cast.getOperand(0);
  unsigned Count = cast<FixedVectorType>(Cast.getType())->getNumElements();
  Elements Packed = Elements::fromBits(B, E2M1, Count, Bits);
  for (User *U : make_early_inc_range(Cast.users())) {
    uint64_t Index = 0;
    if (isa<BitCastInst, StoreInst>(U))
      U->setOperand(0, Bits);
    else if (match(U, m_ExtractElt(m_Value(), m_ConstantInt(Index))) &&
             Index < Count)
      U->replaceAllUsesWith(Packed.extract(B, Index));
  }
  Cast.replaceAllUsesWith(splitIntoNibbles(B, Packed, Cast.getType()));
  Cast.eraseFromParent();
}

static void expandCastFrom(BitCastInst &Cast) {
  Value *Nibbles = Cast.getOperand(0);
  IRBuilder<> B(&Cast);
  if (auto *Load = dyn_cast<LoadInst>(Nibbles); Load && Load->isSimple()) {
    B.SetInsertPoint(Load);
    LoadInst *Packed = B.CreateAlignedLoad(
        Cast.getType(), Load->getPointerOperand(), Load->getAlign());
    copyMetadataForLoad(*Packed, *Load);
    Cast.replaceAllUsesWith(Packed);
  } else {
    Cast.replaceAllUsesWith(joinNibbles(B, Nibbles, Cast.getType()));
  }
  Cast.eraseFromParent();
}

void nvptx_ext::expandNibbleCasts(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Cast = dyn_cast<BitCastInst>(&I);
        Cast && isNibbleVector(Cast->getDestTy()) &&
        !isNibbleVector(Cast->getSrcTy()))
      expandCastTo(*Cast);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Cast = dyn_cast<BitCastInst>(&I);
        Cast && isNibbleVector(Cast->getSrcTy()) &&
        !isNibbleVector(Cast->getDestTy()))
      expandCastFrom(*Cast);
}
