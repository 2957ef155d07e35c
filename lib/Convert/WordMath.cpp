//===- WordMath.cpp - Arithmetic on one float or two halves ---------------===//

#include "Convert/WordMath.h"
#include "IR/Carrier.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace nvptx_ext;

static Operation getWordOperation(OperatorID Operator, FormatID Format) {
  Operation Op{WordArithmetic, Format, Format};
  Op.Operator = Operator;
  return Op;
}

WordMath::WordMath(IRBuilderBase &B, FormatID Format, const PTXTarget &Target)
    : B(B), Info(getFormatInfo(Format)), KeepsNaN(hasModernMinMax(Target)) {}

bool WordMath::hasModernMinMax(const PTXTarget &Target) {
  return findForm(getWordOperation(OpMinOrNaN, Half))->Needs.isMetBy(Target);
}

Value *WordMath::bits(uint32_t Lane) const {
  return B.getInt(APInt::getSplat(32, APInt(getLaneBits(), Lane)));
}

Value *WordMath::number(double Value) const {
  APFloat Lane(Value);
  bool LosesInfo = false;
  Lane.convert(Info.getSemantics(), APFloat::rmTowardZero, &LosesInfo);
  return bits(Lane.bitcastToAPInt().getZExtValue());
}

Value *WordMath::apply(OperatorID Operator, ArrayRef<Value *> Words) const {
  return createCarrier(B, getWordOperation(Operator, Info.ID), /*Hints=*/0,
                       B.getInt32Ty(), Words);
}

Value *WordMath::abs(Value *A) const { return apply(OpAbs, A); }

Value *WordMath::fma(Value *A, Value *M, Value *C) const {
  return apply(OpFMA, {A, M, C});
}

Value *WordMath::mulTowardZero(Value *A, Value *M) const {
  return apply(OpMulTowardZero, {A, M});
}

Value *WordMath::min(Value *A, Value *Limit) const {
  return apply(OpMin, {A, Limit});
}

Value *WordMath::max(Value *A, Value *Limit) const {
  return apply(OpMax, {A, Limit});
}

Value *WordMath::minOrNaN(Value *A, Value *Limit) const {
  if (KeepsNaN)
    return apply(OpMinOrNaN, {A, Limit});
  Value *IsNaN = isNaN(A);
  return B.CreateSelect(IsNaN, A, min(A, Limit));
}

Value *WordMath::maxOrNaN(Value *A, Value *Limit) const {
  if (KeepsNaN)
    return apply(OpMaxOrNaN, {A, Limit});
  Value *IsNaN = isNaN(A);
  return B.CreateSelect(IsNaN, A, max(A, Limit));
}

Value *WordMath::compare(CmpInst::Predicate Test, Value *A,
                         Value *Limit) const {
  Value *Left = B.CreateBitCast(A, B.getFloatTy());
  return B.CreateFCmp(Test, Left, B.CreateBitCast(Limit, B.getFloatTy()));
}

Value *WordMath::isNaN(Value *A) const {
  return compare(CmpInst::FCMP_UNO, A, A);
}

Value *WordMath::permute(Value *Low, Value *High, uint16_t Selector) const {
  return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::nvvm_prmt,
                           {Low, High, B.getInt32(Selector)});
}

Value *WordMath::shift(Value *A, int Amount) const {
  return Amount > 0   ? B.CreateShl(A, Amount)
         : Amount < 0 ? B.CreateLShr(A, -Amount)
                      : A;
}
