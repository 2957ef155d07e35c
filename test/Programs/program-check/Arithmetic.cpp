//===- Arithmetic.cpp - Steps that compute --------------------------------===//

#include "Generator.h"

using namespace fuzz;
using namespace llvm;

void Generator::computeIntegers() {
  using Op = Instruction;
  Number X = pickInteger();
  Type *T = X.V->getType();
  Number Y = pick(T);
  unsigned Width = T->getScalarSizeInBits();
  Op::BinaryOps Opcode = Random.among(
      {Op::Add, Op::Sub, Op::Mul, Op::And, Op::Or, Op::Xor, Op::Shl, Op::LShr,
       Op::AShr, Op::UDiv, Op::SDiv, Op::URem, Op::SRem});
  if (Op::isShift(Opcode)) {
    Y.V = Random.oneIn(2)
              ? ConstantInt::get(T, Random.below(Width))
              : B.CreateAnd(Y.V, ConstantInt::get(T, bit_floor(Width) - 1));
  } else if (Op::isIntDivRem(Opcode)) {
    // Dividing wide numbers takes a loop for each element.
    if (Width == 1 || (Width > 64 && T->isVectorTy()))
      return;
    Y = withoutPoison(Y);
    Value *IsUnsafe = B.CreateICmpULE(B.CreateAdd(Y.V, ConstantInt::get(T, 1)),
                                      ConstantInt::get(T, 1));
    Y.V = B.CreateSelect(IsUnsafe, ConstantInt::get(T, 1), Y.V);
    X = withoutPoison(X);
  }
  add({B.CreateBinOp(Opcode, X.V, Y.V), false, X.Poison | Y.Poison});
}

void Generator::callIntegerIntrinsic() {
  using namespace Intrinsic;
  Number X = pickInteger();
  Type *T = X.V->getType();
  Number Y = pick(T);
  uint32_t Poison = X.Poison | Y.Poison;
  switch (Random.below(6)) {
  case 0:
    return add(
        {B.CreateUnaryIntrinsic(
             Random.among<ID>({ctpop, bitreverse,
                               T->getScalarSizeInBits() % 16 ? ctpop : bswap}),
             X.V),
         false, Poison});
  case 1:
    return add(
        {B.CreateBinaryIntrinsic(Random.among<ID>({Intrinsic::abs, ctlz, cttz}),
                                 X.V, B.getFalse()),
         false, Poison});
  case 2: {
    Number Count = pick(T);
    return add({B.CreateIntrinsic(T, Random.among<ID>({fshl, fshr}),
                                  {X.V, Y.V, Count.V}),
                false, Poison | Count.Poison});
  }
  case 3: {
    Value *Both = B.CreateBinaryIntrinsic(
        Random.among<ID>({uadd_with_overflow, sadd_with_overflow,
                          ssub_with_overflow, umul_with_overflow,
                          smul_with_overflow}),
        X.V, Y.V);
    return add({B.CreateExtractValue(Both, Random.below(2)), false, Poison});
  }
  case 4:
    if (!T->isVectorTy())
      return;
    X = withoutPoison(X);
    return add({B.CreateUnaryIntrinsic(
        Random.among<ID>({vector_reduce_add, vector_reduce_xor,
                          vector_reduce_or, vector_reduce_smax,
                          vector_reduce_umin}),
        X.V)});
  default:
    return add({B.CreateBinaryIntrinsic(
                    Random.among<ID>({smin, smax, umin, umax, uadd_sat,
                                      usub_sat, sadd_sat, ssub_sat}),
                    X.V, Y.V),
                false, Poison});
  }
}

/// With the flags nsw and nuw, which let LLVM use mul.wide.
void Generator::shiftAndExtend() {
  Number X = pickInteger();
  Type *T = X.V->getType();
  unsigned Width = T->getScalarSizeInBits();
  if (Width > 64)
    return;
  unsigned Count = Random.oneIn(2) ? Width - 1 : Random.below(Width);
  Constant *Amount = ConstantInt::get(T, Count);
  bool IsSigned = Random.oneIn(2);
  Value *Small =
      IsSigned ? B.CreateAShr(X.V, Amount) : B.CreateLShr(X.V, Amount);
  // Hide that the shifts cancel.
  Small = B.CreateXor(Small, ConstantInt::getSigned(T, IsSigned ? -1 : 1));
  Value *Shifted = B.CreateShl(Small, Amount, "", !IsSigned, IsSigned);
  add({B.CreateIntCast(Shifted, T->getWithNewBitWidth(2 * Width), IsSigned),
       false, X.Poison});
}

Value *Generator::flush(Value *X, DenormalMode::DenormalModeKind Kind) {
  if (Kind == DenormalMode::IEEE || !X->getType()->getScalarType()->isFloatTy())
    return X;
  Value *Bits = toBits(X);
  Type *T = Bits->getType();
  Value *Less =
      B.CreateSub(B.CreateAnd(Bits, INT32_MAX), ConstantInt::get(T, 1));
  Value *IsSubnormal = B.CreateICmpULT(Less, ConstantInt::get(T, 0x7FFFFF));
  Value *Zero =
      B.CreateAnd(Bits, Kind == DenormalMode::PreserveSign ? 1U << 31 : 0);
  return B.CreateBitCast(B.CreateSelect(IsSubnormal, Zero, Bits), X->getType());
}

Value *Generator::asOperand(Number N) {
  return IsForHost ? flush(N.V, Denormals.Input) : N.V;
}

/// To flush a result is optional, so both versions do it by themselves.
void Generator::addResult(Value *V, uint32_t Poison) {
  add({flush(V, Denormals.Output), true, Poison});
}

/// Frontends guard a shift whose count may be too large, which has 64 bits.
void Generator::shiftWithGuard() {
  unsigned Bits = Random.among({16, 32, 64});
  Type *T = B.getIntNTy(Bits);
  Value *X = pick(T).V;
  Value *Count = B.CreateAnd(
      pick(B.getInt64Ty()).V,
      Random.among<uint64_t>(
          {2ULL * Bits - 1, 0x100000000ULL + Bits - 1, 0xFFFFFFFF0000000FULL}));
  Value *Shifted = B.CreateBinOp(
      Random.among({Instruction::Shl, Instruction::LShr, Instruction::AShr}), X,
      B.CreateTrunc(Count, T));
  Value *Otherwise = Random.oneIn(4) ? X : Constant::getNullValue(T);
  add({Random.oneIn(2)
           ? B.CreateSelect(B.CreateICmpULT(Count, B.getInt64(Bits)), Shifted,
                            Otherwise)
           : B.CreateSelect(B.CreateICmpUGT(Count, B.getInt64(Bits - 1)),
                            Otherwise, Shifted)});
}

void Generator::computeFloats() {
  using Op = Instruction;
  Number X = pickFloat();
  Type *T = X.V->getType();
  Number Y = pick(T);
  uint32_t Poison = X.Poison | Y.Poison;
  unsigned Kind = Random.below(8);
  // minnum may do anything with a signalling NaN, and give either zero.
  bool IgnoresNaN = Kind == 0;
  if (IgnoresNaN)
    for (Number *N : {&X, &Y}) {
      Value *IsNaN = B.CreateFCmpUNO(N->V, N->V);
      N->V = B.CreateSelect(IsNaN, ConstantFP::getQNaN(T), N->V);
    }
  Value *Left = asOperand(X), *Right = asOperand(Y);
  if (IgnoresNaN) {
    Value *Either = flush(
        B.CreateBinaryIntrinsic(
            Random.among({Intrinsic::minnum, Intrinsic::maxnum}), Left, Right),
        Denormals.Output);
    Value *IsZero = B.CreateFCmpOEQ(Either, ConstantFP::getZero(T));
    addResult(B.CreateSelect(IsZero, ConstantFP::getZero(T), Either), Poison);
  } else if (Kind == 1) {
    addResult(B.CreateBinaryIntrinsic(
                  Random.among({Intrinsic::minimum, Intrinsic::maximum}), Left,
                  Right),
              Poison);
  } else if (Kind <= 3) {
    addResult(
        B.CreateUnaryIntrinsic(
            Random.among({Intrinsic::sqrt, Intrinsic::floor, Intrinsic::ceil,
                          Intrinsic::trunc, Intrinsic::rint, Intrinsic::round}),
            Left),
        Poison);
  } else if (Kind == 4 && T->getScalarSizeInBits() > 16) {
    // The host rounds an fma of 16-bit numbers twice.
    Number Z = pick(T);
    addResult(B.CreateFMA(Left, Right, asOperand(Z)), Poison | Z.Poison);
  } else {
    addResult(B.CreateBinOp(Random.among({Op::FAdd, Op::FSub, Op::FMul,
                                          Op::FDiv, Op::FRem}),
                            Left, Right),
              Poison);
  }
}

/// As LLVM's operations, or as integer logic, which LLVM turns into those. The
/// host always gets the logic.
void Generator::changeSign() {
  Number X = pickFloat();
  Type *T = X.V->getType();
  unsigned Kind = Random.below(4);
  bool UsesLogic = Random.oneIn(3) || IsForHost;
  Value *Other = Kind == 2 ? settle(pick(T)) : ConstantFP::get(T, -1);
  if (!UsesLogic) {
    X.V = Kind == 0   ? B.CreateFNeg(X.V)
          : Kind == 1 ? B.CreateUnaryIntrinsic(Intrinsic::fabs, X.V)
                      : B.CreateCopySign(X.V, Other);
  } else {
    Value *Bits = toBits(X.V);
    APInt Sign = APInt::getSignMask(T->getScalarSizeInBits());
    if (Kind == 0)
      Bits = B.CreateXor(Bits, Sign);
    else if (Kind == 3)
      Bits = B.CreateOr(Bits, Sign);
    else
      Bits = B.CreateAnd(Bits, ~Sign);
    if (Kind == 2)
      Bits = B.CreateOr(Bits, B.CreateAnd(toBits(Other), Sign));
    X.V = conceal(B.CreateBitCast(Bits, T));
  }
  add(X);
}

/// The host gets an i32 exponent and a double, where its C library is right.
void Generator::useExponent() {
  Number X = withoutPoison(pickFloat());
  Type *T = X.V->getType();
  Type *Exponent = T->getWithNewType(Random.integerType());
  Type *Int = T->getWithNewType(B.getInt32Ty());
  Value *Operand = asOperand(X);
  if (IsForHost)
    Operand = B.CreateFPExt(Operand, T->getWithNewType(B.getDoubleTy()));
  if (Random.oneIn(2)) {
    Value *N = conceal(settle(pick(Exponent)));
    if (IsForHost) {
      N = B.CreateSExt(N, Int->getWithNewBitWidth(128));
      for (auto [ID, Limit] :
           {std::pair(Intrinsic::smin, 5000), {Intrinsic::smax, -5000}})
        N = B.CreateBinaryIntrinsic(
            ID, N, ConstantInt::getSigned(N->getType(), Limit));
      N = B.CreateTrunc(N, Int);
    }
    return addResult(B.CreateFPTrunc(B.CreateLdexp(Operand, N), T), 0);
  }
  if (Exponent->getScalarSizeInBits() < 12)
    Exponent = Int;
  Value *Both = B.CreateIntrinsic(
      Intrinsic::frexp, {Operand->getType(), IsForHost ? Int : Exponent},
      Operand);
  addResult(B.CreateFPTrunc(B.CreateExtractValue(Both, 0), T), 0);
  // The exponent of Inf and NaN is unspecified.
  Value *IsFinite = B.createIsFPClass(X.V, fcFinite);
  Value *Count = B.CreateSExtOrTrunc(B.CreateExtractValue(Both, 1), Exponent);
  add({B.CreateSelect(IsFinite, Count, Constant::getNullValue(Exponent))});
}

void Generator::compareAndSelect() {
  Number X = pickAny();
  Type *T = X.V->getType();
  Number Y = pick(T);
  Value *Holds = nullptr;
  if (T->isIntOrIntVectorTy()) {
    Holds = B.CreateICmp(
        CmpInst::Predicate(CmpInst::ICMP_EQ + Random.below(10)), X.V, Y.V);
  } else if (Random.oneIn(4)) {
    Value *Settled = settle(X);
    Holds = B.createIsFPClass(
        Settled, Random.among<unsigned>({fcZero, fcSubnormal, fcNan, fcInf,
                                         fcZero | fcSubnormal, fcNormal,
                                         1 + Random.below(fcAllFlags)}));
  } else {
    Value *Left = asOperand(X), *Right = asOperand(Y);
    Holds = B.CreateFCmp(
        CmpInst::Predicate(CmpInst::FCMP_OEQ + Random.below(14)), Left, Right);
  }
  uint32_t Poison = X.Poison | Y.Poison;
  add({Holds, false, Poison});
  if (Random.oneIn(2)) {
    X = pick(T->getWithNewType(Random.numberType()->getScalarType()));
    Y = pick(X.V->getType());
  }
  add({B.CreateSelect(Holds, X.V, Y.V), X.HasLooseNaNs || Y.HasLooseNaNs,
       Poison | X.Poison | Y.Poison});
}

void Generator::convert() {
  Number X = pickAny();
  Type *From = X.V->getType();
  Type *To = From->getWithNewType(Random.numberType()->getScalarType());
  bool IsSigned = Random.oneIn(2);
  if (From->isIntOrIntVectorTy()) {
    if (To->isIntOrIntVectorTy())
      return add({B.CreateIntCast(X.V, To, IsSigned), false, X.Poison});
    // The host goes through float, and would round twice.
    if (To->getScalarType()->isBFloatTy() && From->getScalarSizeInBits() > 24)
      return;
    return add({IsSigned ? B.CreateSIToFP(X.V, To) : B.CreateUIToFP(X.V, To),
                false, X.Poison});
  }
  if (To->isIntOrIntVectorTy()) {
    Value *Operand = asOperand(X);
    if (IsForHost)
      Operand = B.CreateFPExt(Operand, From->getWithNewType(B.getDoubleTy()));
    return add({B.CreateIntrinsic(To,
                                  IsSigned ? Intrinsic::fptosi_sat
                                           : Intrinsic::fptoui_sat,
                                  Operand),
                false, X.Poison});
  }
  if (From->getScalarSizeInBits() == To->getScalarSizeInBits())
    return;
  // Like nvcc, we do not flush a float as it becomes a bfloat.
  if (!From->getScalarType()->isFloatTy() ||
      !To->getScalarType()->isBFloatTy() || !Denormals.inputsAreZero())
    addResult(B.CreateFPCast(asOperand(X), To), X.Poison);
}

/// The host calls `convert` for each element.
Value *Generator::callConversion(Value *X, Type *Element, StringRef From,
                                 StringRef To) {
  Type *T = X->getType()->getWithNewType(Element);
  bool Narrows = Element->isIntegerTy();
  if (!IsForHost) {
    std::string Name;
    raw_string_ostream(Name) << "llvm.nvvm.cvt." << From << ".to." << To << '.'
                             << (T->isVectorTy() ? getLength(T) : 0);
    return B.CreateCall(M.getOrInsertFunction(Name, T, X->getType(),
                                              B.getInt8Ty(), B.getInt8Ty(),
                                              B.getInt1Ty()),
                        {X, B.getInt8(2), B.getInt8(Narrows), B.getFalse()});
  }
  Value *Name = B.CreateGlobalString(
      (From + "_to_" + To + (Narrows ? "_rn_sat" : "_rn")).str());
  Value *Result = PoisonValue::get(T);
  for (unsigned I : seq(getLength(T))) {
    Value *In = toBits(T->isVectorTy() ? B.CreateExtractElement(X, I) : X);
    Value *Out =
        B.CreateCall(M.getOrInsertFunction("convert", B.getInt64Ty(),
                                           B.getPtrTy(), B.getInt64Ty()),
                     {Name, B.CreateZExt(In, B.getInt64Ty())});
    Out = B.CreateBitCast(
        B.CreateTrunc(Out, B.getIntNTy(Element->getScalarSizeInBits())),
        Element);
    Result = T->isVectorTy() ? B.CreateInsertElement(Result, Out, I) : Out;
  }
  return Result;
}

void Generator::convertNarrowFloats() {
  auto [Wide, WideName] =
      Random.among<std::pair<Type *, StringRef>>({{B.getFloatTy(), "float"},
                                                  {B.getHalfTy(), "half"},
                                                  {B.getBFloatTy(), "bfloat"}});
  StringRef Narrow = Random.among({"e4m3", "e5m2", "e2m3", "e3m2", "e2m1"});
  Type *Code = B.getIntNTy(Narrow == "e2m1" ? 4 : 8);
  auto PickOf = [&](Type *Element) {
    return pick([&](Type *T) { return T->getScalarType() == Element; },
                Random.shape(Element));
  };
  bool Widens = Random.oneIn(3), IsClamped = Random.oneIn(2);
  // Two scalars are converted as a pair.
  for (unsigned Count = 1 + Random.below(2); Count > 0; --Count) {
    Number X = PickOf(Widens ? Code : Wide);
    if (Widens) {
      add({callConversion(X.V, Wide, Narrow, WideName), true, X.Poison});
      continue;
    }
    Type *T = X.V->getType();
    Value *In = Wide->isFloatTy() ? flush(X.V, Denormals.Input) : X.V;
    // This makes poison of a NaN, which must not harm another element.
    FastMathFlags Flags;
    Flags.setNoNaNs(!IsForHost);
    for (auto [ID, Limit] :
         {std::pair(Intrinsic::minimum, 6.0), {Intrinsic::maximum, -6.0}})
      if (IsClamped)
        In = B.CreateBinaryIntrinsic(ID, In, ConstantFP::get(T, Limit), Flags);
    Value *Codes = callConversion(In, Code, WideName, Narrow);
    Value *IsNumber = B.CreateFCmpORD(X.V, X.V);
    add({B.CreateSelect(IsNumber, Codes,
                        Constant::getNullValue(Codes->getType())),
         false, X.Poison});
  }
}
