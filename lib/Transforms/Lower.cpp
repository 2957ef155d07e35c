//===- Lower.cpp - From calls and frem to the carrier ---------------------===//

#include "Transforms/Lower.h"
#include "Host/Carrier.h"
#include "IR/Intrinsics.h"
#include "Target/Legality.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

using Declarations = SmallDenseMap<const Value *, const IntrinsicInfo *>;

void nvptx_ext::remark(const Instruction &I, StringRef Name,
                       function_ref<std::string()> GetMessage) {
  static constexpr const char *PassName = "nvptx-ext";
  LLVMContext &Ctx = I.getContext();
  if (Ctx.getLLVMRemarkStreamer() ||
      Ctx.getDiagHandlerPtr()->isPassedOptRemarkEnabled(PassName))
    Ctx.diagnose(OptimizationRemark(PassName, Name, &I) << GetMessage());
}

Value *nvptx_ext::getElement(IRBuilderBase &B, Value *V, unsigned Index) {
  return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Index) : V;
}

void nvptx_ext::replaceByElements(
    Instruction &I,
    function_ref<Value *(IRBuilderBase &, unsigned)> MakeElement) {
  IRBuilder<> B(&I);
  Value *Result = PoisonValue::get(I.getType());
  if (auto *Vector = dyn_cast<FixedVectorType>(I.getType()))
    for (unsigned Index : seq(Vector->getNumElements()))
      Result = B.CreateInsertElement(Result, MakeElement(B, Index), Index);
  else
    Result = MakeElement(B, 0);
  I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}

static std::optional<Operation> getOperation(const Instruction &I,
                                             const Declarations &Ours) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (const IntrinsicInfo *Info =
          Call ? Ours.lookup(Call->getCalledOperand()) : nullptr)
    return cantFail(checkCall(*Call, *Info));

  bool IsFRem = I.getOpcode() == Instruction::FRem ||
                (Call && Call->getIntrinsicID() ==
                             Intrinsic::experimental_constrained_frem);
  if (!IsFRem || I.hasApproxFunc() || I.getType()->isScalableTy())
    return std::nullopt;
  const IntrinsicInfo *Info = findRemainder(I.getType()->getScalarType());
  if (!Info)
    return std::nullopt;
  return Operation{Remainder, Info->Source, Info->Result,
                   FPRoundingMode::ROUND_RZ};
}

/// The selector will refuse the operation. One carrier stands for all elements,
/// so that it does so once, and not at all if the result is unused.
static void lowerRefused(const Site &S) {
  IRBuilder<> B(S.I);
  // Integers of 4 and 8 bits are no types for the DAG.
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

static bool lowerFunction(Function &F, const Declarations &Ours,
                          const PTXTarget &Target) {
  SmallVector<Site> Refused, Conversions, Remainders;
  bool HasNibbles = false;
  for (Instruction &I : instructions(F)) {
    std::optional<Operation> Op = getOperation(I, Ours);
    if (!Op)
      continue;
    HasNibbles |= Op->Source == E2M1 || Op->Result == E2M1;
    bool IsConversion = Op->converts();
    if (isNative(*Op, Target) || (IsConversion && Target.Arch && mayEmulate(I)))
      (IsConversion ? Conversions : Remainders).push_back({&I, *Op});
    else
      Refused.push_back({&I, *Op});
  }
  for_each(Refused, lowerRefused);
  if (!Remainders.empty())
    lowerRemainders(Remainders, Target);
  lowerConversions(Conversions, Target);
  if (HasNibbles)
    expandNibbleCasts(F);
  return !Refused.empty() || !Conversions.empty() || !Remainders.empty();
}

bool nvptx_ext::lowerToCarriers(Module &M, const PTXTarget &Target) {
  bool Changed = adoptLibCalls(M);
  Changed |= deferErrors(M);
  Changed |= upgradeConversions(M, Target);

  SmallVector<Function *> Functions = findOurDeclarations(M);
  Declarations Ours;
  for (Function *F : Functions)
    if (!F->use_empty())
      Ours[F] = &cantFail(checkDeclaration(*F));

  Changed |= !Functions.empty();
  for (Function &F : M)
    Changed |= lowerFunction(F, Ours, Target);
  for (Function *F : Functions)
    F->eraseFromParent();
  return Changed;
}
