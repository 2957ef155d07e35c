//===- Asm.cpp - Building inline asm --------------------------------------===//

#include "IR/Asm.h"
#include "IR/Carrier.h"
#include "IR/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace nvptx_ext;

AsmCall nvptx_ext::callAsm(IRBuilderBase &B, AsmKind Kind, const Twine &Text,
                           ArrayRef<Type *> Results, ArrayRef<Value *> Operands,
                           ArrayRef<std::string> Constraints) {
  SmallVector<std::string> Codes;
  auto AddRegister = [&](StringRef Prefix, Type *T) -> Type * {
    unsigned Bits = B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(T);
    StringRef Code = Bits == 1    ? "b"
                     : Bits == 16 ? "h"
                     : Bits == 32 ? "r"
                                  : "l";
    Codes.push_back((Prefix + Code).str());
    return T->isPointerTy() ? T : B.getIntNTy(Bits);
  };
  SmallVector<Type *> Outputs;
  for (auto [I, T] : enumerate(Results)) {
    // Otherwise an operand with the same value could get the same register.
    bool IsTied = is_contained(Constraints, utostr(I));
    Outputs.push_back(AddRegister(IsTied ? "=&" : "=", T));
  }
  SmallVector<Value *> Inputs;
  for (auto [I, V] : enumerate(Operands)) {
    Inputs.push_back(B.CreateBitCast(V, AddRegister("", V->getType())));
    if (I < Constraints.size() && !Constraints[I].empty())
      Codes.back() = Constraints[I];
  }
  if (Kind == AsmKind::Ordered)
    Codes.emplace_back("~{memory}");

  Type *Output = Outputs.empty() ? B.getVoidTy()
                 : Outputs.size() == 1
                     ? Outputs[0]
                     : StructType::get(B.getContext(), Outputs);
  bool HasEffects = Kind >= AsmKind::Volatile;
  AsmCall Made{
      B.CreateCall(InlineAsm::get(FunctionType::get(Output, getTypes(Inputs),
                                                    /*isVarArg=*/false),
                                  Text.str(), join(Codes, ","), HasEffects),
                   Inputs),
      {}};
  if (!HasEffects)
    setEffects(*Made.Call, {/*IsConvergent=*/Kind == AsmKind::Convergent});
  for (auto [I, T] : enumerate(Results))
    Made.Results.push_back(B.CreateBitCast(
        Results.size() == 1 ? Made.Call : B.CreateExtractValue(Made.Call, I),
        T));
  return Made;
}

SmallVector<Type *, 4> nvptx_ext::getResultTypes(Type *T) {
  if (T->isVoidTy())
    return {};
  return SmallVector<Type *, 4>(T->isStructTy() ? T->subtypes() : ArrayRef(T));
}

Value *nvptx_ext::gatherResults(IRBuilderBase &B, Type *T,
                                ArrayRef<Value *> Results) {
  if (!T->isStructTy())
    return B.CreateBitCast(Results[0], T);
  Value *All = PoisonValue::get(T);
  for (auto [I, Each] : enumerate(Results))
    All = B.CreateInsertValue(All,
                              B.CreateBitCast(Each, T->getContainedType(I)), I);
  return All;
}

std::string nvptx_ext::formatFloatLiteral(const APInt &Bits) {
  unsigned Digits = Bits.getBitWidth() / 4;
  return (Digits == 8 ? "0f" : "0d") +
         to_string(
             format_hex_no_prefix(Bits.getZExtValue(), Digits, /*Upper=*/true));
}
