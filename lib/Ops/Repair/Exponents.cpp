//===- Exponents.cpp - Exponents that the optimizer gets wrong ------------===//

#include "IR/ErrorCall.h"
#include "IR/Intrinsics.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/Arithmetic.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

static void giveIntExponent(IntrinsicInst &Scale) {
  IRBuilder<> B(&Scale);
  Value *X = Scale.getArgOperand(0), *N = Scale.getArgOperand(1);
  Type *T = N->getType();
  // This is past the range of each format, and a sum of two does not overflow.
  constexpr int Far = 1 << 16;
  // A constant is clamped for free.
  bool Clamps = T->getScalarSizeInBits() > 32 ||
                (T->isIntOrIntVectorTy(32) && isa<Constant>(N));
  if (!Clamps && T->isIntOrIntVectorTy(32))
    return;
  if (Clamps)
    for (auto [ID, Limit] :
         {std::pair(Intrinsic::smin, Far), {Intrinsic::smax, -Far}})
      N = B.CreateBinaryIntrinsic(ID, N, ConstantInt::getSigned(T, Limit));
  N = B.CreateSExtOrTrunc(N, T->getWithNewBitWidth(32));
  replaceWithResult(
      Scale, B.CreateIntrinsic(X->getType(), Intrinsic::ldexp, {X, N}, &Scale));
}

static void scalarizeFrexp(IntrinsicInst &Call) {
  Type *Exponent = Call.getType()->getContainedType(1)->getScalarType();
  replaceWithResult(
      Call, buildPairByElements(Call, [&](IRBuilderBase &B, unsigned Index) {
        Value *X = getElement(B, Call.getArgOperand(0), Index);
        Value *Both =
            B.CreateIntrinsic(Intrinsic::frexp, {X->getType(), Exponent}, X);
        return std::array{B.CreateExtractValue(Both, 0),
                          B.CreateExtractValue(Both, 1)};
      }));
}

/// Null if the calls of \p F need no repair.
static auto findRepair(const Function &F) -> void (*)(IntrinsicInst &) {
  if (!is_contained({Intrinsic::frexp, Intrinsic::ldexp, Intrinsic::powi},
                    F.getIntrinsicID()))
    return nullptr;
  Type *Last = F.getFunctionType()->params().back();
  if (F.getIntrinsicID() == Intrinsic::frexp)
    return Last->isVectorTy() && !isUnwieldyVector(Last) ? scalarizeFrexp
                                                         : nullptr;
  if (F.getIntrinsicID() == Intrinsic::ldexp)
    return giveIntExponent;
  if (Last->getScalarSizeInBits() <= 32)
    return nullptr;
  return [](IntrinsicInst &Power) { Power.addFnAttr(Attribute::NoBuiltin); };
}

bool nvptx_ext::repairExponents(Module &M) {
  bool Changed = false;
  for (Function &F : M) {
    if (auto *Repair = findRepair(F)) {
      for (User *U : to_vector(F.users()))
        if (auto *Call = dyn_cast<IntrinsicInst>(U))
          Repair(*Call);
      Changed = true;
    }
  }
  return Changed;
}

/// \p V without its roundings to an integer, which the optimizer may drop.
static Value *skipRoundings(Value *V) {
  for (unsigned Depth = 0;
       Depth < MaxAnalysisRecursionDepth && roundsToWhole(V); ++Depth)
    V = cast<CallInst>(V)->getArgOperand(0);
  return V;
}

bool nvptx_ext::repairOverflowingHalves(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Cast = isa<FPExtInst>(I)
                     ? dyn_cast<CastInst>(skipRoundings(I.getOperand(0)))
                     : nullptr;
    if (!isa_and_present<SIToFPInst, UIToFPInst>(Cast) ||
        !Cast->getType()->getScalarType()->isHalfTy() ||
        ComputeMaxSignificantBits(Cast->getOperand(0), F.getDataLayout()) <= 16)
      continue;
    I.setOperand(0, IRBuilder<>(&I).CreateArithmeticFence(I.getOperand(0),
                                                          Cast->getType()));
    Changed = true;
  }
  return Changed;
}
