//===- DenormalModes.cpp - Only float is flushed, and only as asked -------===//

#include "Compat/LLVMVersion.h"
#include "IR/ErrorCall.h"
#include "IR/Flushing.h"
#include "IR/Intrinsics.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/Arithmetic.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvptx_ext;

static constexpr StringLiteral FloatModeAttribute = "denormal-fp-math-f32";

static Intrinsic::ID getIntrinsicID(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

/// Whether \p I is one of LLVM's own operations and has a denormal mode. A
/// remainder looks at the mode itself.
static bool obeysDenormalMode(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return isArithmetic(I) && I.getOpcode() != Instruction::FRem &&
         (!Call || (getIntrinsicID(I) != Intrinsic::not_intrinsic &&
                    !Call->getCalledFunction()->isTargetIntrinsic())) &&
         !isUnwieldyVector(I.getType()) &&
         !isUnwieldyVector(I.getOperand(0)->getType());
}

//===--- Modes that .ftz does not match -----------------------------------===//

static bool isMixed(const Function &F) {
  Flushing Mode = Flushing::get(Float, F);
  return (Mode.Result || Mode.Operands != DenormalMode::IEEE) &&
         !flushesFloats(F);
}

static bool holdsFloats(const Value *V) {
  return V->getType()->getScalarType()->isFloatTy();
}

static void flushResult(Instruction &I) {
  // A result may be a struct, as that of frexp is.
  if (I.getType()->isStructTy())
    for (User *U : to_vector(I.users()))
      if (isa<ExtractValueInst>(U))
        flushResult(*cast<Instruction>(U));
  if (!holdsFloats(&I))
    return;
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  IRBuilder<> B(I.getNextNode());
  Value *Flushed = flushSubnormals(B, &I, DenormalMode::PreserveSign);
  for (Use *U : Uses)
    U->set(Flushed);
}

static void flushByHand(Instruction &I, Flushing Mode) {
  IRBuilder<> B(&I);
  for (Use &U : I.operands())
    if (holdsFloats(U))
      U.set(flushSubnormals(B, U, Mode.Operands));
  if (Mode.Result)
    flushResult(I);
}

bool nvptx_ext::dropMixedDenormalMode(Function &F) {
  if (!isMixed(F))
    return false;
  F.addFnAttr(FloatModeAttribute, DenormalMode::getIEEE().str());
  return true;
}

//===--- half and bfloat beside flushed floats ----------------------------===//

/// The 16-bit format that \p I takes or gives, if there is one.
static std::optional<FormatID> findShortFormat(const Instruction &I) {
  for (Type *T : {I.getOperand(0)->getType(), I.getType()})
    if (T->getScalarType()->is16bitFPTy())
      return findFloatFormat(T->getScalarType());
  return std::nullopt;
}

/// The stem and the modifiers of PTX's instruction for \p I. Empty if no target
/// has one that may flush.
static std::string findInstruction(const Instruction &I) {
  if (const auto *Compare = dyn_cast<FCmpInst>(&I)) {
    static constexpr StringLiteral Tests[] = {"eq",  "gt",  "ge",  "lt",  "le",
                                              "ne",  "num", "nan", "equ", "gtu",
                                              "geu", "ltu", "leu", "neu"};
    size_t Index = Compare->getPredicate() - CmpInst::FCMP_OEQ;
    return Index < std::size(Tests) ? ("setp." + Tests[Index]).str() : "";
  }
  // ptxas may fuse those that have no rounding.
  if (I.isBinaryOp() && I.getOpcode() != Instruction::FDiv)
    return StringRef(I.getOpcodeName()).drop_front().str() +
           (I.hasAllowContract() ? "" : ".rn");
  switch (getIntrinsicID(I)) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return "fma.rn";
  case Intrinsic::minnum:
    return "min";
  case Intrinsic::maxnum:
    return "max";
  case Intrinsic::minimum:
    return "min.NaN";
  case Intrinsic::maximum:
    return "max.NaN";
  default:
    return "";
  }
}

static bool hasInstruction(StringRef Mnemonic, FormatID Format,
                           const PTXTarget &Target) {
  if (Mnemonic.starts_with("min") || Mnemonic.starts_with("max"))
    return Target.has(HalfMinMax);
  return !Mnemonic.empty() &&
         Target.has(Format == Half         ? HalfArithmetic
                    : Mnemonic == "fma.rn" ? BFloatFMA
                                           : BFloatArithmetic);
}

/// Whether \p I is an fma with a constant that lets LLVM simplify it.
static bool mayBecomeSumOrProduct(const Instruction &I) {
  auto IsOrdinary = [&](const APFloat &Number) {
    return !I.hasAllowReassoc() && !Number.isZero() &&
           !abs(Number).isExactlyValue(1);
  };
  return findInstruction(I) == "fma.rn" &&
         any_of(cast<CallInst>(I).args(), [&](const Value *V) {
           return isa<Constant>(V) && !match(V, m_CheckedFp(IsOrdinary));
         });
}

/// Whether the code that LLVM makes for \p I is right even with .ftz.
static bool survivesFlushing(const Instruction &I, FormatID Format,
                             const PTXTarget &Target) {
  // As a float, no half is subnormal.
  if (Format == Half && !Target.has(HalfArithmetic))
    return true;
  Intrinsic::ID ID = getIntrinsicID(I);
  bool MayRoundSubnormalToOne = ID == Intrinsic::floor || ID == Intrinsic::ceil;
  // A subnormal and a zero give the same result.
  if (isa<FPToSIInst, FPToUIInst, SIToFPInst, UIToFPInst>(I) ||
      (roundsToWhole(&I) && !MayRoundSubnormalToOne) ||
      is_contained({Intrinsic::lround, Intrinsic::llround, Intrinsic::lrint,
                    Intrinsic::llrint, Intrinsic::fptosi_sat,
                    Intrinsic::fptoui_sat},
                   ID))
    return true;
  if (I.isCast() && (holdsFloats(&I) || holdsFloats(I.getOperand(0))))
    return true;
  bool IsConversion = I.isCast() || roundsToWhole(&I);
  if (Format == BFloat)
    return IsConversion || mayBecomeSumOrProduct(I)
               ? Target.has(BFloatArithmetic)
               : !isa<FCmpInst>(I) &&
                     hasInstruction(findInstruction(I), Format, Target);
  // LLVM may multiply by a reciprocal.
  if (I.getOpcode() == Instruction::FDiv)
    return !I.hasAllowReciprocal() && !isa<Constant>(I.getOperand(1));
  return IsConversion ||
         is_contained({Intrinsic::sqrt, Intrinsic::exp, Intrinsic::exp2,
                       Intrinsic::log, Intrinsic::log2, Intrinsic::sin,
                       Intrinsic::cos, Intrinsic::pow},
                      ID);
}

/// A sum or a product of bfloats as an fma, which has no .ftz. It is asm, or
/// LLVM would simplify it again.
static Value *buildFMA(Instruction &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  Type *T = I.getType();
  if (I.getOpcode() == Instruction::FMul)
    return buildShortInstruction(I, "fma.rn",
                                 {X, Y, ConstantFP::getNegativeZero(T)});
  double Sign = I.getOpcode() == Instruction::FSub ? -1 : 1;
  return buildShortInstruction(I, "fma.rn", {Y, ConstantFP::get(T, Sign), X});
}

namespace {

/// Moves rare operations into functions that do not flush. ptxas inlines those.
class Outliner {
public:
  Value *call(Instruction &I);

private:
  Function *createHelper(Instruction &I, ArrayRef<Value *> Arguments);

  /// By the type of the result, and each operand or, if that varies, its type.
  std::map<SmallVector<const void *>, SmallVector<Function *, 1>> Helpers;
};

} // namespace

static bool varies(const Value *V) { return isa<Instruction, Argument>(V); }

Function *Outliner::createHelper(Instruction &I, ArrayRef<Value *> Arguments) {
  Function &Caller = *I.getFunction();
  Function *Helper = Function::Create(
      FunctionType::get(I.getType(), getTypes(Arguments), /*isVarArg=*/false),
      GlobalValue::InternalLinkage, Caller.getName() + "_without_ftz",
      Caller.getParent());
  for (Attribute A : Caller.getAttributes().getFnAttrs())
    if (A.hasAttribute(Attribute::StrictFP) ||
        (A.isStringAttribute() && A.getKindAsString().starts_with("target-")))
      Helper->addFnAttr(A);
  Helper->addFnAttr(Attribute::NoInline);
  IRBuilder<> B(BasicBlock::Create(I.getContext(), "", Helper));
  Instruction *Copy = B.Insert(I.clone());
  Copy->setDebugLoc(DebugLoc());
  Argument *Next = Helper->arg_begin();
  for (Use &U : Copy->operands())
    if (varies(U))
      U.set(Next++);
  B.CreateRet(Copy);
  return Helper;
}

Value *Outliner::call(Instruction &I) {
  SmallVector<const void *> Key = {I.getType()};
  SmallVector<Value *> Arguments;
  for (Value *V : I.operand_values()) {
    Key.push_back(varies(V) ? static_cast<void *>(V->getType()) : V);
    if (varies(V))
      Arguments.push_back(V);
  }
  SmallVector<Function *, 1> &Similar = Helpers[Key];
  Function **Helper = find_if(Similar, [&](const Function *F) {
    const Instruction &Theirs = F->front().front();
    return Theirs.isSameOperationAs(&I) &&
           Theirs.hasSameSubclassOptionalData(&I);
  });
  if (Helper == Similar.end())
    Helper = &Similar.emplace_back(createHelper(I, Arguments));
  return IRBuilder<>(&I).CreateCall(*Helper, Arguments);
}

/// Null if LLVM's code for \p I is right.
static Value *keepFromFlushing(Instruction &I, const PTXTarget &Target,
                               Outliner &Rare) {
  std::optional<FormatID> Format = findShortFormat(I);
  if (!Format)
    return nullptr;
  // "denormal-fp-math" does flush halves.
  if (*Format == Half &&
      I.getFunction()->getDenormalMode(APFloat::IEEEhalf()).inputsAreZero())
    return nullptr;
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return hasAtomicInstruction(*Update, Target) ? nullptr : Rare.call(I);
  if (survivesFlushing(I, *Format, Target))
    return nullptr;
  std::string Mnemonic = findInstruction(I);
  if (hasInstruction(Mnemonic, *Format, Target))
    return buildShortInstruction(I, Mnemonic);
  if (I.isBinaryOp() && !Mnemonic.empty() && Target.has(BFloatFMA))
    return buildFMA(I);
  return Rare.call(I);
}

bool nvptx_ext::repairDenormalModes(Module &M, const Options &Opts) {
  bool Changed = false;
  for (Function &F : M) {
    bool IsMixed = isMixed(F);
    if (!IsMixed && !flushesFloats(F))
      continue;
    Outliner Rare;
    for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
      if (IsMixed && obeysDenormalMode(*I)) {
        flushByHand(*I, Flushing::get(Float, F));
        Changed = true;
      } else if (!IsMixed && (obeysDenormalMode(*I) || isa<AtomicRMWInst>(I) ||
                              getIntrinsicID(*I) == Intrinsic::is_fpclass)) {
        Changed |=
            replaceWithResult(*I, keepFromFlushing(*I, Opts.Target, Rare));
      }
    }
  }
  // The new functions may have odd vectors as parameters.
  if (Changed)
    repairSignatures(M);
  return Changed;
}
