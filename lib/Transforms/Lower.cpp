//===- Lower.cpp - From our intrinsics to carriers ------------------------===//

#include "IR/Carrier.h"
#include "IR/ConstantFold.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "IR/Scalarize.h"
#include "Target/Legality.h"
#include "Transforms/Transforms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

using Declarations = DenseMap<const Value *, const IntrinsicInfo *>;

/// For an operation that the target lacks, and that the selector will report.
/// One carrier stands for all elements, so that the error is reported once, and
/// not at all if the result is unused.
static void lowerRefused(const Site &S) {
  IRBuilder<> B(S.I);
  // i4 and i8 are not legal types in NVPTX's DAG.
  auto GetLegalType = [&](Type *T) {
    return T->isIntegerTy() ? B.getInt32Ty() : T;
  };
  SmallVector<Value *> Sources;
  for (Value *V : S.I->operands())
    if (isa<Instruction, Argument>(V))
      Sources.push_back(B.CreateZExt(
          getElement(B, V, 0), GetLegalType(V->getType()->getScalarType())));
  Type *Element = S.I->getType()->getScalarType();
  Value *Result = B.CreateTrunc(
      createCarrier(B, S.Op, 0, GetLegalType(Element), Sources), Element);
  replaceByElements(*S.I, [&](IRBuilderBase &, unsigned) { return Result; });
}

static bool foldConstants(const Site &S) {
  Constant *Result = foldOperation(S);
  if (!Result)
    return false;
  remark(*S.I, "Folded", [&] {
    bool HasOneSource = getIntrinsic(S.Op).NumSources == 1;
    return "folded " + describe(S.Op) +
           (HasOneSource ? " of a constant" : " of constants");
  });
  S.I->replaceAllUsesWith(Result);
  S.I->eraseFromParent();
  return true;
}

static void lowerFunction(Function &F, const Declarations &Ours,
                          const PTXTarget &Target) {
  MapVector<Lowering, SmallVector<Site>> Groups;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    const IntrinsicInfo *Info =
        Call ? Ours.lookup(Call->getCalledOperand()) : nullptr;
    if (!Info)
      continue;
    // deferErrors has removed the malformed calls.
    Site S{Call, cantFail(checkCall(*Call, *Info))};
    if (!isNativeOrEmulated(S.Op, *Call, Target))
      lowerRefused(S);
    else if (!foldConstants(S))
      Groups[getFamily(S.Op).getLowering()].push_back(S);
  }
  for (auto &[Lower, Sites] : Groups)
    Lower(Sites, Target);
}

static bool lowerOurCalls(Module &M, const PTXTarget &Target) {
  SmallVector<Function *> Functions = findOurDeclarations(M);
  if (Functions.empty())
    return false;
  Declarations Ours;
  for (Function *F : Functions)
    Ours[F] = findIntrinsic(*F);
  for (Function &F : M)
    lowerFunction(F, Ours, Target);
  for (Function *F : Functions)
    F->eraseFromParent();
  return true;
}

bool nvptx_ext::lowerToCarriers(Module &M, const PTXTarget &Target) {
  bool Changed = restoreCarrierAttributes(M);
  Changed |= deferErrors(M);
  Changed |= reportReflectionErrors(M);
  Changed |= deferCodeErrors(M, Target);
  Changed |= deferTypeErrors(M);
  Changed |= deferEnvironmentErrors(M);
  Changed |= adoptOperations(M, Target);
  if (linkLibDevice(M, Target)) {
    // libdevice uses LLVM's operations too.
    adoptOperations(M, Target);
    Changed = true;
  }
  Changed |= lowerOurCalls(M, Target);
  return deferExternalErrors(M) || Changed;
}
