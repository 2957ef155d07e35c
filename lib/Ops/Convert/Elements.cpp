//===- Elements.cpp - The elements of a conversion, in registers ----------===//

#include "Ops/Convert/Elements.h"
#include "Compat/LLVMVersion.h"
#include "IR/Asm.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace nvptx_ext;

/// Cuts the vector \p V short, or pads it with zeros.
static Value *resize(IRBuilderBase &B, Value *V, unsigned Length) {
  unsigned Old = getLength(V->getType());
  if (Old == Length)
    return V;
  SmallVector<int> Mask;
  for (unsigned I : seq(Length))
    Mask.push_back(static_cast<int>(std::min(I, Old)));
  return B.CreateShuffleVector(V, Constant::getNullValue(V->getType()), Mask);
}

/// A bitcast that looks through an earlier one. A conversion thus takes the
/// words of the one before it, and no narrow vector is built between them.
static Value *reinterpret(IRBuilderBase &B, Value *V, Type *T) {
  if (auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  // IRBuilder folds no bitcast between a vector and an integer.
  if (auto *C = dyn_cast<Constant>(V))
    return ConstantFoldCastOperand(Instruction::BitCast, C, T,
                                   B.GetInsertBlock()->getDataLayout());
  return B.CreateBitCast(V, T);
}

/// Whether to pad \p E to whole words with a shufflevector, and not with a zext
/// of its bits. NVPTX makes better code of that for bytes and halves.
static bool padsAsVector(const Elements &E) {
  return E.Count > (CastsShortVectorsInRegisters ? E.getPerWord() : 1) &&
         E.getBits() >= 8;
}

/// Keeps the low \p Bits of \p Word. LLVM would drop a plain `and`.
static Value *keepLowBits(IRBuilderBase &B, Value *Word, unsigned Bits) {
  return callPureAsm(B, "and.b32 $0, $1, " + Twine(maxUIntN(Bits)) + ";",
                     Word->getType(), Word);
}

/// Pads the bits of \p V to whole words for \p E.
static Value *castBitsToWords(IRBuilderBase &B, const Elements &E, Value *V) {
  Type *Word = B.getIntNTy(std::max(E.getBits(), 32U));
  unsigned WordBits = Word->getIntegerBitWidth();
  unsigned Bits = V->getType()->getPrimitiveSizeInBits();
  unsigned NumWords = divideCeil(Bits, WordBits);
  if (Bits % WordBits != 0)
    V = B.CreateZExt(reinterpret(B, V, B.getIntNTy(Bits)),
                     B.getIntNTy(NumWords * WordBits));
  V = reinterpret(B, V,
                  NumWords == 1 ? Word : FixedVectorType::get(Word, NumWords));
  if (MasksOddParameters || Bits % 8 == 0 || isa<Constant>(V))
    return V;
  Value *Last =
      keepLowBits(B, Elements::getWord(B, V, NumWords - 1), Bits % WordBits);
  return NumWords == 1 ? Last : B.CreateInsertElement(V, Last, NumWords - 1);
}

Value *nvptx_ext::freezeElements(IRBuilderBase &B, Value *V) {
  if (auto *C = dyn_cast<Constant>(V))
    return Constant::replaceUndefsWith(
        C, Constant::getNullValue(isa<UndefValue>(C)
                                      ? C->getType()
                                      : C->getType()->getScalarType()));
  // Poison has spread as far as it can within what was a word already.
  auto *Cast = dyn_cast<BitCastInst>(V);
  if (Cast && Cast->getSrcTy()->getScalarSizeInBits() >=
                  V->getType()->getScalarSizeInBits())
    return B.CreateBitCast(B.CreateFreeze(Cast->getOperand(0)), V->getType());
  return B.CreateFreeze(V);
}

Value *Elements::castToWords(IRBuilderBase &B, FormatID Format, Value *V) {
  Elements E{Format, getLength(V->getType())};
  if (E.Count > 1)
    V = freezeElements(B, V);
  if (padsAsVector(E))
    V = resize(B, V, alignTo(E.Count, E.getPerWord()));
  return castBitsToWords(B, E, V);
}

Value *Elements::getWord(IRBuilderBase &B, Value *Words, unsigned Index) {
  return Words->getType()->isVectorTy() ? B.CreateExtractElement(Words, Index)
                                        : Words;
}

Elements Elements::fromValue(IRBuilderBase &B, FormatID Format, Value *V) {
  return fromBits(B, Format, getLength(V->getType()),
                  castToWords(B, Format, V));
}

Elements Elements::fromBits(IRBuilderBase &B, FormatID Format, unsigned Count,
                            Value *V) {
  Elements E{Format, Count};
  Value *Words = castBitsToWords(B, E, V);
  for (unsigned I : seq(getLength(Words->getType())))
    E.Words.push_back(getWord(B, Words, I));
  return E;
}

Value *Elements::toValue(IRBuilderBase &B, Type *T) const {
  if (!padsAsVector(*this))
    return toBits(B, T);
  auto *Padded =
      FixedVectorType::get(T->getScalarType(), alignTo(Count, getPerWord()));
  return resize(B, toBits(B, Padded), Count);
}

/// The DAG combiner takes more than quadratic time on a chain of
/// insertelements, so a long vector is put together from short ones.
static Value *buildVector(IRBuilderBase &B, ArrayRef<Value *> Words) {
  constexpr size_t LongestChain = 16;
  SmallVector<Value *> Parts;
  for (size_t First = 0; First < Words.size(); First += LongestChain) {
    ArrayRef<Value *> Chain = Words.drop_front(First).take_front(LongestChain);
    Value *Part = PoisonValue::get(
        FixedVectorType::get(Words[0]->getType(), Chain.size()));
    for (auto [I, Word] : enumerate(Chain))
      Part = B.CreateInsertElement(Part, Word, I);
    Parts.push_back(Part);
  }
  return Parts.size() == 1 ? Parts[0] : concatenateVectors(B, Parts);
}

Value *Elements::toBits(IRBuilderBase &B, Type *T) const {
  Value *All = Words.size() == 1 ? Words[0] : buildVector(B, Words);
  unsigned Bits = T->getPrimitiveSizeInBits();
  if (unsigned Padded = All->getType()->getPrimitiveSizeInBits();
      Padded != Bits)
    All = B.CreateTrunc(B.CreateBitCast(All, B.getIntNTy(Padded)),
                        B.getIntNTy(Bits));
  return B.CreateBitCast(All, T);
}

Value *Elements::extract(IRBuilderBase &B, unsigned Index,
                         unsigned Number) const {
  Value *Word = Words[Index / getPerWord()];
  if (unsigned Shift = Index % getPerWord() * getBits())
    Word = B.CreateLShr(Word, Shift);
  return B.CreateTrunc(Word, B.getIntNTy(Number * getBits()));
}

void Elements::append(IRBuilderBase &B, Value *Bits, unsigned Number) {
  unsigned Shift = Count % getPerWord() * getBits();
  Count += Number;
  Value *Word = B.CreateZExt(Bits, B.getIntNTy(std::max(getBits(), 32U)));
  if (Shift == 0)
    return Words.push_back(Word);
  if (Shift == 16) {
    // As a pair of halves this is a mov, which ptxas merges into a cvt.
    Value *Pair = PoisonValue::get(FixedVectorType::get(B.getInt16Ty(), 2));
    for (auto [I, Half] : enumerate(std::array{Words.back(), Word}))
      Pair =
          B.CreateInsertElement(Pair, B.CreateTrunc(Half, B.getInt16Ty()), I);
    Words.back() = B.CreateBitCast(Pair, Word->getType());
    return;
  }
  Words.back() =
      B.CreateOr(B.CreateAnd(Words.back(), maskTrailingOnes<uint32_t>(Shift)),
                 B.CreateShl(Word, Shift));
}
