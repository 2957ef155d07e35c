//===- Generator.cpp - The numbers at hand, and the output ----------------===//

#include "Generator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace fuzz;
using namespace llvm;

unsigned fuzz::getLength(const Type *T) {
  const auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

Generator::Generator(Module &M, uint64_t Seed, bool IsForHost,
                     std::optional<unsigned> Only)
    : M(M), Random(Seed, M.getContext()), IsForHost(IsForHost), Only(Only),
      B(M.getContext()),
      Thread(Function::Create(
          FunctionType::get(B.getVoidTy(),
                            {B.getPtrTy(), B.getPtrTy(), B.getPtrTy()}, false),
          IsForHost ? Function::ExternalLinkage : Function::InternalLinkage,
          "thread", M)),
      Denormals(parseDenormalFPAttribute(Random.among(
          {"ieee", "ieee", "ieee", "preserve-sign", "preserve-sign",
           "preserve-sign,ieee", "ieee,preserve-sign", "positive-zero"}))) {
  if (!IsForHost)
    Thread->addFnAttr("denormal-fp-math-f32", Denormals.str());
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Thread));
}

/// LLVM defines a load of a type with spare bits only after a store of it.
Value *Generator::loadInput(Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  Type *Stored = T->getPrimitiveSizeInBits() % 8 == 0
                     ? T
                     : T->getWithNewBitWidth(alignTo(Bits, 8));
  Align Alignment(1U << Random.below(6));
  // The input has interesting numbers of each size at the multiples of it.
  unsigned Offset =
      alignTo(Random.below(InputBytes / 2),
              std::max(Alignment.value(), PowerOf2Ceil(Bits) / 8));
  return B.CreateTrunc(
      B.CreateAlignedLoad(
          Stored,
          B.CreateConstGEP1_32(B.getInt8Ty(), Thread->getArg(0), Offset),
          Alignment),
      T);
}

Generator::Number Generator::pick(function_ref<bool(Type *)> Fits,
                                  Type *Otherwise) {
  for (Number &N : reverse(Pool)) {
    if (Fits(N.V->getType()) && Random.oneIn(2)) {
      N.IsUsed = true;
      return N;
    }
  }
  return {Random.oneIn(4) ? Random.constant(Otherwise) : loadInput(Otherwise)};
}

Generator::Number Generator::pick(Type *T) {
  return pick([&](Type *Other) { return Other == T; }, T);
}

Generator::Number Generator::pickAny() {
  return pick([](Type *) { return true; }, Random.numberType());
}

Generator::Number Generator::pickInteger() {
  return pick([](Type *T) { return T->isIntOrIntVectorTy(); },
              Random.shape(Random.integerType()));
}

Generator::Number Generator::pickFloat() {
  return pick([](Type *T) { return T->isFPOrFPVectorTy(); },
              Random.shape(Random.floatType()));
}

Generator::Number Generator::withoutPoison(Number N) {
  if (N.Poison == 0)
    return N;
  Type *T = N.V->getType();
  SmallVector<int> Mask;
  for (unsigned I : seq(getLength(T)))
    Mask.push_back(static_cast<int>(N.Poison >> I & 1 ? getLength(T) : I));
  return {B.CreateShuffleVector(N.V, Constant::getNullValue(T), Mask),
          N.HasLooseNaNs};
}

Value *Generator::toBits(Value *V) {
  Type *T = V->getType();
  return B.CreateBitCast(
      V, T->getWithNewType(B.getIntNTy(T->getScalarSizeInBits())));
}

Value *Generator::settle(Number N) {
  Value *V = withoutPoison(N).V;
  if (!N.HasLooseNaNs)
    return V;
  Value *IsNaN = B.CreateFCmpUNO(V, V);
  return B.CreateSelect(IsNaN, ConstantFP::get(V->getType(), 42), V);
}

void Generator::observe(Number N) {
  Value *V = settle(N);
  Type *T = V->getType();
  if (T->getPrimitiveSizeInBits() % 8 != 0)
    V = B.CreateZExt(
        V, T->getWithNewBitWidth(alignTo(T->getScalarSizeInBits(), 8)));
  Align Alignment(1U << Random.below(6));
  unsigned Size = V->getType()->getPrimitiveSizeInBits() / 8;
  unsigned Offset = alignTo(Observations.empty() ? 0
                                                 : Observations.back().Offset +
                                                       Observations.back().Size,
                            Alignment);
  if (Offset + Size > OutputBytes)
    return;
  if (!Only || Only == Observations.size())
    B.CreateAlignedStore(
        V, B.CreateConstGEP1_32(B.getInt8Ty(), Thread->getArg(1), Offset),
        Alignment);
  Observations.push_back({Offset, Size});
}

void Generator::addKernel() {
  Function *All = Function::Create(Thread->getFunctionType(),
                                   Function::ExternalLinkage, "all", M);
  All->setCallingConv(CallingConv::PTX_Kernel);
  All->addFnAttr("denormal-fp-math-f32", Denormals.str());
  if (Random.oneIn(2)) {
    All->addParamAttr(0, Attribute::ReadOnly);
    All->addParamAttr(0, Attribute::NoAlias);
    All->addParamAttr(1, Attribute::NoAlias);
  }
  All->addParamAttrs(
      2, AttrBuilder(M.getContext())
             .addByValAttr(ArrayType::get(B.getInt64Ty(), BufferBytes / 8))
             .addAlignmentAttr(8));
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", All));
  Value *Index = B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {});
  auto GetPart = [&](unsigned Argument, unsigned Bytes) {
    return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Bytes),
                       All->getArg(Argument), Index);
  };
  B.CreateCall(Thread, {GetPart(0, InputBytes), GetPart(1, OutputBytes),
                        All->getArg(2)});
  B.CreateRetVoid();
}

std::vector<Observation> Generator::run() {
  using G = Generator;
  for (unsigned Steps = 4 + Random.below(20); Steps > 0; --Steps)
    (this->*Random.among({&G::computeIntegers,
                          &G::computeIntegers,
                          &G::callIntegerIntrinsic,
                          &G::shiftAndExtend,
                          &G::shiftWithGuard,
                          &G::computeFloats,
                          &G::computeFloats,
                          &G::computeFloats,
                          &G::changeSign,
                          &G::useExponent,
                          &G::compareAndSelect,
                          &G::convert,
                          &G::convert,
                          &G::convertNarrowFloats,
                          &G::reinterpret,
                          &G::shuffle,
                          &G::moveElement,
                          &G::readVariable,
                          &G::passThroughCall,
                          &G::passThroughMemory,
                          &G::overlapAccesses,
                          &G::moveBetweenBuffers,
                          &G::updateAtomically,
                          &G::pollInput,
                          &G::branchOrLoop}))();
  // A number with only one use is compiled otherwise, so not all are stored.
  for (const Number &N : Pool)
    if (Random.oneIn(4) || !N.IsUsed)
      observe(N);
  B.CreateRetVoid();
  if (!IsForHost)
    addKernel();
  return Observations;
}
