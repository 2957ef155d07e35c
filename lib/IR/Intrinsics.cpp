//===- Intrinsics.cpp - Recognising and checking our intrinsics -----------===//

#include "IR/Intrinsics.h"
#include "IR/Spelling.h"
#include "Target/Legality.h"
#include "Target/NVVMRules.h"
#include "Target/Wording.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
struct FlagParameter {
  StringLiteral Name;
  unsigned Bits;
  ArrayRef<StringLiteral> (*GetValueNames)();
};
} // namespace

static constexpr FlagParameter FlagParameters[] = {
    {"rounding", 8, getRoundingNames},
    {"saturation", 8, getSaturationNames},
    {"relu", 1, nullptr}};

static ArrayRef<FlagParameter> getFlagParameters(const IntrinsicInfo &Info) {
  return ArrayRef(FlagParameters).slice(Info.FirstFlag, Info.NumFlags);
}

Type *nvptx_ext::getIRType(FormatID Format, LLVMContext &Ctx) {
  return EVT(getFormatInfo(Format).IRType).getTypeForEVT(Ctx);
}

FunctionType *nvptx_ext::getIntrinsicType(const IntrinsicInfo &Info,
                                          Type *Like) {
  LLVMContext &Ctx = Like->getContext();
  if (std::optional<unsigned> Length = getFixedLength(Info))
    Like = FixedVectorType::get(Type::getFloatTy(Ctx), *Length);
  SmallVector<Type *, 4> Parameters(
      Info.NumSources, Like->getWithNewType(getIRType(Info.Source, Ctx)));
  if (Info.Family == Stochastic)
    Parameters[1] = Type::getInt32Ty(Ctx);
  if (Info.Family == Scaled)
    Parameters[1] = Like->getWithNewType(getIRType(UE8M0, Ctx));
  for (const FlagParameter &Flag : getFlagParameters(Info))
    Parameters.push_back(Type::getIntNTy(Ctx, Flag.Bits));
  return FunctionType::get(Like->getWithNewType(getIRType(Info.Result, Ctx)),
                           Parameters, /*isVarArg=*/false);
}

const IntrinsicInfo *nvptx_ext::findRemainder(Type *T) {
  for (const IntrinsicInfo &Info : getIntrinsics())
    if (Info.Family == Remainder &&
        getIRType(Info.Source, T->getContext()) == T)
      return &Info;
  return nullptr;
}

/// A declaration of \p Info for operands that have the shape of \p Like.
static Function *declare(Module &M, const IntrinsicInfo &Info, Type *Like) {
  FunctionType *Type = getIntrinsicType(Info, Like);
  auto *Vector = dyn_cast<FixedVectorType>(Like);
  std::string Name =
      formatv("{0}.{1}{2}", Info.Name,
              Vector ? "v" + utostr(Vector->getNumElements()) : "",
              getFormatInfo(Info.Source).PTX);
  Function *F = M.getFunction(Name);
  // If the name is taken, LLVM adds to the suffix, which means nothing.
  return F && F->getFunctionType() == Type
             ? F
             : Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
}

CallInst *nvptx_ext::createCall(IRBuilderBase &B, const Operation &Op,
                                ArrayRef<Value *> Sources) {
  const IntrinsicInfo &Info = getIntrinsic(Op);
  Value *Flags[] = {B.getInt8(to_underlying(Op.Rounding)),
                    B.getInt8(to_underlying(Op.Saturation)),
                    B.getInt1(Op.Relu)};
  SmallVector<Value *> Arguments(Sources);
  append_range(Arguments, ArrayRef(Flags).slice(Info.FirstFlag, Info.NumFlags));
  return B.CreateCall(
      declare(*B.GetInsertBlock()->getModule(), Info, Sources[0]->getType()),
      Arguments);
}

bool nvptx_ext::isOurDeclaration(const Function &F) {
  return F.isIntrinsic() && F.getIntrinsicID() == Intrinsic::not_intrinsic &&
         F.isDeclaration() &&
         (F.getName().starts_with_insensitive(NVVMPrefix) ||
          resemblesOurs(F.getName()));
}

SmallVector<Function *> nvptx_ext::findOurDeclarations(Module &M) {
  return to_vector(make_pointer_range(make_filter_range(M, isOurDeclaration)));
}

bool nvptx_ext::isUnwieldyVector(const Type *T) {
  const auto *Vector = dyn_cast<VectorType>(T);
  return Vector &&
         (Vector->isScalableTy() ||
          Vector->getElementCount().getFixedValue() > MaxVectorLength);
}

Error nvptx_ext::checkSources(const IntrinsicInfo &Info,
                              ArrayRef<Value *> Sources) {
  Type *First = Sources[0]->getType();
  if (isUnwieldyVector(First))
    return makeError("{0} takes no operand of type '{1}'; use a fixed vector "
                     "of at most {2} elements",
                     Info.Name, *First, MaxVectorLength);
  for (auto [Source, Right] :
       zip(Sources, getIntrinsicType(Info, First)->params()))
    if (Source->getType() != Right)
      return makeError("{0} takes no operand of type '{1}' here; use '{2}'",
                       Info.Name, *Source->getType(), *Right);
  return Error::success();
}

static Error explainType(const Function &F, Type *Source,
                         ArrayRef<const IntrinsicInfo *> Overloads) {
  SmallVector<StringRef> Formats;
  for (const IntrinsicInfo *Info : Overloads) {
    if (Overloads.size() == 1 ||
        Source->getScalarType() == getIRType(Info->Source, F.getContext()))
      return makeError("{0} is declared as '{1}'; declare it as '{2}'",
                       F.getName(), *F.getFunctionType(),
                       *getIntrinsicType(*Info, Source));
    Formats.push_back(getFormatInfo(Info->Source).Name);
  }
  return makeError("{0} needs operands of type {1}, or vectors of them, but is "
                   "declared as '{2}'; {3}",
                   F.getName(), listAlternatives(Formats), *F.getFunctionType(),
                   Source->isIntOrIntVectorTy()
                       ? "use srem or urem for integers"
                       : "convert the operands");
}

Expected<const IntrinsicInfo &> nvptx_ext::checkDeclaration(const Function &F) {
  StringRef Name = F.getName();
  SmallVector<const IntrinsicInfo *> Overloads;
  for (const IntrinsicInfo &Info : getIntrinsics())
    if (Name.starts_with(Info.Name) && dropSuffix(Name, Info.Name) == Info.Name)
      Overloads.push_back(&Info);
  if (Overloads.empty())
    return makeError("unknown intrinsic {0}; did you mean {1}?", Name,
                     findNearestIntrinsic(Name));

  Type *Source = F.arg_empty() ? F.getReturnType() : F.getArg(0)->getType();
  if (isUnwieldyVector(Source))
    return makeError("{0} needs a fixed vector of at most {1} elements, but "
                     "is declared with '{2}'; call it on parts of the vector",
                     Name, MaxVectorLength, *Source);
  for (const IntrinsicInfo *Info : Overloads)
    if (F.getFunctionType() == getIntrinsicType(*Info, Source))
      return *Info;
  return explainType(F, Source, Overloads);
}

static Expected<unsigned> readFlag(const FlagParameter &Flag, const Value *V,
                                   StringRef Callee) {
  const auto *Constant = dyn_cast<ConstantInt>(V);
  if (!Constant)
    return makeError("the {0} flag of {1} is not a constant; make one call for "
                     "each value, and select among the results",
                     Flag.Name, Callee);
  if (!Flag.GetValueNames ||
      Constant->getZExtValue() < Flag.GetValueNames().size())
    return Constant->getZExtValue();

  SmallVector<std::string> Values;
  for (auto [Value, Name] : enumerate(Flag.GetValueNames()))
    Values.push_back(formatv("{0} ({1})", Value, Name));
  return makeError("the {0} flag of {1} has the unknown value {2}; the values "
                   "are {3}",
                   Flag.Name, Callee, Constant->getSExtValue(),
                   listAlternatives(Values));
}

Expected<Operation> nvptx_ext::checkCall(const CallBase &Call,
                                         const IntrinsicInfo &Info) {
  const Function &Callee = *Call.getCalledFunction();
  unsigned Values[std::size(FlagParameters)] = {};
  for (auto [I, Flag] : enumerate(getFlagParameters(Info)))
    if (Error E = readFlag(Flag, Call.getArgOperand(Info.NumSources + I),
                           Callee.getName())
                      .moveInto(Values[Info.FirstFlag + I]))
      return E;
  Operation Op{Info.Family,
               Info.Source,
               Info.Result,
               static_cast<FPRoundingMode>(Values[0]),
               static_cast<SaturationMode>(Values[1]),
               Values[2] != 0};
  if (Error E = checkFlags(Op))
    return E;
  return Op;
}
