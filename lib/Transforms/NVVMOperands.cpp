//===- NVVMOperands.cpp - How NVVM's conversions pack values --------------===//

#include "Transforms/NVVMOperands.h"

using namespace llvm;
using namespace nvptx_ext;

static Value *unpackElements(IRBuilderBase &B, CallInst &Call,
                             const Spelling &S) {
  Value *First = Call.getArgOperand(0);
  if (S.Length == 1)
    return First;
  auto *T =
      FixedVectorType::get(getIRType(S.Op.Source, B.getContext()), S.Length);
  // Two floats are two operands.
  if (First->getType()->isFloatTy()) {
    Value *Low = B.CreateInsertElement(T, Call.getArgOperand(1), uint64_t{0});
    return B.CreateInsertElement(Low, First, 1);
  }
  // Four are a vector.
  if (S.Length == 4)
    return B.CreateVectorReverse(First);
  if (First->getType()->isIntegerTy())
    First = B.CreateTrunc(First, B.getIntNTy(T->getPrimitiveSizeInBits()));
  return B.CreateBitCast(First, T);
}

SmallVector<Value *, 2> nvptx_ext::unpackNVVMOperands(IRBuilderBase &B,
                                                      CallInst &Call,
                                                      const Spelling &S) {
  SmallVector<Value *, 2> Sources = {unpackElements(B, Call, S)};
  // Any other sources, such as random bits, are the last operands as they are.
  Sources.append(Call.arg_end() - (getIntrinsic(S.Op).NumSources - 1),
                 Call.arg_end());
  return Sources;
}

Value *nvptx_ext::packNVVMResult(IRBuilderBase &B, Value *Ours, Type *T) {
  if (!T->isIntegerTy())
    return Ours;
  unsigned Bits = Ours->getType()->getPrimitiveSizeInBits();
  return B.CreateZExt(B.CreateBitCast(Ours, B.getIntNTy(Bits)), T);
}
