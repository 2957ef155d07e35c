//===- Intrinsics.cpp - Recognising and checking our intrinsics -----------===//

#include "IR/Intrinsics.h"
#include "IR/Typos.h"
#include "Target/Legality.h"
#include "Target/NVVMRules.h"
#include "Target/Wording.h"
#include "llvm/ADT/SmallVectorExtras.h"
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

FunctionType *nvptx_ext::getIntrinsicType(const IntrinsicInfo &Info,
                                          ArrayRef<Type *> Given) {
  LLVMContext &Ctx = Given[0]->getContext();
  SmallVector<Type *, 4> Parameters =
      getFamily(Info.Family).getSourceTypes(Info, Given);
  Type *Result = Parameters[0]->getWithNewType(getIRType(Info.Result, Ctx));
  for (const FlagParameter &Flag : getFlagParameters(Info))
    Parameters.push_back(Type::getIntNTy(Ctx, Flag.Bits));
  return FunctionType::get(Result, Parameters, /*isVarArg=*/false);
}

static SmallVector<Type *> getTypes(ArrayRef<Value *> Values) {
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

CallInst *nvptx_ext::createCall(IRBuilderBase &B, const Operation &Op,
                                ArrayRef<Value *> Sources) {
  const IntrinsicInfo &Info = getIntrinsic(Op);
  Value *Flags[] = {B.getInt8(to_underlying(Op.Rounding)),
                    B.getInt8(to_underlying(Op.Saturation)),
                    B.getInt1(Op.Relu)};
  SmallVector<Value *> Arguments(Sources);
  append_range(Arguments, ArrayRef(Flags).slice(Info.FirstFlag, Info.NumFlags));
  return B.CreateCall(declare(*B.GetInsertBlock()->getModule(), Info, Sources),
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
       zip(Sources, getIntrinsicType(Info, getTypes(Sources))->params()))
    if (Source->getType() != Right)
      return makeError("{0} takes no operand of type '{1}' here; use '{2}'",
                       Info.Name, *Source->getType(), *Right);
  return Error::success();
}

/// The types that decide the shape of \p F. The first decides its overload.
static ArrayRef<Type *> getGivenTypes(const Function &F) {
  FunctionType *Type = F.getFunctionType();
  return F.arg_empty() ? Type->subtypes() : Type->params();
}

static Error explainType(const Function &F, Type *Source,
                         ArrayRef<const IntrinsicInfo *> Overloads) {
  SmallVector<StringRef> Formats;
  for (const IntrinsicInfo *Info : Overloads) {
    if (Overloads.size() == 1 ||
        Source->getScalarType() == getIRType(Info->Source, F.getContext()))
      return makeError("{0} is declared as '{1}'; declare it as '{2}'",
                       F.getName(), *F.getFunctionType(),
                       *getIntrinsicType(*Info, getGivenTypes(F)));
    Formats.push_back(getFormatInfo(Info->Source).Name);
  }
  return makeError("{0} needs operands of type {1}, or vectors of them, but is "
                   "declared as '{2}'; {3}",
                   F.getName(), listAlternatives(Formats), *F.getFunctionType(),
                   Source->isIntOrIntVectorTy()
                       ? "use srem or urem for integers"
                       : "convert the operands");
}

/// The records of the intrinsic that \p Name names, one for each element type.
static SmallVector<const IntrinsicInfo *> findOverloads(StringRef Name) {
  SmallVector<const IntrinsicInfo *> Overloads;
  for (const IntrinsicInfo &Info : getIntrinsics())
    if (Name.starts_with(Info.Name) && dropSuffix(Name, Info.Name) == Info.Name)
      Overloads.push_back(&Info);
  return Overloads;
}

const IntrinsicInfo *nvptx_ext::findIntrinsic(const Function &F) {
  for (const IntrinsicInfo *Info : findOverloads(F.getName()))
    if (F.getFunctionType() == getIntrinsicType(*Info, getGivenTypes(F)))
      return Info;
  return nullptr;
}

Expected<const IntrinsicInfo &> nvptx_ext::checkDeclaration(const Function &F) {
  Type *Source = getGivenTypes(F)[0];
  if (const IntrinsicInfo *Info = findIntrinsic(F);
      Info && !isUnwieldyVector(Source))
    return *Info;

  StringRef Name = F.getName();
  SmallVector<const IntrinsicInfo *> Overloads = findOverloads(Name);
  if (Overloads.empty())
    return makeError("unknown intrinsic {0}; did you mean {1}?", Name,
                     findNearestIntrinsic(Name));
  if (isUnwieldyVector(Source))
    return makeError("{0} needs a fixed vector of at most {1} elements, but "
                     "is declared with '{2}'; call it on parts of the vector",
                     Name, MaxVectorLength, *Source);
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
