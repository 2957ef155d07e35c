//===- RoundedArithmetic.cpp - Arithmetic in a fixed rounding -------------===//

#include "IR/Flushing.h"
#include "IR/Scalarize.h"
#include "Standard/Rounding.h"
#include "Standard/StandardFamilies.h"
#include "Standard/Variants.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

/// The name of the operator in PTX. A subtraction is an addition there.
static StringRef getInstructionStem(OperatorID Operator) {
  switch (Operator) {
  case OpAdd:
  case OpSub:
    return "add";
  case OpMul:
    return "mul";
  case OpDiv:
    return "div";
  case OpFMA:
  case OpMulAdd:
    return "fma";
  case OpSqrt:
    return "sqrt";
  default:
    llvm_unreachable("no arithmetic operator");
  }
}

static Value *computeRounded(IRBuilderBase &B, const Operation &Op,
                             FPRoundingMode Rounding,
                             ArrayRef<Value *> Operands) {
  bool Flushes =
      Op.Source == Float && flushesFloats(*B.GetInsertBlock()->getParent());
  auto Build = [&](FormatID Working, FPRoundingMode Direction) {
    auto Wide = map_to_vector(
        Operands, [&](Value *X) { return widenExactly(B, X, Working); });
    if (Op.Operator == OpSub)
      Wide[1] = B.CreateFNeg(Wide[1]);
    return callRounded(B, getInstructionStem(Op.Operator), Direction, Flushes,
                       Wide);
  };
  // A float has more than twice the precision of a 16-bit format, so rounding
  // to nearest twice is harmless, except in an fma.
  if (Rounding == FPRoundingMode::ROUND_RN && Operands.size() < 3)
    return narrowTo(B, Build(Float, Rounding), Op.Source, Rounding);
  return roundOnce(B, Op.Source, Rounding, Build);
}

/// Whether PTX has one instruction for the arithmetic \p Op, to nearest.
static bool hasInstruction(const Operation &Op, const PTXTarget &Target) {
  if (Op.Source == getWorkingFormat(Op.Source))
    return true;
  if (Op.Operator == OpDiv || Op.Operator == OpSqrt)
    return false;
  bool IsFused = Op.Operator == OpFMA || Op.Operator == OpMulAdd;
  return Target.has(Op.Source == Half ? HalfArithmetic
                    : IsFused         ? BFloatFMA
                                      : BFloatArithmetic);
}

namespace {

class RoundedArithmeticFamily final : public FamilyDescriptor {
public:
  Expected<Value *> expand(Instruction &I, const Operation &Op,
                           const PTXTarget &Target) const override {
    FPRoundingMode Rounding = getRounding(I);
    bool IsArithmetic =
        Op.Operator != OpNarrow && Op.Operator != OpRoundToIntegral;
    // LLVM rounds a constrained operation to nearest, whatever that names.
    if (Rounding == FPRoundingMode::ROUND_RN) {
      // A constrained operation stays one, which keeps it from being fused.
      if (IsArithmetic && hasInstruction(Op, Target))
        return nullptr;
      // Without the instruction, LLVM aborts on constrained arithmetic, and it
      // rounds an fma twice. It aborts on every llvm.fptrunc.round.
      bool IsPlainRight =
          isa<VPIntrinsic>(I) ? Op.Operator != OpFMA : !IsArithmetic;
      if (Value *Plain = IsPlainRight ? buildPlainOperation(I) : nullptr)
        return Plain;
    }
    FormatID Result = *findFloatFormat(I.getType()->getScalarType());
    if (Error E = IsArithmetic ? checkRounding(I, Result) : Error::success())
      return E;

    return buildByElements(I, [&](IRBuilderBase &B, unsigned Index) {
      SmallVector<Value *, 3> Operands = getPlainElements(B, I, Index);
      if (IsArithmetic)
        return computeRounded(B, Op, Rounding, Operands);
      if (Op.Operator == OpNarrow)
        return narrowTo(B, Operands[0], Result, Rounding);
      // The integer is exact in Result, so any rounding narrows it.
      return narrowTo(B, roundToIntegral(B, Operands[0], Rounding), Result,
                      FPRoundingMode::ROUND_RZ);
    });
  }
};

} // namespace

const FamilyDescriptor &nvptx_ext::getRoundedArithmeticFamily() {
  static constexpr RoundedArithmeticFamily Descriptor{};
  return Descriptor;
}
