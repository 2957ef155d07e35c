//===- FoldRelu.cpp - A max with zero becomes a relu flag -----------------===//
//
// This is done in IR, not in the DAG, so that emulation gains from it too.
//
//===----------------------------------------------------------------------===//

#include "Host/HostTarget.h"
#include "Host/LLVMVersion.h"
#include "Target/ConversionPlan.h"
#include "Target/Legality.h"
#include "Transforms/Lower.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvptx_ext;

/// If \p V is relu(X), in each bit that its flags do not leave open, returns X.
static Value *matchRelu(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !isa<FPMathOperator>(I))
    return nullptr;
  Value *X = nullptr, *Zero = nullptr;
  auto IsZero = m_CombineAnd(m_AnyZeroFP(), m_Value(Zero));
  auto IsMax = [&](Intrinsic::ID ID) {
    auto *Call = dyn_cast<IntrinsicInst>(I);
    return Call && Call->getIntrinsicID() == ID &&
           any_of(seq(2), [&](int Side) {
             return match(Call->getArgOperand(Side), IsZero) &&
                    match(Call->getArgOperand(1 - Side), m_Value(X));
           });
  };

  bool KeepsNaN = false, KeepsNegativeZero = false;
  ComparePredicate Test;
  auto Comparison = m_FCmp(Test, m_Value(X), m_AnyZeroFP());
  if (IsMax(Intrinsic::maximum)) {
    KeepsNaN = true;
  } else if (bool KeepsIfTrue =
                 match(I, m_Select(Comparison, m_Deferred(X), IsZero));
             KeepsIfTrue ||
             match(I, m_Select(Comparison, IsZero, m_Deferred(X)))) {
    // A predicate is a set of the outcomes for which it holds.
    unsigned Kept = KeepsIfTrue ? CmpInst::Predicate(Test)
                                : CmpInst::getInversePredicate(Test);
    if ((Kept & CmpInst::FCMP_ONE) != CmpInst::FCMP_OGT)
      return nullptr;
    KeepsNaN = Kept & CmpInst::FCMP_UNO;
    KeepsNegativeZero = Kept & CmpInst::FCMP_OEQ;
  } else if (!IsMax(Intrinsic::maxnum) && !IsMax(MaximumNum)) {
    return nullptr;
  }
  bool IsNaNSame = KeepsNaN || I->hasNoNaNs() ||
                   isKnownNeverNaN(X, SimplifyQuery(I->getDataLayout(), I));
  bool IsZeroSame = (!KeepsNegativeZero && match(Zero, m_PosZeroFP())) ||
                    I->hasNoSignedZeros();
  return IsNaNSame && IsZeroSame ? X : nullptr;
}

void nvptx_ext::foldRelu(Site &S, const PTXTarget &Target) {
  Operation WithRelu = S.Op;
  WithRelu.Relu = true;
  Value *X = matchRelu(S.I->getOperand(0));
  // A max may flush a subnormal that these two formats would keep.
  bool MayDiffer = (S.Op.Result == BFloat || S.Op.Result == TF32) &&
                   flushesF32Subnormals(*S.I->getFunction());
  if (!X || S.Op.Family == Scaled || MayDiffer ||
      isExact(S.Op.Source, S.Op.Result) || !hasLegalFlags(WithRelu) ||
      isNative(WithRelu, Target) != isNative(S.Op, Target))
    return;
  S.I->setOperand(0, X);
  S.Op = WithRelu;
  remark(*S.I, "FoldedRelu", [&] {
    return "folded a max with zero into " + describeConversion(S.Op);
  });
}
