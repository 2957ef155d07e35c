//===- SignOperations.cpp - fneg, fabs and copysign -----------------------===//
//
// In LLVM these change the sign bit and nothing else. PTX's neg and abs are
// arithmetic: they give any NaN for a NaN, and with .ftz they flush. But ptxas
// folds them into the arithmetic that uses them, where that cannot be seen. So
// we use integer logic only where the program can see the bits of the result.
//
//===----------------------------------------------------------------------===//

#include "Compat/LLVMVersion.h"
#include "IR/Asm.h"
#include "IR/ErrorCall.h"
#include "IR/Flushing.h"
#include "IR/Intrinsics.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/Arithmetic.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace nvptx_ext;

static bool isCopySign(const Value *V) {
  return match(V, m_CopySign(m_Value(), m_Value()));
}

static bool isSignOperation(const Value *V) {
  return isa<UnaryOperator>(V) || match(V, m_FAbs(m_Value())) || isCopySign(V);
}

/// Whether the user of \p U only hands its bits on, but for the sign.
static bool handsOn(const Use &U) {
  const User *I = U.getUser();
  return isSignOperation(I)
             ? U.getOperandNo() == 0
             : isa<SelectInst, PHINode, FreezeInst, ExtractElementInst,
                   InsertElementInst, ShuffleVectorInst>(I);
}

/// The instructions that \p Worklist holds, and those whose floating-point
/// values reach them by uses that pass \p Follows.
static DenseSet<const Value *>
findSources(SmallVector<const Value *> Worklist,
            function_ref<bool(const Use &)> Follows) {
  DenseSet<const Value *> Found;
  while (!Worklist.empty())
    if (const auto *I = dyn_cast<Instruction>(Worklist.pop_back_val());
        I && Found.insert(I).second)
      for (const Use &U : I->operands())
        if (U->getType()->isFPOrFPVectorTy() && Follows(U))
          Worklist.push_back(U);
  return Found;
}

namespace {

/// The floating-point values of a function whose bits can be seen.
class Visibility {
public:
  explicit Visibility(Function &F);

  bool isSeen(const Value *V) const { return Seen.contains(V); }
  bool isSeenThrough(const Use &U) const {
    return handsOn(U) ? isSeen(U.getUser()) : reveals(U);
  }
  /// Whether \p Operand of \p I can only be a NaN that arithmetic has made, and
  /// that nobody sees except through \p I. It may then have any bits.
  bool isLoose(const Value *Operand, const Instruction &I,
               unsigned Depth = 0) const;

private:
  bool reveals(const Use &U) const;

  bool Flushes;
  DenseSet<const Value *> Seen;
};

} // namespace

bool Visibility::reveals(const Use &U) const {
  const auto &I = *cast<Instruction>(U.getUser());
  if (uint64_t Classes = 0; match(&I, m_Intrinsic<Intrinsic::is_fpclass>(
                                          m_Value(), m_ConstantInt(Classes))))
    return Flushes || is_contained<uint64_t>({fcSNan, fcQNan}, Classes & fcNan);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return !Update->isFloatingPointOperation();
  return !isArithmetic(I);
}

Visibility::Visibility(Function &F) : Flushes(flushesFloats(F)) {
  SmallVector<const Value *> Revealed;
  for (Instruction &I : instructions(F))
    for (const Use &U : I.operands())
      if (U->getType()->isFPOrFPVectorTy() && !handsOn(U) && reveals(U))
        Revealed.push_back(U);
  Seen = findSources(std::move(Revealed), handsOn);
}

bool Visibility::isLoose(const Value *Operand, const Instruction &I,
                         unsigned Depth) const {
  if (const APFloat *Number = nullptr; match(Operand, m_APFloat(Number)))
    return !Number->isNaN() && !Number->isDenormal();
  const auto *Source = dyn_cast<Instruction>(Operand);
  if (!Source || Depth == MaxAnalysisRecursionDepth)
    return false;
  // In select(c, -x, x), only one of the two is seen.
  auto IsAlternative = [&](const User *U) {
    return isa<SelectInst, PHINode>(U) && I.hasOneUse() && U == I.user_back();
  };
  if (any_of(Source->uses(), [&](const Use &U) {
        return U.getUser() != &I && !IsAlternative(U.getUser()) &&
               isSeenThrough(U);
      }))
    return false;
  if (!isa<SelectInst, PHINode>(Source))
    return isArithmetic(*Source);
  return all_of(drop_begin(Source->operands(), isa<SelectInst>(Source)),
                [&](const Value *V) { return isLoose(V, *Source, Depth + 1); });
}

/// Whether LLVM computes \p I, a sign operation whose bits are seen, exactly.
static bool isExactInLLVM(const Instruction &I, FormatID Format,
                          const Visibility &Values, const PTXTarget &Target) {
  const Function &F = *I.getFunction();
  SimplifyQuery Query(F.getDataLayout(), &I);
  bool IsShort = Format == Half || Format == BFloat;
  bool HasInstructions =
      !IsShort || Target.has(Format == Half ? HalfArithmetic : BFloatFMA);
  bool IsNegation = isa<UnaryOperator>(I);
  if (IsNegation && !HasInstructions)
    return true;
  // PTX's copysign is logic, but LLVM uses abs if it knows the sign.
  if (Value *Sign = nullptr;
      match(&I, m_CopySign(m_Value(), m_Value(Sign))) &&
      (!IsShort || !HasInstructions) && !I.getType()->isVectorTy() &&
      !isa<Constant>(Sign) && !isSignOperation(Sign) &&
      !computeKnownFPClass(Sign, FastMathFlags(), fcAllFlags, Query).SignBit)
    return true;

  const Value *X = I.getOperand(0);
  bool IsFlushed = flushesFloats(F) && Format != Double;
  // The NaN of abs is positive, except for a double.
  bool TakesAnyNaN =
      IsNegation || (Format != Double && match(&I, m_FAbs(m_Value())));
  if (TakesAnyNaN && !(IsFlushed && IsShort) && Values.isLoose(X, I))
    return true;
  FPClassTest Harmed = fcNan | (IsFlushed ? fcSubnormal : fcNone);
  return computeKnownFPClass(X, I.getFastMathFlags(), Harmed, Query)
      .isKnownNever(Harmed);
}

/// LLVM gives .ftz to those of halves, and may widen a bfloat for them.
static bool flushesSignOperations(const Function &F, const Type *T,
                                  const PTXTarget &Target) {
  T = T->getScalarType();
  return (T->isHalfTy() ? Target.has(HalfArithmetic)
                        : T->isBFloatTy() && !Target.has(BFloatFMA)) &&
         flushesFloats(F);
}

/// The values of \p F that are truncated to a type whose sign operations flush.
static DenseSet<const Value *>
findTruncatedToFlushedType(Function &F, const PTXTarget &Target) {
  SmallVector<const Value *> Truncated;
  for (Instruction &I : instructions(F))
    if (isa<FPTruncInst>(I) && flushesSignOperations(F, I.getType(), Target))
      Truncated.push_back(I.getOperand(0));
  return findSources(std::move(Truncated), [](const Use &U) {
    return isa<FPTruncInst>(U.getUser()) || handsOn(U);
  });
}

/// LLVM would make fneg or fabs of logic with a mask that it knows. ptxas sees
/// through this.
static Value *hide(IRBuilderBase &B, const APInt &Mask, Type *T) {
  Value *Hidden =
      callPureAsm(B, "mov.b" + Twine(Mask.getBitWidth()) + " $0, $1;",
                  T->getScalarType(), B.getInt(Mask));
  return T->isVectorTy() ? B.CreateVectorSplat(getLength(T), Hidden) : Hidden;
}

static bool isConstantInDisguise(Value *V, const DataLayout &DL) {
  auto FixedBits = m_CombineOr(m_Constant(), m_BitCast(m_Constant()));
  return match(V, m_CombineOr(m_Constant(), m_And(FixedBits, m_Constant()))) ||
         computeKnownBits(V, DL).isConstant();
}

/// \p Bits without the constant sign that an `or` gives them. That half of a
/// copysign may fold away, or become the negation.
static Value *stripConstantSign(Value *Bits, const DataLayout &DL) {
  Value *X = nullptr, *Y = nullptr;
  if (!match(Bits, m_Or(m_Value(X), m_Value(Y))))
    return Bits;
  Value *Rest = isConstantInDisguise(X, DL)   ? Y
                : isConstantInDisguise(Y, DL) ? X
                                              : Bits;
  return isa<BitCastInst>(Rest) ? Bits : Rest;
}

/// The logic, if \p I ends a sign operation that the program has spelled as
/// such.
static BinaryOperator *findSignLogic(Instruction &I) {
  if (!isa<BitCastInst>(I))
    return nullptr;
  BinaryOperator *Logic = nullptr;
  Value *X = nullptr;
  const APInt *Mask = nullptr;
  Value *Bits = stripConstantSign(I.getOperand(0), I.getDataLayout());
  return match(Bits, m_BinOp(Logic)) &&
                 match(Logic, m_BinOp(m_BitCast(m_Value(X)), m_APInt(Mask))) &&
                 X->getType() == I.getType() &&
                 Mask->getBitWidth() == I.getType()->getScalarSizeInBits() &&
                 (Logic->getOpcode() == Instruction::And
                      ? Mask->isMaxSignedValue()
                      : Mask->isSignMask())
             ? Logic
             : nullptr;
}

/// Whether the backend makes a sign operation on the operand of \p U.
static bool holdsSignOperation(const User *U) {
  return isSignOperation(U) || match(U, m_Intrinsic<Intrinsic::is_fpclass>()) ||
         match(U, m_Intrinsic<Intrinsic::round>());
}

/// Whether the logic for \p I stays logic even if LLVM knows its mask. The
/// optimizer may make fneg or fabs of it again, but the backend undoes that if
/// an integer is the only use.
static bool staysLogic(const Instruction &I) {
  const auto *Cast =
      I.hasOneUse() ? dyn_cast<BitCastInst>(I.user_back()) : nullptr;
  const Value *X = I.getOperand(0);
  return Cast && Cast->getParent() == I.getParent() &&
         Cast->getType()->isIntegerTy() && !I.getType()->isVectorTy() &&
         !isCopySign(&I) && isa<Instruction, Argument>(X) &&
         !isSignOperation(X) &&
         none_of(Cast->users(), IsaPred<StoreInst, BitCastInst>) &&
         none_of(X->users(), [&](const User *U) {
           return U != &I && holdsSignOperation(U);
         });
}

static Value *buildLogic(Instruction &I) {
  IRBuilder<> B(&I);
  unsigned Width = I.getType()->getScalarSizeInBits();
  Type *T = I.getType()->getWithNewType(B.getIntNTy(Width));
  APInt Mask = APInt::getSignMask(Width);
  Value *Sign = staysLogic(I) ? B.getInt(Mask) : hide(B, Mask, T);
  Value *X = I.getOperand(0), *Result = nullptr;
  if (isa<UnaryOperator>(I)) {
    Result = match(X, m_FAbs(m_Value(X)))
                 ? B.CreateOr(B.CreateBitCast(X, T), Sign)
                 : B.CreateXor(B.CreateBitCast(X, T), Sign);
  } else {
    Result = B.CreateAnd(B.CreateBitCast(X, T), B.CreateNot(Sign));
    if (match(&I, m_CopySign(m_Value(), m_Value(X))))
      Result = B.CreateOr(Result, B.CreateAnd(B.CreateBitCast(X, T), Sign));
  }
  return B.CreateBitCast(Result, I.getType());
}

bool nvptx_ext::repairSignOperations(Function &F, const PTXTarget &Target) {
  SmallVector<Instruction *> Operations;
  for (Instruction &I : instructions(F))
    if (!isUnwieldyVector(I.getType()) &&
        findFloatFormat(I.getType()->getScalarType()) &&
        (isSignOperation(&I) || findSignLogic(I)))
      Operations.push_back(&I);
  if (Operations.empty())
    return false;

  // Decide for all operations before rewriting any, because integer logic makes
  // the bits of its operands visible.
  Visibility Values(F);
  DenseSet<const Value *> Truncated = findTruncatedToFlushedType(F, Target);
  SmallVector<std::pair<Instruction *, bool>> ToLogic;
  SmallVector<Instruction *> ToAsm;
  SmallSetVector<BinaryOperator *, 4> ToHide;
  for (Instruction *I : Operations) {
    FormatID Format = *findFloatFormat(I->getType()->getScalarType());
    // LLVM moves a copysign behind the truncation of its result.
    bool IsFlushed = flushesSignOperations(F, I->getType(), Target) ||
                     (isCopySign(I) && Truncated.contains(I));
    bool IsSeen = Values.isSeen(I);
    if (BinaryOperator *Logic = findSignLogic(*I)) {
      if (IsSeen || IsFlushed)
        ToHide.insert(Logic);
    } else if (IsFlushed && !IsSeen && Format == Half &&
               Target.has(HalfMinMax) && !isCopySign(I)) {
      ToAsm.push_back(I);
    } else if (IsFlushed ||
               (IsSeen && !isExactInLLVM(*I, Format, Values, Target))) {
      ToLogic.emplace_back(I, /*ForAllUses=*/IsFlushed);
    }
  }
  SmallVector<Value *> Replacements;
  for (Instruction *I : make_first_range(ToLogic))
    Replacements.push_back(buildLogic(*I));
  for (auto [Entry, Logic] : zip_equal(ToLogic, Replacements))
    Entry.first->replaceUsesWithIf(
        Logic, [&, ForAllUses = Entry.second](Use &U) {
          return ForAllUses || Values.isSeenThrough(U);
        });
  for (Instruction *I : ToAsm)
    replaceWithResult(
        *I, buildShortInstruction(*I, isa<UnaryOperator>(I) ? "neg" : "abs"));
  for (BinaryOperator *Logic : ToHide) {
    IRBuilder<> B(Logic);
    Logic->setOperand(
        1, hide(B, cast<Constant>(Logic->getOperand(1))->getUniqueInteger(),
                Logic->getType()));
  }
  return !ToHide.empty() || !ToLogic.empty() || !ToAsm.empty();
}
