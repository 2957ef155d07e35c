//===- Memory.cpp - Steps on address spaces and atomics -------------------===//

#include "Generator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace fuzz;
using namespace llvm;

std::vector<uint8_t> fuzz::getParameterBytes() {
  std::vector<uint8_t> Bytes;
  for (unsigned I : seq(BufferBytes))
    Bytes.push_back(37 * I + 11);
  return Bytes;
}

/// This thread's part of a variable in \p Space.
Value *Generator::getOwnPart(unsigned Space) {
  Type *Part = ArrayType::get(B.getInt8Ty(), BufferBytes);
  Type *All = ArrayType::get(Part, NumThreads);
  std::string Name = "parts" + std::to_string(Space);
  Constant *Variable = M.getOrInsertGlobal(Name, All, [&] {
    auto *New = new GlobalVariable(
        M, All, /*isConstant=*/false, GlobalValue::InternalLinkage,
        UndefValue::get(All), Name, nullptr, GlobalValue::NotThreadLocal,
        IsForHost ? 0 : Space);
    New->setAlignment(Align(8));
    return New;
  });
  if (IsForHost)
    return Variable;
  return B.CreateGEP(
      Part, Variable,
      B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {}));
}

/// BufferBytes that only this thread uses, and that have all been written.
Value *Generator::pickBuffer() {
  if (Random.oneIn(4))
    return Random.oneIn(3) ? B.CreateFreeze(Thread->getArg(2))
                           : Thread->getArg(2);
  Value *Buffer =
      Random.oneIn(3)
          ? createSlot(ArrayType::get(B.getInt64Ty(), BufferBytes / 8))
          : getOwnPart(Random.among({NVPTXAS::ADDRESS_SPACE_GLOBAL,
                                     NVPTXAS::ADDRESS_SPACE_SHARED}));
  Value *From = B.CreateConstGEP1_32(B.getInt64Ty(), Thread->getArg(0),
                                     Random.below(InputBytes / 16));
  B.CreateMemCpy(Buffer, Align(8), From, Align(8), BufferBytes);
  return Random.oneIn(2) ? B.CreateAddrSpaceCast(Buffer, B.getPtrTy()) : Buffer;
}

/// One of several buffers, as the input says. Frontends start such a variable
/// at null.
Value *Generator::chooseBuffer() {
  Value *Choice = B.CreateAnd(pick(B.getInt32Ty()).V, 3);
  SmallVector<Value *, 4> Buffers;
  for (unsigned Count = 2 + Random.below(3); Count > 0; --Count)
    Buffers.push_back(B.CreateAddrSpaceCast(pickBuffer(), B.getPtrTy()));
  Value *Nowhere =
      B.CreateGEP(B.getInt8Ty(), Constant::getNullValue(B.getPtrTy()), Choice);
  if (Random.oneIn(2)) {
    Value *Chosen = Nowhere;
    for (unsigned I : seq(4))
      Chosen = B.CreateSelect(B.CreateICmpEQ(Choice, B.getInt32(I)),
                              Buffers[I % Buffers.size()], Chosen);
    return Chosen;
  }
  auto *Join = BasicBlock::Create(M.getContext(), "", Thread);
  SwitchInst *Switch = B.CreateSwitch(Choice, Join);
  B.SetInsertPoint(Join);
  PHINode *Chosen = B.CreatePHI(B.getPtrTy(), 5);
  Chosen->addIncoming(Nowhere, Switch->getParent());
  for (unsigned I : seq(4)) {
    auto *Case = BasicBlock::Create(M.getContext(), "", Thread, Join);
    IRBuilder<>(Case).CreateBr(Join);
    Switch->addCase(B.getInt32(I), Case);
    Chosen->addIncoming(Buffers[I % Buffers.size()], Case);
  }
  return Chosen;
}

/// One of the first eight places of \p Bytes in \p Buffer.
Value *Generator::pickPlace(Value *Buffer, unsigned Bytes) {
  Value *Index = Random.oneIn(2) ? B.getInt32(Random.below(8))
                                 : B.CreateAnd(pick(B.getInt32Ty()).V, 7);
  return B.CreateGEP(B.getIntNTy(8 * Bytes), Buffer, Index);
}

/// Adds all that the steps of this file may have written to \p Buffer.
void Generator::addBuffer(Value *Buffer) {
  Type *T = FixedVectorType::get(B.getInt64Ty(), 8);
  for (unsigned I : seq(BufferBytes / 64))
    add({B.CreateAlignedLoad(T, B.CreateConstGEP1_32(T, Buffer, I), Align(8))});
}

void Generator::moveBetweenBuffers() {
  Value *Target = Random.oneIn(4) ? chooseBuffer() : pickBuffer();
  Value *Source = Random.oneIn(3) ? B.CreateAddrSpaceCast(Target, B.getPtrTy())
                  : Random.oneIn(4) ? Thread->getArg(0)
                                    : pickBuffer();
  unsigned Unit = Random.among({1, 4, 8});
  Value *To = pickPlace(Target, Unit), *From = pickPlace(Source, Unit);
  Value *Size = Random.oneIn(2) ? B.getInt32(Random.among({5, 64, 127, 128}))
                                : B.CreateAnd(pick(B.getInt32Ty()).V, 127);
  B.CreateMemMove(To, Align(Unit), From, Align(Unit), Size,
                  /*isVolatile=*/Random.oneIn(8));
  addBuffer(Target);
}

void Generator::updateAtomically() {
  using Op = AtomicRMWInst;
  using Order = AtomicOrdering;
  Value *Buffer = Random.oneIn(3) ? chooseBuffer() : pickBuffer();
  unsigned Bytes = Random.among({1, 2, 4, 4, 8});
  Type *T = B.getIntNTy(8 * Bytes);
  Value *Place = pickPlace(Buffer, Bytes), *X = pick(T).V;
  Order Ordering =
      Random.among({Order::Monotonic, Order::Acquire, Order::Release,
                    Order::AcquireRelease, Order::SequentiallyConsistent});
  SyncScope::ID Scope = M.getContext().getOrInsertSyncScopeID(
      Random.among({"", "block", "device"}));
  if (Random.oneIn(4)) {
    Value *Expected = Random.oneIn(2) ? B.CreateLoad(T, Place) : pick(T).V;
    addParts(B.CreateAtomicCmpXchg(Place, Expected, X, Align(Bytes), Ordering,
                                   Order::Monotonic, Scope));
  } else {
    add({B.CreateAtomicRMW(
        Random.among({Op::Xchg, Op::Add, Op::Sub, Op::And, Op::Nand, Op::Or,
                      Op::Xor, Op::Max, Op::Min, Op::UMax, Op::UMin,
                      Op::UIncWrap, Op::UDecWrap}),
        Place, X, Align(Bytes), Ordering, Scope)});
  }
  addBuffer(Buffer);
}

/// As a kernel reads a flag, though the input may be noalias and readonly.
void Generator::pollInput() {
  LoadInst *Load =
      B.CreateLoad(B.getInt32Ty(), pickPlace(Thread->getArg(0), 4));
  if (Random.oneIn(2))
    Load->setVolatile(true);
  else
    Load->setAtomic(AtomicOrdering::Monotonic);
  add({Load});
}
