//===- WordMath.cpp - Arithmetic on one float or two halves ---------------===//

#include "Convert/WordMath.h"
#include "Host/LLVMVersion.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace nvptx_ext;

WordMath::WordMath(IRBuilderBase &B, FormatID Format, const PTXTarget &Target)
    : B(B), Info(getFormatInfo(Format)),
      FloatType(Format == Float ? B.getFloatTy()
                                : FixedVectorType::get(B.getHalfTy(), 2)),
      KeepsNaN(hasModernMinMax(Target)) {}

bool WordMath::hasModernMinMax(const PTXTarget &Target) {
  return Requirement{{OffloadArch(80), 70}}.isMetBy(Target);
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

Value *WordMath::call(Intrinsic::ID ForFloat, Intrinsic::ID ForHalf,
                      ArrayRef<Value *> Words) const {
  auto Arguments = map_to_vector(
      Words, [&](Value *V) { return B.CreateBitCast(V, FloatType); });
  Value *Result = B.CreateIntrinsic(
      FloatType, Info.ID == Float ? ForFloat : ForHalf, Arguments);
  return B.CreateBitCast(Result, B.getInt32Ty());
}

Value *WordMath::abs(Value *A) const {
  if (Info.ID == Half && AbsOfHalves == Intrinsic::not_intrinsic)
    return B.CreateAnd(A, bits(0x7FFF));
  return call(AbsOfFloat, AbsOfHalves, A);
}

Value *WordMath::fma(Value *A, Value *M, Value *C) const {
  return call(Intrinsic::nvvm_fma_rn_f, Intrinsic::nvvm_fma_rn_f16x2,
              {A, M, C});
}

Value *WordMath::mulTowardZero(Value *A, Value *M) const {
  return call(Intrinsic::nvvm_mul_rz_f, Intrinsic::not_intrinsic, {A, M});
}

Value *WordMath::min(Value *A, Value *Limit) const {
  return call(Intrinsic::nvvm_fmin_f, Intrinsic::nvvm_fmin_f16x2, {A, Limit});
}

Value *WordMath::max(Value *A, Value *Limit) const {
  return call(Intrinsic::nvvm_fmax_f, Intrinsic::nvvm_fmax_f16x2, {A, Limit});
}

Value *WordMath::minOrNaN(Value *A, Value *Limit) const {
  if (KeepsNaN)
    return call(Intrinsic::nvvm_fmin_nan_f, Intrinsic::nvvm_fmin_nan_f16x2,
                {A, Limit});
  Value *IsNaN = isNaN(A);
  return B.CreateSelect(IsNaN, A, min(A, Limit));
}

Value *WordMath::maxOrNaN(Value *A, Value *Limit) const {
  if (KeepsNaN)
    return call(Intrinsic::nvvm_fmax_nan_f, Intrinsic::nvvm_fmax_nan_f16x2,
                {A, Limit});
  Value *IsNaN = isNaN(A);
  return B.CreateSelect(IsNaN, A, max(A, Limit));
}

Value *WordMath::compare(CmpInst::Predicate Test, Value *A,
                         Value *Limit) const {
  Value *Left = B.CreateBitCast(A, FloatType);
  return B.CreateFCmp(Test, Left, B.CreateBitCast(Limit, FloatType));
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
