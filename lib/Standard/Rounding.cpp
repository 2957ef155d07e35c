//===- Rounding.cpp - Rounding once, in any mode --------------------------===//
//
// PTX rounds float and double arithmetic in four modes. The rest goes through a
// wider format, in a way that gives what one rounding would:
//
// Toward zero, +Inf or -Inf: round twice in the same direction.
//
// To nearest, ties to even: of the two wider neighbours take the odd one. It is
// no tie and no value of the narrow format, unless the exact value is.
//
// To nearest, ties away: round toward zero, and set the last bit of a finite
// value. That moves a tie away from zero, and no value across a tie.
//
//===----------------------------------------------------------------------===//

#include "Standard/Rounding.h"
#include "IR/Intrinsics.h"
#include "Target/Legality.h"
#include "Target/NVVMRules.h"
#include "Target/Wording.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

StringRef nvptx_ext::getMetadataText(const Value *Operand) {
  const auto *Wrapper = dyn_cast<MetadataAsValue>(Operand);
  const auto *Text =
      Wrapper ? dyn_cast<MDString>(Wrapper->getMetadata()) : nullptr;
  return Text ? Text->getString() : "";
}

FPRoundingMode nvptx_ext::getRounding(const Instruction &I) {
  for (const Value *Operand : I.operand_values()) {
    std::optional<RoundingMode> Mode =
        convertStrToRoundingMode(getMetadataText(Operand));
    if (Mode == RoundingMode::TowardZero)
      return FPRoundingMode::ROUND_RZ;
    if (Mode == RoundingMode::TowardPositive)
      return FPRoundingMode::ROUND_RP;
    if (Mode == RoundingMode::TowardNegative)
      return FPRoundingMode::ROUND_RM;
    if (Mode == RoundingMode::NearestTiesToAway)
      return FPRoundingMode::ROUND_RNA;
  }
  return FPRoundingMode::ROUND_RN;
}

Error nvptx_ext::checkRounding(const Instruction &I, FormatID Result) {
  if (Result != Double || getRounding(I) != FPRoundingMode::ROUND_RNA)
    return Error::success();
  return makeError("{0} cannot round a double with round.tonearestaway, which "
                   "PTX lacks; use round.tonearest",
                   cast<CallInst>(I).getCalledFunction()->getName());
}

Value *nvptx_ext::callConversion(IRBuilderBase &B, const Operation &Op,
                                 Value *X) {
  CallInst *Call = createCall(B, Op, X);
  Call->addFnAttr(Attribute::get(B.getContext(), EmulateOption));
  return Call;
}

static Value *convertScalar(IRBuilderBase &B, Value *X, FormatID Result,
                            FPRoundingMode Rounding) {
  FormatID Source = *findFloatFormat(X->getType());
  return Source == Result
             ? X
             : callConversion(B, {Conversion, Source, Result, Rounding}, X);
}

Value *nvptx_ext::widenExactly(IRBuilderBase &B, Value *X, FormatID Result) {
  return convertScalar(B, X, Result, FPRoundingMode::NONE);
}

static Value *getBits(IRBuilderBase &B, Value *X) {
  return B.CreateBitCast(X, B.getIntNTy(X->getType()->getScalarSizeInBits()));
}

Value *nvptx_ext::narrowTo(IRBuilderBase &B, Value *X, FormatID Result,
                           FPRoundingMode Rounding) {
  if (Rounding != FPRoundingMode::ROUND_RNA ||
      findFloatFormat(X->getType()) == Result)
    return convertScalar(B, X, Result, Rounding);
  Value *Bits = getBits(B, X);
  Value *Infinity = getBits(B, ConstantFP::getInfinity(X->getType()));
  Value *IsFinite = B.CreateICmpNE(B.CreateAnd(Bits, Infinity), Infinity);
  Value *Odd = B.CreateOr(Bits, B.CreateZExt(IsFinite, Bits->getType()));
  return convertScalar(B, B.CreateBitCast(Odd, X->getType()), Result,
                       FPRoundingMode::ROUND_RN);
}

Value *nvptx_ext::roundToIntegral(IRBuilderBase &B, Value *X,
                                  FPRoundingMode Rounding) {
  Intrinsic::ID ID = Rounding == FPRoundingMode::ROUND_RN   ? Intrinsic::rint
                     : Rounding == FPRoundingMode::ROUND_RZ ? Intrinsic::trunc
                     : Rounding == FPRoundingMode::ROUND_RP ? Intrinsic::ceil
                     : Rounding == FPRoundingMode::ROUND_RM ? Intrinsic::floor
                                                            : Intrinsic::round;
  return B.CreateUnaryIntrinsic(
      ID, widenExactly(B, X, getWorkingFormat(*findFloatFormat(X->getType()))));
}

Value *nvptx_ext::roundOnce(IRBuilderBase &B, FormatID Result,
                            FPRoundingMode Rounding, RoundedBuilder Build) {
  if (Rounding == FPRoundingMode::ROUND_RNA)
    return narrowTo(
        B, Build(Result == Float ? Double : Float, FPRoundingMode::ROUND_RZ),
        Result, Rounding);
  if (Result == Float || Result == Double)
    return Build(Result, Rounding);
  if (Rounding != FPRoundingMode::ROUND_RN)
    return narrowTo(B, Build(Float, Rounding), Result, Rounding);

  Value *Below = Build(Float, FPRoundingMode::ROUND_RM);
  Value *Above = Build(Float, FPRoundingMode::ROUND_RP);
  Value *IsBelowOdd = B.CreateTrunc(getBits(B, Below), B.getInt1Ty());
  return narrowTo(B, B.CreateSelect(IsBelowOdd, Below, Above), Result,
                  Rounding);
}

Value *nvptx_ext::buildPowerOfTwo(IRBuilderBase &B, Value *Exponent,
                                  FormatID Format) {
  const FormatInfo &Info = getFormatInfo(Format);
  Type *Bits = B.getIntNTy(Info.getStorageBits());
  Value *Field = B.CreateAdd(B.CreateSExtOrTrunc(Exponent, Bits),
                             ConstantInt::get(Bits, Info.Bias));
  return B.CreateBitCast(B.CreateShl(Field, Info.FractionBits),
                         getIRType(Format, B.getContext()));
}

Value *nvptx_ext::callNVVM(IRBuilderBase &B, const Twine &Name, FormatID Result,
                           ArrayRef<Value *> Operands) {
  auto Parameters =
      map_to_vector(Operands, [](Value *V) { return V->getType(); });
  auto *Type = FunctionType::get(getIRType(Result, B.getContext()), Parameters,
                                 /*isVarArg=*/false);
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          (NVVMPrefix + Name).str(), Type),
                      Operands);
}

Value *nvptx_ext::callRounded(IRBuilderBase &B, StringRef Stem,
                              FPRoundingMode Rounding, bool Flushes,
                              ArrayRef<Value *> Operands) {
  FormatID Format = *findFloatFormat(Operands[0]->getType());
  StringRef Suffix = Format == Double ? ".d" : Flushes ? ".ftz.f" : ".f";
  return callNVVM(B, Stem + getModifier(Rounding) + Suffix, Format, Operands);
}
