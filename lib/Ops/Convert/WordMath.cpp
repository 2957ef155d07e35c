//===- WordMath.cpp - Arithmetic on the lanes of one word -----------------===//

#include "Ops/Convert/WordMath.h"
#include "IR/Carrier.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace nvptx_ext;

static Operation getWordOperation(OperatorID Operator, FormatID Format) {
  Operation Op{Direct, Format, Format};
  Op.Operator = Operator;
  return Op;
}

WordMath::WordMath(IRBuilderBase &B, FormatID Format, const PTXTarget &Target,
                   bool NoNaN)
    : B(B), Info(getFormatInfo(Format)), Target(Target), NoNaN(NoNaN) {}

bool WordMath::has(OperatorID Operator) const {
  const Form *F = findForm(getWordOperation(Operator, Info.ID));
  return F && F->Needs.isMetBy(Target);
}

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

Value *WordMath::neg(Value *A) const { return apply(OpNeg, A); }

Value *WordMath::flush(Value *A) const {
  Value *Signs = number(-0.0), *Exponents = number(INFINITY);
  if (has(OpFlushingAdd))
    return apply(OpFlushingAdd, {A, Signs});
  // Adding the largest exponent to any other but zero carries into the sign
  // bit.
  Value *IsNormal =
      B.CreateAnd(B.CreateAdd(B.CreateAnd(A, Exponents), Exponents), Signs);
  Value *Magnitudes =
      B.CreateSub(IsNormal, B.CreateLShr(IsNormal, getLaneBits() - 1));
  return B.CreateAnd(A, B.CreateOr(Magnitudes, Signs));
}

Value *WordMath::greater(Value *A, Value *Limit) const {
  return apply(OpGreater, {A, Limit});
}

Value *WordMath::mul(Value *A, Value *M) const {
  return fma(A, M, number(-0.0));
}

Value *WordMath::fma(Value *A, Value *M, Value *C,
                     FPRoundingMode Directed) const {
  return createCarrier(B,
                       getWordOperation(OpFMA, Info.ID).withRounding(Directed),
                       /*Hints=*/0, B.getInt32Ty(), {A, M, C});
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
  return has(OpMinOrNaN) ? apply(OpMinOrNaN, {A, Limit})
                         : ifNaN(A, A, min(A, Limit));
}

Value *WordMath::maxOrNaN(Value *A, Value *Limit) const {
  return has(OpMaxOrNaN) ? apply(OpMaxOrNaN, {A, Limit})
                         : ifNaN(A, A, max(A, Limit));
}

Value *WordMath::compare(CmpInst::Predicate Test, Value *A,
                         Value *Limit) const {
  Value *Left = B.CreateBitCast(A, B.getFloatTy());
  return B.CreateFCmp(Test, Left, B.CreateBitCast(Limit, B.getFloatTy()));
}

Value *WordMath::ifNaN(Value *A, Value *Then, Value *Else) const {
  return NoNaN ? Else
               : B.CreateSelect(compare(CmpInst::FCMP_UNO, A, A), Then, Else);
}

Value *WordMath::permute(Value *Low, Value *High, uint16_t Selector) const {
  return permute(Low, High, B.getInt32(Selector));
}

Value *WordMath::permute(Value *Low, Value *High, Value *Selector) const {
  return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::nvvm_prmt,
                           {Low, High, Selector});
}

Value *WordMath::shift(Value *A, int Amount) const {
  return Amount > 0   ? B.CreateShl(A, Amount)
         : Amount < 0 ? B.CreateLShr(A, -Amount)
                      : A;
}

Value *WordMath::selectBits(uint32_t Mask, Value *Ones, Value *Zeros) const {
  // This form becomes one lop3.
  return B.CreateXor(Zeros, B.CreateAnd(B.CreateXor(Zeros, Ones), Mask));
}

Value *WordMath::pin(uint32_t Constant, Value *Any) const {
  return has(OpPin) ? apply(OpPin, {B.getInt32(Constant), Any})
                    : B.getInt32(Constant);
}

Value *WordMath::getByte(Value *Word, unsigned Index) const {
  constexpr OperatorID Operators[] = {OpByte0, OpByte1, OpByte2, OpByte3};
  return createCarrier(B, getWordOperation(Operators[Index], Float),
                       /*Hints=*/0, B.getInt16Ty(), Word);
}

Value *WordMath::joinBytes(ArrayRef<Value *> Bytes) const {
  SmallVector<Value *, 4> Four(Bytes);
  Four.resize(4, B.getInt16(0));
  return Bytes.size() == 1 ? B.CreateZExt(Bytes[0], B.getInt32Ty())
                           : apply(OpJoinBytes, Four);
}
