//===- Intrinsics.cpp - Building and recognising our calls ----------------===//

#include "IR/Intrinsics.h"
#include "Target/NVVMRules.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::isUnwieldyVector(const Type *T) {
  const auto *Vector = dyn_cast<VectorType>(T);
  return Vector &&
         (Vector->isScalableTy() ||
          Vector->getElementCount().getFixedValue() > MaxVectorLength);
}

FunctionType *nvptx_ext::getIntrinsicType(const IntrinsicInfo &Info,
                                          ArrayRef<Type *> Given) {
  LLVMContext &Ctx = Given[0]->getContext();
  auto GetType = [&](const Slot &S, bool IsShared = false) -> Type * {
    Type *T = EVT(S.Type).getTypeForEVT(Ctx);
    if (S.Kind == Slot::PerElement ||
        (S.Kind == Slot::SharedOrPerElement && !IsShared))
      return Given[0]->getWithNewType(T);
    return S.Length == 1 ? T : FixedVectorType::get(T, S.Length);
  };
  SmallVector<Type *> Results = map_to_vector(Info.results(), GetType),
                      Parameters;
  for (auto [I, S] : enumerate(Info.operands()))
    Parameters.push_back(
        GetType(S, I < Given.size() && !Given[I]->isVectorTy()));
  return FunctionType::get(Results.size() == 1 ? Results[0]
                                               : StructType::get(Ctx, Results),
                           Parameters, /*isVarArg=*/false);
}

SmallVector<Type *> nvptx_ext::getTypes(ArrayRef<Value *> Values) {
  return map_to_vector(Values, [](const Value *V) { return V->getType(); });
}

static Function *declare(Module &M, const IntrinsicInfo &Info,
                         ArrayRef<Value *> Sources) {
  FunctionType *Type = getIntrinsicType(Info, getTypes(Sources));
  auto *Vector = dyn_cast<FixedVectorType>(Sources[0]->getType());
  std::string Name =
      formatv("{0}.{1}{2}", Info.Name,
              Vector ? "v" + utostr(Vector->getNumElements()) : "",
              getFormatInfo(Info.Source).PTX);
  Function *F = M.getFunction(Name);
  // If another type has the name, LLVM appends a number. That is harmless,
  // because we ignore the suffix of a name.
  return F && F->getFunctionType() == Type
             ? F
             : Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
}

static uint64_t getFlag(const Operation &Op, const Slot &Flag) {
  return Flag.Kind == Slot::Rounding     ? to_underlying(Op.Rounding)
         : Flag.Kind == Slot::Saturation ? to_underlying(Op.Saturation)
                                         : Op.Relu;
}

bool nvptx_ext::isCallOf(const Value *V, const Operation &Op) {
  const auto *Call = dyn_cast<CallInst>(V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  const IntrinsicInfo &Info = getIntrinsic(Op);
  return Callee && dropSuffix(Callee->getName(), Info.Name) == Info.Name &&
         all_of_zip(drop_begin(Call->args(), Info.NumSources), Info.flags(),
                    [&](const Value *Given, const Slot &Flag) {
                      const auto *Number = dyn_cast<ConstantInt>(Given);
                      return Number && Number->equalsInt(getFlag(Op, Flag));
                    });
}

CallInst *nvptx_ext::createCall(IRBuilderBase &B, const Operation &Op,
                                ArrayRef<Value *> Sources) {
  const IntrinsicInfo &Info = getIntrinsic(Op);
  assert(Sources.size() == Info.NumSources && "wrong number of sources");
  SmallVector<Value *> Arguments(Sources);
  for (const Slot &Flag : Info.flags())
    Arguments.push_back(
        B.getIntN(Flag.Type.getFixedSizeInBits(), getFlag(Op, Flag)));
  return B.CreateCall(declare(*B.GetInsertBlock()->getModule(), Info, Sources),
                      Arguments);
}

CallInst *nvptx_ext::callByName(IRBuilderBase &B, const Twine &Name,
                                Type *Result, ArrayRef<Value *> Operands) {
  auto *Type =
      FunctionType::get(Result, getTypes(Operands), /*isVarArg=*/false);
  return B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(Name.str(), Type),
      Operands);
}

StringRef nvptx_ext::dropSuffix(StringRef Name, StringRef Meant) {
  StringRef Rest = Name;
  for (size_t Parts = Meant.count('.') + 1; Parts > 0; --Parts)
    Rest = Rest.split('.').second;
  return Name.drop_back(Rest.size()).rtrim('.');
}

bool nvptx_ext::isNVVMIntrinsic(const Function &F) {
  return F.getIntrinsicID() != Intrinsic::not_intrinsic &&
         F.getName().starts_with(NVVMPrefix);
}
