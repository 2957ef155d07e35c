//===- ArbitraryFormat.cpp - llvm.convert.*.arbitrary.fp ------------------===//
//
// LLVM knows these two intrinsics from release 23 on. Before that its verifier
// checks nothing of a call, so all of that is done here.
//
//===----------------------------------------------------------------------===//

#include "Standard/Rounding.h"
#include "Standard/StandardFamilies.h"
#include "Target/Legality.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

static Expected<const FormatInfo &> findFormat(StringRef Callee,
                                               StringRef Name) {
  SmallVector<StringRef> Names;
  for (const FormatInfo &Info : getFormats()) {
    if (Info.getStorageBits() > 8 || Info.LLVMName.empty())
      continue;
    if (Info.LLVMName == Name)
      return Info;
    Names.push_back(Info.LLVMName);
  }
  return makeError("{0} cannot use the format '{1}'; use {2}", Callee, Name,
                   listAlternatives(Names));
}

/// \p Float is the call's floating-point type, which decides its shape.
static Error checkType(const CallInst &Call, Type *Float,
                       const FormatInfo &Format, bool Encodes) {
  LLVMContext &Ctx = Call.getContext();
  bool HasSign = Format.Encoding == FormatEncoding::FloatingPoint;
  Type *Code = Float->getWithNewType(
      Type::getIntNTy(Ctx, Format.MagnitudeBits + HasSign));
  Type *Text = Type::getMetadataTy(Ctx);
  FunctionType *Right =
      Encodes ? FunctionType::get(
                    Code, {Float, Text, Text, Type::getInt1Ty(Ctx)}, false)
              : FunctionType::get(Float, {Code, Text}, false);
  if (Call.getFunctionType() == Right)
    return Error::success();
  return makeError("{0} is declared as '{1}'; for {2}, declare it as '{3}'",
                   Call.getCalledFunction()->getName(), *Call.getFunctionType(),
                   Format.LLVMName, *Right);
}

static Expected<Value *> encodeAs(CallInst &Call, FormatID Source,
                                  const FormatInfo &To) {
  StringRef Callee = Call.getCalledFunction()->getName();
  const auto *Saturates = dyn_cast<ConstantInt>(Call.getArgOperand(3));
  if (!Saturates)
    return makeError(
        "the saturation of {0} is not a constant; make one call for "
        "each value, and select among the results",
        Callee);
  // Without saturation, an overflow is poison in a format that has no infinity.
  // So it may saturate all the same, which PTX has instructions for.
  Operation Op{Conversion, Source, To.ID};
  if (Saturates->isOne() || !To.HasInfinity)
    Op = Op.withSaturation();

  SmallVector<StringRef> Legal;
  for (auto [Mode, Rounding] :
       {std::pair(RoundingMode::NearestTiesToEven, FPRoundingMode::ROUND_RN),
        std::pair(RoundingMode::TowardZero, FPRoundingMode::ROUND_RZ),
        std::pair(RoundingMode::TowardPositive, FPRoundingMode::ROUND_RP)}) {
    Op.Rounding = Rounding;
    if (!hasLegalFlags(Op))
      continue;
    Legal.push_back(*convertRoundingModeToStr(Mode));
    if (Legal.back() != getMetadataText(Call.getArgOperand(2)))
      continue;
    IRBuilder<> B(&Call);
    return B.CreateTrunc(callConversion(B, Op, Call.getArgOperand(0)),
                         Call.getType());
  }
  return makeError("{0} cannot round to {1} with '{2}'; use {3}", Callee,
                   To.LLVMName, getMetadataText(Call.getArgOperand(2)),
                   listAlternatives(Legal));
}

static Value *decodeFrom(CallInst &Call, const FormatInfo &From,
                         FormatID Result) {
  IRBuilder<> B(&Call);
  Value *Code = Call.getArgOperand(0);
  Code = B.CreateZExt(
      Code, Code->getType()->getWithNewBitWidth(From.getStorageBits()));
  return callConversion(
      B, {Conversion, From.ID, Result, FPRoundingMode::ROUND_RN}, Code);
}

namespace {

class ArbitraryFormatFamily final : public FamilyDescriptor {
public:
  Expected<Value *> expand(Instruction &I, const Operation &Op,
                           const PTXTarget &) const override {
    auto &Call = cast<CallInst>(I);
    bool Encodes = Op.Operator == OpEncode;
    Expected<const FormatInfo &> Format = findFormat(
        Call.getCalledFunction()->getName(),
        Call.arg_size() > 1 ? getMetadataText(Call.getArgOperand(1)) : "");
    if (!Format)
      return Format.takeError();
    Type *Float = Call.getArgOperand(0)->getType()->getWithNewType(
        getIRType(Op.Source, I.getContext()));
    if (Error E = checkType(Call, Float, *Format, Encodes))
      return E;
    return Encodes ? encodeAs(Call, Op.Source, *Format)
                   : decodeFrom(Call, *Format, Op.Result);
  }
};

} // namespace

const FamilyDescriptor &nvptx_ext::getArbitraryFormatFamily() {
  static constexpr ArbitraryFormatFamily Descriptor{};
  return Descriptor;
}
