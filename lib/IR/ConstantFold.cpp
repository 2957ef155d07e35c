//===- ConstantFold.cpp - Our operations on constants ---------------------===//

#include "IR/ConstantFold.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;
using namespace nvptx_ext;

static std::optional<APInt> getElementBits(const Value *V, unsigned Index) {
  const auto *C = dyn_cast<Constant>(V);
  if (C && C->getType()->isVectorTy())
    C = C->getAggregateElement(Index);
  if (const auto *Number = dyn_cast_or_null<ConstantFP>(C))
    return Number->getValueAPF().bitcastToAPInt();
  if (const auto *Code = dyn_cast_or_null<ConstantInt>(C))
    return Code->getValue();
  return std::nullopt;
}

static std::optional<APInt> foldElement(const Site &S, unsigned NumSources,
                                        unsigned Index) {
  SmallVector<APInt, 2> Sources;
  for (unsigned Source : seq(NumSources)) {
    std::optional<APInt> Bits = getElementBits(S.I->getOperand(Source), Index);
    if (!Bits)
      return std::nullopt;
    Sources.push_back(*Bits);
  }
  return getFamily(S.Op).fold(S.Op, Sources, *S.I->getFunction());
}

Constant *nvptx_ext::foldOperation(const Site &S) {
  if (!isa<Constant>(S.I->getOperand(0)))
    return nullptr;
  unsigned NumSources = getIntrinsic(S.Op).NumSources;
  Type *T = S.I->getType();
  auto *Vector = dyn_cast<FixedVectorType>(T);
  SmallVector<Constant *> Results;
  for (unsigned Index : seq(Vector ? Vector->getNumElements() : 1)) {
    std::optional<APInt> Bits = foldElement(S, NumSources, Index);
    if (!Bits)
      return nullptr;
    Results.push_back(ConstantExpr::getBitCast(
        ConstantInt::get(T->getContext(), *Bits), T->getScalarType()));
  }
  return Vector ? ConstantVector::get(Results) : Results[0];
}
