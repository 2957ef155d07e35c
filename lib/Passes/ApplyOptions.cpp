//===- ApplyOptions.cpp - What CompileOptions do to a module --------------===//

#include "Compat/LLVMVersion.h"
#include "IR/Asm.h"
#include "IR/Flushing.h"
#include "IR/Reflection.h"
#include "IR/Scalarize.h"
#include "Passes/Passes.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace nvptx_ext;

/// For any other kind of debug info LLVM prints ".target ..., debug", and
/// ptxas then does not optimize.
static void keepOnlyLineTables(Module &M) {
  stripNonLineTableDebugInfo(M);
  NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu");
  if (!Units)
    return;
  DebugInfoFinder Finder;
  Finder.processModule(M);
  // The kind of a unit cannot be changed, so each is replaced.
  Units->clearOperands();
  DenseMap<DICompileUnit *, DICompileUnit *> Replacements;
  for (DICompileUnit *Old : Finder.compile_units()) {
    DIBuilder Builder(M);
    Replacements[Old] = Builder.createCompileUnit(
        Old->getSourceLanguage(), Old->getFile(), Old->getProducer(),
        /*isOptimized=*/true, /*Flags=*/"", /*RV=*/0, /*SplitName=*/"",
        DICompileUnit::DebugDirectivesOnly);
    Builder.finalize();
  }
  for (DISubprogram *Subprogram : Finder.subprograms())
    if (DICompileUnit *Unit = Replacements.lookup(Subprogram->getUnit()))
      Subprogram->replaceUnit(Unit);
}

static bool isFloats(const Type *T) { return T->getScalarType()->isFloatTy(); }

/// With nvcc --use_fast_math a remainder stays exact. A square root has an
/// option of its own.
static bool isApproximatedByFastMath(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !isa<FPMathOperator>(I) ||
      isa<VPIntrinsic, ConstrainedFPIntrinsic>(I) ||
      Call->getIntrinsicID() == Intrinsic::sqrt)
    return false;
  // llvm.sincos gives a struct.
  Type *Result = I.getType();
  return isFloats(Result->isStructTy() ? Result->getStructElementType(0)
                                       : Result);
}

/// From sm_100 on, a cmpxchg keeps its ordering and its scope.
static void relaxAtomic(Instruction &I, const PTXTarget &Target) {
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  auto GetDevice = [&] {
    return I.getContext().getOrInsertSyncScopeID("device");
  };
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Update->setOrdering(Relaxed);
    Update->setSyncScopeID(GetDevice());
    Update->setVolatile(false);
  } else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I);
             Exchange && Target.Arch->getSM() < 100) {
    Exchange->setSuccessOrdering(Relaxed);
    Exchange->setFailureOrdering(Relaxed);
    Exchange->setSyncScopeID(GetDevice());
    // PTX has no volatile atom, and LLVM infers no space for one.
    Exchange->setVolatile(false);
  }
}

/// llvm.nvvm.sqrt.f counts as a square root that may be approximated.
static void markNVVMSqrt(Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->getIntrinsicID() == Intrinsic::nvvm_sqrt_f) {
    Call->setCalledFunction(
        getOrInsertDeclaration(I.getModule(), Intrinsic::sqrt, {I.getType()}));
    Call->setHasApproxFunc(true);
  }
}

bool nvptx_ext::applyOptions(Module &M, const Options &Opts) {
  if (Opts.RelaxesAtomics)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        relaxAtomic(I, Opts.Target);
  if (Opts.NeedsBothToApproximate)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        markNVVMSqrt(I);
  if (Opts.AnswersPrecision) {
    for (Function &F : M) {
      answerReflection(F, "__CUDA_PREC_DIV", Opts.HasPreciseDivision);
      answerReflection(F, "__CUDA_PREC_SQRT", Opts.HasPreciseSqrt);
    }
  }
  if (Opts.KeepsOnlyLineTables)
    keepOnlyLineTables(M);
  if (Opts.FlushesSubnormals) {
    M.setModuleFlag(Module::Override, "nvvm-reflect-ftz", 1U);
    for (Function &F : M)
      if (!F.isDeclaration())
        F.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  }
  if (!Opts.HasPreciseSqrt)
    M.setModuleFlag(Module::Override, PreciseSqrtFlag, 0U);
  if (Opts.UsesFastMath)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (isApproximatedByFastMath(I))
          I.setHasApproxFunc(true);
  return true;
}

static void approximateDivision(Instruction &I, const Options &Opts) {
  bool Flushes = flushesFloats(*I.getFunction());
  replaceByElements(I, [&](IRBuilderBase &B, unsigned Index) -> Value * {
    Value *X = getElement(B, I.getOperand(0), Index),
          *Y = getElement(B, I.getOperand(1), Index);
    if (Flushes && PatternMatch::match(X, PatternMatch::m_FPOne()))
      return B.CreateIntrinsic(Y->getType(), Intrinsic::nvvm_rcp_approx_ftz_f,
                               {Y});
    if (Opts.NeedsBothToApproximate &&
        PatternMatch::match(X, PatternMatch::m_FPOne()))
      return callPureAsm(B, "rcp.approx.f32 $0, $1;", Y->getType(), Y);
    if (Opts.UsesFastMath)
      return B.CreateIntrinsic(Y->getType(),
                               Flushes ? Intrinsic::nvvm_div_approx_ftz_f
                                       : Intrinsic::nvvm_div_approx_f,
                               {X, Y});
    // LLVM 19 has no intrinsic for this instruction.
    return callPureAsm(
        B, Twine("div.full") + (Flushes ? ".ftz" : "") + ".f32 $0, $1, $2;",
        X->getType(), {X, Y});
  });
}

static void approximateSqrt(Instruction &I) {
  Intrinsic::ID ID = flushesFloats(*I.getFunction())
                         ? Intrinsic::nvvm_sqrt_approx_ftz_f
                         : Intrinsic::nvvm_sqrt_approx_f;
  replaceByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    return B.CreateIntrinsic(B.getFloatTy(), ID,
                             {getElement(B, I.getOperand(0), Index)});
  });
}

static bool isSqrt(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call &&
         is_contained<Intrinsic::ID>({Intrinsic::sqrt, Intrinsic::nvvm_sqrt_f},
                                     Call->getIntrinsicID());
}

/// LLVM approximates such a square root itself, together with a division by it.
static bool isApproximateSqrt(const Value *V, const Options &Opts) {
  return !Opts.HasPreciseSqrt && isSqrt(V) &&
         cast<Instruction>(V)->hasApproxFunc();
}

static void approximate(Instruction &I, const Options &Opts) {
  bool IsDivision = I.getOpcode() == Instruction::FDiv;
  if (!IsDivision && !isSqrt(&I))
    return;
  if (Opts.NeedsBothToApproximate) {
    if (isApproximateSqrt(IsDivision ? I.getOperand(1) : &I, Opts) &&
        I.hasApproxFunc())
      return;
    I.setHasApproxFunc(false);
  }
  if (!isFloats(I.getType()) || I.getType()->isScalableTy())
    return;
  if (IsDivision && !Opts.HasPreciseDivision)
    approximateDivision(I, Opts);
  else if (!IsDivision && !Opts.HasPreciseSqrt && !Opts.NeedsBothToApproximate)
    approximateSqrt(I);
}

bool nvptx_ext::applyApproximations(Module &M, const Options &Opts) {
  if (Opts.HasPreciseDivision && Opts.HasPreciseSqrt &&
      !Opts.NeedsBothToApproximate)
    return false;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      approximate(I, Opts);
  return true;
}
