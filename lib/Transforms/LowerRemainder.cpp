//===- LowerRemainder.cpp - A remainder becomes two carriers --------------===//
//
// This is the work that needs to see a whole function, which the DAG does not.
//
//===----------------------------------------------------------------------===//

#include "Host/Carrier.h"
#include "Host/HostTarget.h"
#include "Host/LLVMVersion.h"
#include "IR/ConstantFold.h"
#include "IR/Intrinsics.h"
#include "Target/RemainderHints.h"
#include "Transforms/Lower.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace nvptx_ext;
using namespace nvptx_ext::RemainderHints;

static unsigned getOperandFacts(const Instruction &I,
                                const SimplifyQuery &Query) {
  auto IsNever = [&](unsigned Operand, FPClassTest Classes) {
    return computeKnownFPClass(I.getOperand(Operand), I.getFastMathFlags(),
                               Classes, Query.getWithInstruction(&I))
        .isKnownNever(Classes);
  };
  return (IsNever(0, fcNegative) ? DividendNonNegative : 0U) |
         (IsNever(1, fcNegative) ? DivisorNonNegative : 0U) |
         (IsNever(1, fcInf) ? DivisorFinite : 0U);
}

static unsigned getTargetHints(const PTXTarget &Target) {
  const Form *ToBFloat =
      findForm({Conversion, Float, BFloat, FPRoundingMode::ROUND_RN});
  return (Requirement{{OffloadArch(50), 43}}.isMetBy(Target) ? HasLop3 : 0U) |
         (ToBFloat->Needs.isMetBy(Target) ? HasBFloatCvt : 0U);
}

/// In front of every loop that does not change the divisor. Neither ptxas nor
/// MachineLICM would move the reciprocal there.
static Instruction *placeDivisorStep(Instruction &I, const LoopInfo &Loops,
                                     const DominatorTree &Dominators) {
  Value *Divisor = I.getOperand(1);
  Instruction *Place = &I;
  if (isa<Constant>(Divisor))
    return Place;
  for (const Loop *L = Loops.getLoopFor(I.getParent()); L;
       L = L->getParentLoop()) {
    Instruction *Before = Dominators.getNode(L->getHeader())
                              ->getIDom()
                              ->getBlock()
                              ->getTerminator();
    if (!Dominators.dominates(Divisor, Before))
      break;
    Place = Before;
  }
  return Place;
}

/// A quotient that is rounded up to 1 too early would make the remainder
/// inexact, so the reciprocal must not be too large. The 16-bit formats leave
/// bits to spare instead, and ROUND_RN has a stricter test.
static Operation getDivisorStep(const Operation &Op) {
  bool IsBounded =
      Op.Source == Double ||
      (Op.Source == Float && Op.Rounding != FPRoundingMode::ROUND_RN);
  return {DivisorStep, Op.Source, Op.Source == Double ? Double : Float,
          IsBounded ? FPRoundingMode::ROUND_RZ : FPRoundingMode::ROUND_RN};
}

static void lowerRemainder(const Site &S, unsigned Facts, Instruction *Place,
                           const PTXTarget &Target) {
  bool Flush =
      S.Op.Source == Float && flushesF32Subnormals(*S.I->getFunction());
  unsigned Hints = getTargetHints(Target) | (Flush ? FlushSubnormals : 0U);
  Operation Step = getDivisorStep(S.Op);
  Type *Working = getIRType(Step.Result, S.I->getContext());
  IRBuilder<> Early(Place);
  if (isa<Constant>(S.I->getOperand(0)) && isa<Constant>(S.I->getOperand(1)))
    remark(*S.I, "Folded", [] { return "folded a remainder of constants"; });

  replaceByElements(*S.I, [&](IRBuilderBase &B, unsigned Index) -> Value * {
    Value *X = getElement(B, S.I->getOperand(0), Index);
    Value *Y = getElement(Early, S.I->getOperand(1), Index);
    if (isa<ConstantFP>(X) && isa<ConstantFP>(Y))
      return ConstantFP::get(B.getContext(),
                             foldRemainder(cast<ConstantFP>(X)->getValueAPF(),
                                           cast<ConstantFP>(Y)->getValueAPF(),
                                           S.Op.Rounding, Flush));
    Value *Parts =
        createCarrier(Early, Step, Hints | (Facts & DivisorNonNegative),
                      StructType::get(Working, Working), Y);
    return createCarrier(B, S.Op, Hints | Facts, X->getType(),
                         {X, Y, Early.CreateExtractValue(Parts, 0),
                          Early.CreateExtractValue(Parts, 1)});
  });
}

void nvptx_ext::lowerRemainders(ArrayRef<Site> Sites, const PTXTarget &Target) {
  Function &F = *Sites.front().I->getFunction();
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  AssumptionCache Assumptions(F);
  SimplifyQuery Query(F.getDataLayout(), &Dominators, &Assumptions);

  // All facts first: LLVM can reason about frem, but not about the carrier.
  auto Facts = map_to_vector(
      Sites, [&](const Site &S) { return getOperandFacts(*S.I, Query); });
  for (auto [S, Known] : zip(Sites, Facts))
    lowerRemainder(S, Known, placeDivisorStep(*S.I, Loops, Dominators), Target);
}
