//===- ArithBuilder.cpp - arith's conversions as our calls ----------------===//

#include "MLIR/ArithBuilder.h"
#include "Target/Legality.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace nvptx_ext;
using arith::CmpFPredicate;

const FormatInfo *nvptx_ext::findElementFormat(Type T) {
  auto Element = dyn_cast<FloatType>(getElementTypeOrSelf(T));
  if (isa_and_present<Float8E8M0FNUType>(Element))
    return &getFormatInfo(UE8M0);
  // MLIR's tf32 has 19 bits, where ours has 32.
  for (const FormatInfo &Info : getFormats())
    if (Element && Info.SemanticsID && Info.PaddingBits == 0 &&
        &Info.getSemantics() == &Element.getFloatSemantics())
      return &Info;
  return nullptr;
}

static Type withElement(Type Like, Type Element) {
  auto Vector = dyn_cast<VectorType>(Like);
  return Vector ? Vector.clone(Element) : Element;
}

Value ArithBuilder::bitcast(Value X, Type Element) {
  return B.createOrFold<arith::BitcastOp>(withElement(X.getType(), Element), X);
}

Value ArithBuilder::getBits(Value X) {
  return bitcast(
      X, B.getIntegerType(getElementTypeOrSelf(X).getIntOrFloatBitWidth()));
}

Value ArithBuilder::constant(Value Like, double Number) {
  Type Element = getElementTypeOrSelf(Like);
  TypedAttr Scalar =
      isa<FloatType>(Element)
          ? TypedAttr(B.getFloatAttr(Element, Number))
          : B.getIntegerAttr(Element, static_cast<int64_t>(Number));
  auto Vector = dyn_cast<VectorType>(Like.getType());
  return arith::ConstantOp::create(
      B, Vector ? TypedAttr(DenseElementsAttr::get(Vector, Scalar)) : Scalar);
}

LLVM::CallOp ArithBuilder::callIntrinsic(std::string Name, Type Result,
                                         ValueRange Arguments) {
  // The suffix differs from those that users are likely to have declared.
  auto Vector = dyn_cast<VectorType>(Result);
  Name += llvm::formatv(".arith{0}", Vector ? Vector.getNumElements() : 0);
  SymbolTable &Table = Symbols.getSymbolTable(Scope);
  auto Callee = Table.lookup<LLVM::LLVMFuncOp>(Name);
  if (!Callee) {
    OpBuilder Detached(B.getContext());
    Callee = LLVM::LLVMFuncOp::create(
        Detached, B.getLoc(), Name,
        LLVM::LLVMFunctionType::get(Result,
                                    llvm::to_vector(Arguments.getTypes())));
    // arith promises a result and not an instruction, so it needs no option.
    Callee.setPassthroughAttr(B.getStrArrayAttr({EmulateOption}));
    // Its calls may then be merged and dropped, as arith's operations may.
    Callee.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
        B.getContext(),
        SmallVector<LLVM::ModRefInfo>(6, LLVM::ModRefInfo::NoModRef)));
    Callee.setNoUnwind(true);
    Callee.setWillReturn(true);
    Table.insert(Callee, Scope->getRegion(0).front().begin());
  }
  return LLVM::CallOp::create(B, Callee, Arguments);
}

Value ArithBuilder::call(Value X, Type To, FPRoundingMode Mode,
                         SaturationMode Saturation, Value Scales) {
  const FormatInfo &From = *findElementFormat(X.getType());
  const FormatInfo &Result = *findElementFormat(To);
  // LLVM has no narrow floats, so their codes are integers. fp6 takes a byte.
  auto GetStorage = [&](const FormatInfo &Format, Type Element) {
    return withElement(X.getType(),
                       Format.IRType.isInteger()
                           ? B.getIntegerType(Format.getStorageBits())
                           : Element);
  };
  Value Operand = From.IRType.isInteger() ? getBits(X) : X;
  if (Type Storage = GetStorage(From, getElementTypeOrSelf(X));
      Storage != Operand.getType())
    Operand = arith::ExtUIOp::create(B, Storage, Operand);
  SmallVector<Value> Arguments = {Operand};
  if (Scales)
    Arguments.push_back(getBits(Scales));
  Arguments.push_back(
      arith::ConstantIntOp::create(B, llvm::to_underlying(Mode), 8));
  Arguments.push_back(
      arith::ConstantIntOp::create(B, llvm::to_underlying(Saturation), 8));
  Arguments.push_back(arith::ConstantIntOp::create(B, /*value=*/0, 1));

  LLVM::CallOp Call = callIntrinsic(llvm::formatv("llvm.nvvm.cvt.{0}{1}.to.{2}",
                                                  Scales ? "scaled." : "",
                                                  From.Name, Result.Name),
                                    GetStorage(Result, To), Arguments);
  if (!Result.IRType.isInteger()) {
    if (NoNaN)
      Call.setFastmathFlags(LLVM::FastmathFlags::nnan);
    return Call.getResult();
  }
  Value Codes = Call.getResult();
  if (To.getIntOrFloatBitWidth() < Result.getStorageBits())
    Codes = arith::TruncIOp::create(
        B,
        withElement(X.getType(), B.getIntegerType(To.getIntOrFloatBitWidth())),
        Codes);
  return bitcast(Codes, To);
}

/// An overflow gives Inf, or else a NaN, or else the largest value.
Value ArithBuilder::roundToNearest(Value X, Type To, Value Scales) {
  return call(X, To, FPRoundingMode::ROUND_RN,
              findElementFormat(To)->HasNaN ? SaturationMode::NONE
                                            : SaturationMode::SATFINITE,
              Scales);
}

/// A tie has few bits, so its last one is zero. Setting that bit moves a tie
/// away from zero, and moves no other value across one.
Value ArithBuilder::breakTiesAway(Value X) {
  Value Bits = getBits(X);
  Value Moved = bitcast(arith::OrIOp::create(B, Bits, constant(Bits, 1)),
                        getElementTypeOrSelf(X));
  // Inf would become a NaN.
  return arith::SelectOp::create(
      B, arith::CmpFOp::create(B, CmpFPredicate::ORD, Moved, Moved), Moved, X);
}

/// Rounds to nearest, and then steps to the next code if that went the wrong
/// way. The code after the largest is that of an overflow.
Value ArithBuilder::roundDirected(Value X, Type To) {
  Value Nearest =
      call(X, To, FPRoundingMode::ROUND_RN, SaturationMode::SATFINITE);
  Value Back = roundToNearest(Nearest, getElementTypeOrSelf(X));
  auto Compare = [&](CmpFPredicate Test, Value Left, Value Right) {
    return arith::CmpFOp::create(B, Test, Left, Right);
  };
  Value Zero = constant(X, 0);
  auto GetMagnitude = [&](Value Number) {
    return arith::SelectOp::create(B, Compare(CmpFPredicate::OLT, Number, Zero),
                                   arith::NegFOp::create(B, Number), Number);
  };
  Value Exact = GetMagnitude(X), Rounded = GetMagnitude(Back);
  Value GoesAway = Compare(
      Rounding == arith::RoundingMode::upward     ? CmpFPredicate::OGT
      : Rounding == arith::RoundingMode::downward ? CmpFPredicate::OLT
                                                  : CmpFPredicate::AlwaysFalse,
      X, Zero);
  Value StepsUp = arith::AndIOp::create(
      B, GoesAway, Compare(CmpFPredicate::OLT, Rounded, Exact));
  const FormatInfo &Format = *findElementFormat(To);
  if (Format.HasNaN)
    StepsUp = arith::OrIOp::create(
        B, StepsUp, Compare(CmpFPredicate::OEQ, Exact, constant(X, INFINITY)));
  else
    StepsUp = arith::AndIOp::create(
        B, StepsUp,
        Compare(CmpFPredicate::OLT, Exact, constant(X, Format.getLargest())));
  // Of two booleans, only true is above false.
  Value StepsDown = arith::CmpIOp::create(
      B, arith::CmpIPredicate::ugt, Compare(CmpFPredicate::OGT, Rounded, Exact),
      GoesAway);

  Value Code = getBits(Nearest);
  Code = arith::AddIOp::create(
      B, Code, arith::ExtUIOp::create(B, Code.getType(), StepsUp));
  Code = arith::SubIOp::create(
      B, Code, arith::ExtUIOp::create(B, Code.getType(), StepsDown));
  return bitcast(Code, To);
}

Value ArithBuilder::convert(Value X, Type To) {
  FormatID From = findElementFormat(X.getType())->ID;
  FormatID Result = findElementFormat(To)->ID;
  if (Result == UE8M0)
    return call(X, To,
                Rounding == arith::RoundingMode::upward
                    ? FPRoundingMode::ROUND_RP
                    : FPRoundingMode::ROUND_RZ,
                SaturationMode::NONE);
  if (Rounding == arith::RoundingMode::to_nearest_even || !isMiniFloat(Result))
    return roundToNearest(X, To);
  // PTX rounds to these formats only to nearest.
  if (From != Float && From != Double)
    X = roundToNearest(X, B.getF32Type());
  return Rounding == arith::RoundingMode::to_nearest_away
             ? roundToNearest(breakTiesAway(X), To)
             : roundDirected(X, To);
}

Value ArithBuilder::convertScaled(Value X, Value Scales, Type To,
                                  bool Divides) {
  if (findElementFormat(Scales.getType())->ID != UE8M0)
    Scales = call(Scales, B.getType<Float8E8M0FNUType>(),
                  FPRoundingMode::ROUND_RZ, SaturationMode::NONE);
  // arith first rounds the scale to the wide type. Our scaled conversions do
  // not, so they only serve where that is exact.
  Type Wide = Divides ? getElementTypeOrSelf(X) : To;
  if ((Wide.isF32() || Wide.isBF16()) &&
      Rounding == arith::RoundingMode::to_nearest_even)
    return roundToNearest(X, To, Scales);
  Value Factors = roundToNearest(Scales, Wide);
  if (Divides)
    return convert(arith::DivFOp::create(B, X, Factors), To);
  return arith::MulFOp::create(B, roundToNearest(X, Wide), Factors);
}

Value ArithBuilder::takeRemainder(Value X, Value Y) {
  Value TowardZero = arith::ConstantIntOp::create(
      B, llvm::to_underlying(FPRoundingMode::ROUND_RZ), 8);
  return callIntrinsic(
             ("llvm.nvvm.fmod." + findElementFormat(X.getType())->Name).str(),
             X.getType(), {X, Y, TowardZero})
      .getResult();
}
