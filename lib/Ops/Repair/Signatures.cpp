//===- Signatures.cpp - Parameters and results of odd types ---------------===//

#include "IR/AddressSpaces.h"
#include "IR/Scalarize.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
enum class Place { Alone, InAggregate, InMemory };
} // namespace

/// A type with the layout of \p T that LLVM passes right. In a parameter, LLVM
/// pads each element of a vector to a power of two of bytes, and packs
/// neighbouring fields of odd widths. The data layout does neither.
static Type *getPassedType(Type *T, const DataLayout &DL,
                           Place Where = Place::Alone) {
  Place Inner = std::max(Where, Place::InAggregate);
  if (auto *Struct = dyn_cast<StructType>(T)) {
    SmallVector<Type *> Fields;
    for (Type *Field : Struct->elements())
      Fields.push_back(getPassedType(Field, DL, Inner));
    return Struct->elements() == ArrayRef(Fields)
               ? T
               : StructType::get(T->getContext(), Fields, Struct->isPacked());
  }
  if (T->isArrayTy())
    return ArrayType::get(getPassedType(T->getArrayElementType(), DL, Inner),
                          T->getArrayNumElements());
  unsigned Bits = T->getScalarSizeInBits();
  if (T->isIntegerTy() &&
      (Where == Place::InMemory ||
       (Where == Place::InAggregate && Bits > 1 && Bits < 8)))
    return Type::getIntNTy(T->getContext(), DL.getTypeAllocSizeInBits(T));
  // LLVM puts this one in a 128-bit register, which old targets lack.
  if (T->isIntegerTy() && Where == Place::Alone && Bits > 64 && Bits < 128)
    return Type::getInt128Ty(T->getContext());
  if (!isa<FixedVectorType>(T) || !T->isIntOrIntVectorTy() ||
      (Bits >= 8 && isPowerOf2_32(Bits)))
    return T;
  unsigned Size = DL.getTypeAllocSizeInBits(T);
  return Size <= 64 ? cast<Type>(Type::getIntNTy(T->getContext(), Size))
                    : FixedVectorType::get(Type::getInt32Ty(T->getContext()),
                                           Size / 32);
}

static FunctionType *getPassedSignature(FunctionType *T, const DataLayout &DL) {
  SmallVector<Type *> Parameters;
  for (Type *Parameter : T->params())
    Parameters.push_back(getPassedType(Parameter, DL));
  return FunctionType::get(getPassedType(T->getReturnType(), DL), Parameters,
                           T->isVarArg());
}

/// Converts between a type and the one that it is passed as.
static Value *repack(IRBuilderBase &B, Value *V, Type *To) {
  Type *From = V->getType();
  if (From == To)
    return V;
  if (To->isAggregateType()) {
    Value *All = PoisonValue::get(To);
    for (unsigned I = 0; Type *Part = ExtractValueInst::getIndexedType(To, I);
         ++I)
      All = B.CreateInsertValue(All,
                                repack(B, B.CreateExtractValue(V, I), Part), I);
    return All;
  }
  // A poison element would make all bits poison.
  Value *Bits = B.CreateBitCast(B.CreateFreeze(V),
                                B.getIntNTy(From->getPrimitiveSizeInBits()));
  return B.CreateBitCast(
      B.CreateZExtOrTrunc(Bits, B.getIntNTy(To->getPrimitiveSizeInBits())), To);
}

/// Drops the attributes of each value whose type changes.
static AttributeList adaptAttributes(AttributeList List, FunctionType *Old,
                                     FunctionType *New) {
  LLVMContext &Ctx = Old->getContext();
  for (unsigned I : seq(Old->getNumParams()))
    if (Old->getParamType(I) != New->getParamType(I))
      List = List.removeParamAttributes(Ctx, I);
  return Old->getReturnType() == New->getReturnType()
             ? List
             : List.removeAttributesAtIndex(Ctx, AttributeList::ReturnIndex);
}

static void repairCall(CallInst &Call, FunctionType *T) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments(Call.args());
  for (auto [Argument, Parameter] : zip(Arguments, T->params()))
    Argument = repack(B, Argument, Parameter);
  CallInst *New = B.CreateCall(T, Call.getCalledOperand(), Arguments);
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(
      adaptAttributes(Call.getAttributes(), Call.getFunctionType(), T));
  if (!Call.use_empty())
    Call.replaceAllUsesWith(repack(B, New, Call.getType()));
  Call.eraseFromParent();
}

static void repairFunction(Function &Old, FunctionType *T) {
  Function *New = Function::Create(T, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(
      adaptAttributes(Old.getAttributes(), Old.getFunctionType(), T));
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->end(), &Old);
  if (!New->empty()) {
    IRBuilder<> B(&*New->front().getFirstNonPHIOrDbgOrAlloca());
    for (auto [Given, Passed] : zip_equal(Old.args(), New->args())) {
      Passed.takeName(&Given);
      Given.replaceAllUsesWith(repack(B, &Passed, Given.getType()));
    }
  }
  for (BasicBlock &Block : *New) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (Return && Return->getReturnValue()) {
      IRBuilder<> B(Return);
      Return->setOperand(
          0, repack(B, Return->getReturnValue(), T->getReturnType()));
    }
  }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

/// LLVM copies a byval argument by the same rules. PTX has no empty parameter,
/// so a function gets the address of one instead.
template <typename FunctionOrCall>
static bool repairByVals(FunctionOrCall &Holder) {
  LLVMContext &Ctx = Holder.getContext();
  AttributeList Old = Holder.getAttributes(), New = Old;
  for (unsigned I : seq<unsigned>(Holder.arg_size())) {
    Type *T = Old.getParamByValType(I);
    if (!T)
      continue;
    New = New.removeParamAttribute(Ctx, I, Attribute::ByVal);
    if (!T->isEmptyTy())
      New = New.addParamAttribute(
          Ctx, I,
          Attribute::getWithByValType(
              Ctx, getPassedType(T, Holder.getDataLayout(), Place::InMemory)));
  }
  Holder.setAttributes(New);
  return New != Old;
}

/// LLVM writes the result of a function that only it calls as if that were
/// aligned to 16 bytes, even if it has declared less.
static bool dropResultAlignment(Function &F) {
  if (!F.getAttributes().hasRetAttr(Attribute::StackAlignment) ||
      !F.hasLocalLinkage() || F.hasAddressTaken())
    return false;
  F.removeRetAttr(Attribute::StackAlignment);
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallInst>(U))
      Call->removeRetAttr(Attribute::StackAlignment);
  return true;
}

bool nvptx_ext::repairSignatures(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  bool Changed = false;
  for (Function &F : make_early_inc_range(M)) {
    if (F.isIntrinsic())
      continue;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      const Function *Callee =
          Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
      if (!Call || Call->isInlineAsm() || (Callee && Callee->isIntrinsic()))
        continue;
      Changed |= repairByVals(*Call);
      if (FunctionType *T = getPassedSignature(Call->getFunctionType(), DL);
          T != Call->getFunctionType()) {
        repairCall(*Call, T);
        Changed = true;
      }
    }
    Changed |= dropResultAlignment(F);
    Changed |= !isKernel(F) && repairByVals(F);
    if (FunctionType *T = getPassedSignature(F.getFunctionType(), DL);
        T != F.getFunctionType()) {
      repairFunction(F, T);
      Changed = true;
    }
  }
  return Changed;
}
