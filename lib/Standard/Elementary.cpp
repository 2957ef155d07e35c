//===- Elementary.cpp - ldexp, frexp, modf, powi and canonicalize ---------===//

#include "Compat/LLVMVersion.h"
#include "IR/Flushing.h"
#include "IR/Scalarize.h"
#include "Standard/Rounding.h"
#include "Standard/StandardFamilies.h"
#include "Standard/Variants.h"

using namespace llvm;
using namespace nvptx_ext;

/// x * 2^n. In double, the product of a narrower x is exact.
static Value *scale(IRBuilderBase &B, Value *X, Value *N, FormatID Format,
                    FPRoundingMode Rounding) {
  // Beyond this, every finite result overflows, or is far below every tie.
  const FormatInfo &Info = getFormatInfo(Format);
  int Limit = Info.MaxExponent - Info.LeastExponent + 3;
  N = B.CreateSExt(
      N, B.getIntNTy(std::max(N->getType()->getIntegerBitWidth(), 32U)));
  N = B.CreateBinaryIntrinsic(Intrinsic::smin, N,
                              ConstantInt::getSigned(N->getType(), Limit));
  N = B.CreateBinaryIntrinsic(Intrinsic::smax, N,
                              ConstantInt::getSigned(N->getType(), -Limit));
  N = B.CreateTrunc(N, B.getInt32Ty());

  FormatID Working = Format == Half ? Float : Double;
  X = widenExactly(B, X, Working);
  auto Multiply = [&](Value *Exponent, FPRoundingMode Direction) {
    X = callRounded(B, "mul", Direction, /*Flushes=*/false,
                    {X, buildPowerOfTwo(B, Exponent, Working)});
  };
  if (Format != Double) {
    Multiply(N, FPRoundingMode::ROUND_RN);
    return narrowTo(B, X, Format, Rounding);
  }
  // A double needs three factors. It only gets here with a directed rounding,
  // which may be repeated.
  Value *Third = B.CreateSDiv(N, B.getInt32(3));
  Multiply(Third, Rounding);
  Multiply(Third, Rounding);
  Multiply(B.CreateSub(N, B.CreateShl(Third, 1)), Rounding);
  return X;
}

static Expected<Value *> expandLdexp(Instruction &I, FormatID Format) {
  FPRoundingMode Rounding = getRounding(I);
  // For half, LLVM clamps the exponent too tightly.
  if (Rounding == FPRoundingMode::ROUND_RN && Format != Half)
    return buildPlainOperation(I);
  if (Error E = checkRounding(I, Format))
    return E;
  return buildByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    SmallVector<Value *, 3> Operands = getPlainElements(B, I, Index);
    return scale(B, Operands[0], Operands[1], Format, Rounding);
  });
}

/// LLVM aborts on a vector of 16-bit numbers, but not on its elements.
static Value *expandFrexp(Instruction &I, FormatID Format) {
  if ((CompilesFloatVectors && Format == getWorkingFormat(Format)) ||
      !I.getOperand(0)->getType()->isVectorTy())
    return nullptr;
  return buildPairByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    Value *X = getElement(B, I.getOperand(0), Index);
    Type *Exponent = I.getType()->getContainedType(1)->getScalarType();
    Value *Both =
        B.CreateIntrinsic(Intrinsic::frexp, {X->getType(), Exponent}, X);
    return std::array{B.CreateExtractValue(Both, 0),
                      B.CreateExtractValue(Both, 1)};
  });
}

static Value *expandModf(Instruction &I, FormatID Format) {
  return buildPairByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    Value *X = widenExactly(B, getElement(B, I.getOperand(0), Index),
                            getWorkingFormat(Format));
    Value *Integral = roundToIntegral(B, X, FPRoundingMode::ROUND_RZ);
    // The test keeps Inf - Inf from becoming the fraction.
    Value *Fraction = B.CreateSelect(B.CreateFCmpOEQ(X, Integral),
                                     ConstantFP::getZero(X->getType()),
                                     B.CreateFSub(X, Integral));
    Fraction = B.CreateCopySign(Fraction, X);
    return std::array{narrowTo(B, Fraction, Format, FPRoundingMode::ROUND_RN),
                      narrowTo(B, Integral, Format, FPRoundingMode::ROUND_RN)};
  });
}

/// x^|n| by repeated squaring, in a loop in front of \p I.
static Value *buildPowerLoop(IRBuilderBase &B, Instruction &I, Value *X,
                             Value *N) {
  Value *Count = B.CreateBinaryIntrinsic(Intrinsic::abs, N, B.getFalse());
  BasicBlock *Before = I.getParent();
  BasicBlock *After = Before->splitBasicBlock(&I);
  BasicBlock *Loop =
      BasicBlock::Create(I.getContext(), "powi", After->getParent(), After);
  Before->getTerminator()->setSuccessor(0, Loop);

  B.SetInsertPoint(Loop);
  auto MakeVariable = [&](Value *First) {
    PHINode *Variable = B.CreatePHI(First->getType(), 2);
    Variable->addIncoming(First, Before);
    return Variable;
  };
  PHINode *Product = MakeVariable(ConstantFP::get(X->getType(), 1));
  PHINode *Square = MakeVariable(X), *Bits = MakeVariable(Count);
  Value *Result = B.CreateSelect(B.CreateTrunc(Bits, B.getInt1Ty()),
                                 B.CreateFMul(Product, Square), Product);
  Value *Rest = B.CreateLShr(Bits, 1);
  Product->addIncoming(Result, Loop);
  Square->addIncoming(B.CreateFMul(Square, Square), Loop);
  Bits->addIncoming(Rest, Loop);
  B.CreateCondBr(B.CreateIsNotNull(Rest), Loop, After);
  B.SetInsertPoint(&I);
  return Result;
}

static Value *expandPowI(Instruction &I, FormatID Format) {
  // LLVM multiplies a constant power out, unless that would be large and the
  // function is optimized for size.
  Value *N = I.getOperand(1);
  if (const auto *Constant = dyn_cast<ConstantInt>(N)) {
    APInt Magnitude = Constant->getValue().abs();
    if (!I.getFunction()->hasOptSize() ||
        Magnitude.popcount() + Magnitude.getActiveBits() < 8)
      return buildPlainOperation(I);
  }
  return buildByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    Value *X = widenExactly(B, getElement(B, I.getOperand(0), Index),
                            getWorkingFormat(Format));
    Value *Exponent = getElement(B, N, Index);
    Value *Power = buildPowerLoop(B, I, X, Exponent);
    Value *Inverse = B.CreateFDiv(ConstantFP::get(X->getType(), 1), Power);
    return narrowTo(B, B.CreateSelect(B.CreateIsNeg(Exponent), Inverse, Power),
                    Format, FPRoundingMode::ROUND_RN);
  });
}

/// Multiplying by one quiets a NaN, and flushes a subnormal where the function
/// does.
static Value *expandCanonicalize(Instruction &I, FormatID Format,
                                 const PTXTarget &Target) {
  // LLVM aborts on bfloat, and on two numbers in one register.
  bool IsVector = I.getType()->isVectorTy();
  if (CompilesCanonicalize &&
      (Format == Double ||
       (Format == Float &&
        (!IsVector || (CompilesFloatVectors && !Target.has(PairedFloats)))) ||
       (Format == Half && !IsVector && Target.has(HalfArithmetic))))
    return nullptr;
  return buildByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    Value *X = widenExactly(B, getElement(B, I.getOperand(0), Index),
                            getWorkingFormat(Format));
    Value *Product =
        callRounded(B, "mul", FPRoundingMode::ROUND_RN,
                    Format == Float && flushesFloats(*I.getFunction()),
                    {X, ConstantFP::get(X->getType(), 1)});
    return narrowTo(B, Product, Format, FPRoundingMode::ROUND_RN);
  });
}

namespace {

class ElementaryFamily final : public FamilyDescriptor {
public:
  Expected<Value *> expand(Instruction &I, const Operation &Op,
                           const PTXTarget &Target) const override {
    switch (Op.Operator) {
    case OpCanonicalize:
      return expandCanonicalize(I, Op.Source, Target);
    case OpFrexp:
      return expandFrexp(I, Op.Source);
    case OpLdexp:
      return expandLdexp(I, Op.Source);
    case OpModf:
      return expandModf(I, Op.Source);
    case OpPowI:
      return expandPowI(I, Op.Source);
    default:
      return buildPlainOperation(I);
    }
  }
};

} // namespace

const FamilyDescriptor &nvptx_ext::getElementaryFamily() {
  static constexpr ElementaryFamily Descriptor{};
  return Descriptor;
}
