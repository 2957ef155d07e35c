//===- ApplyOptions.cpp - What CompileOptions do to a module --------------===//

#include "API/ApplyOptions.h"
#include "IR/Carrier.h"
#include "IR/Flushing.h"
#include "IR/Scalarize.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Compile.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace nvptx_ext;

void nvptx_ext::answerPrecisionQuestions(Module &M,
                                         const CompileOptions &Options) {
  for (Function &F : M) {
    answerReflection(F, "__CUDA_PREC_DIV", Options.HasPreciseDivision);
    answerReflection(F, "__CUDA_PREC_SQRT", Options.HasPreciseSqrt);
  }
}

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

static bool givesFloats(const Instruction &I) {
  return I.getType()->getScalarType()->isFloatTy();
}

void nvptx_ext::applyBeforeOptimizer(Module &M, const CompileOptions &Options) {
  if (Options.KeepsOnlyLineTables)
    keepOnlyLineTables(M);
  if (Options.FlushesSubnormals) {
    M.setModuleFlag(Module::Override, "nvvm-reflect-ftz", 1U);
    for (Function &F : M)
      if (!F.isDeclaration())
        F.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  }
  if (!Options.HasPreciseSqrt)
    M.setModuleFlag(Module::Override, PreciseSqrtFlag, 0U);
  // Not on a remainder, which would become inexact, as it does not with nvcc.
  if (Options.UsesFastMath)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (isa<IntrinsicInst>(I) &&
            !isa<VPIntrinsic, ConstrainedFPIntrinsic>(I) && givesFloats(I))
          I.setHasApproxFunc(true);
}

/// LLVM 19 has no intrinsic for this instruction.
static Value *createFullRangeDivision(IRBuilderBase &B, Value *X, Value *Y,
                                      bool Flushes) {
  auto *Type = FunctionType::get(X->getType(), {X->getType(), Y->getType()},
                                 /*isVarArg=*/false);
  CallInst *Call =
      B.CreateCall(InlineAsm::get(Type,
                                  Flushes ? "div.full.ftz.f32 $0, $1, $2;"
                                          : "div.full.f32 $0, $1, $2;",
                                  "=f,f,f", /*hasSideEffects=*/false),
                   {X, Y});
  markPure(*Call);
  return Call;
}

static void approximateDivision(Instruction &I, bool IsFast) {
  bool Flushes = flushesFloats(*I.getFunction());
  replaceByElements(I, [&](IRBuilderBase &B, unsigned Index) -> Value * {
    Value *X = getElement(B, I.getOperand(0), Index),
          *Y = getElement(B, I.getOperand(1), Index);
    if (Flushes && PatternMatch::match(X, PatternMatch::m_FPOne()))
      return B.CreateIntrinsic(Y->getType(), Intrinsic::nvvm_rcp_approx_ftz_f,
                               {Y});
    if (IsFast)
      return B.CreateIntrinsic(Y->getType(), Intrinsic::nvvm_div_approx_ftz_f,
                               {X, Y});
    return createFullRangeDivision(B, X, Y, Flushes);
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

void nvptx_ext::applyAfterOptimizer(Module &M, const CompileOptions &Options) {
  if (Options.HasPreciseDivision && Options.HasPreciseSqrt)
    return;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!givesFloats(I) || I.getType()->isScalableTy())
        continue;
      const auto *Call = dyn_cast<IntrinsicInst>(&I);
      if (!Options.HasPreciseDivision && I.getOpcode() == Instruction::FDiv)
        approximateDivision(I, Options.UsesFastMath);
      else if (!Options.HasPreciseSqrt && Call &&
               is_contained<Intrinsic::ID>(
                   {Intrinsic::sqrt, Intrinsic::nvvm_sqrt_f},
                   Call->getIntrinsicID()))
        approximateSqrt(I);
    }
  }
}
