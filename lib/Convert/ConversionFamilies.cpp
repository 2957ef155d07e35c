//===- ConversionFamilies.cpp - The families of cvt -----------------------===//

#include "Convert/ConversionFamilies.h"
#include "Convert/Converter.h"
#include "Convert/FoldConversion.h"
#include "Convert/LowerConversion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvptx_ext;

/// \p Rounding and \p Last are the first and the last flag; each may be empty.
static std::string describeConversion(const Operation &Op, StringRef Rounding,
                                      StringRef Last) {
  SmallVector<StringRef, 4> Flags = {Rounding, Op.Relu ? "relu" : "",
                                     Op.saturates() ? "satfinite" : "", Last};
  erase(Flags, "");
  return formatv("{0} to {1}{2}", getFormatInfo(Op.Source).Name,
                 getFormatInfo(Op.Result).Name,
                 Flags.empty() ? "" : " (" + join(Flags, ", ") + ")");
}

static StringRef getRoundingWord(const Operation &Op) {
  return getModifier(Op.Rounding).substr(1);
}

bool CvtFamily::hasLegalFlags(const Operation &Op) const {
  return !getPlans(Op).empty();
}

bool CvtFamily::isNative(const Operation &Op, const PTXTarget &Target) const {
  return findNativePlan(Op, Target).has_value();
}

const Form *CvtFamily::findMissingForm(const Operation &Op,
                                       const PTXTarget &Target) const {
  return findFormMissingFromPlans(Op, Target);
}

Lowering CvtFamily::getLowering() const { return lowerConversions; }

namespace {

class PlainFamily final : public CvtFamily {
public:
  bool hasLegalFlags(const Operation &Op) const override {
    if (isExact(Op.Source, Op.Result) && Op.Rounding != FPRoundingMode::NONE &&
        Op.Rounding != FPRoundingMode::ROUND_RN)
      return false;
    // Emulation adds two things to PTX: a double converts to whatever a float
    // does, and fp8 need not saturate.
    Operation InPTX = Op;
    if (Op.Source == Double && Op.Result != Float)
      InPTX.Source = Float;
    if (isFP8(Op.Result))
      InPTX.Saturation = SaturationMode::SATFINITE;
    return CvtFamily::hasLegalFlags(InPTX);
  }
  std::string describe(const Operation &Op) const override {
    return describeConversion(Op, getRoundingWord(Op), "");
  }
  std::optional<APInt> fold(const Operation &Op, ArrayRef<APInt> Sources,
                            const Function &) const override {
    return foldConversion(Op, Sources[0]);
  }
  Elements build(Converter &C, const Operation &Op, const Elements &In,
                 const Instruction &) const override {
    return C.convert(Op, In);
  }
  bool canPair() const override { return true; }
  bool canFoldRelu() const override { return true; }
};

class ScaledFamily final : public CvtFamily {
public:
  SmallVector<Type *, 4> getSourceTypes(const IntrinsicInfo &Info,
                                        Type *Like) const override {
    LLVMContext &Ctx = Like->getContext();
    return {Like->getWithNewType(getIRType(Info.Source, Ctx)),
            Like->getWithNewType(getIRType(UE8M0, Ctx))};
  }
  std::string describe(const Operation &Op) const override {
    return describeConversion(Op, getRoundingWord(Op), "scaled");
  }
  std::optional<APInt> fold(const Operation &Op, ArrayRef<APInt> Sources,
                            const Function &) const override {
    return foldScaledConversion(Op, Sources[0], Sources[1]);
  }
  Elements build(Converter &C, const Operation &Op, const Elements &In,
                 const Instruction &Call) const override {
    return C.convertScaled(Op, In, Call.getOperand(1));
  }
};

/// It does not fold, because random bits are constant only in tests.
class StochasticFamily final : public CvtFamily {
public:
  /// One word of random bits serves one instruction, so a call takes as many
  /// elements as that does.
  SmallVector<Type *, 4> getSourceTypes(const IntrinsicInfo &Info,
                                        Type *Like) const override {
    LLVMContext &Ctx = Like->getContext();
    const Form *F =
        find_if(getForms(), [&](const Form &F) { return F.Op.isOf(Info); });
    return {FixedVectorType::get(getIRType(Info.Source, Ctx), F->Lanes),
            Type::getInt32Ty(Ctx)};
  }
  std::string describe(const Operation &Op) const override {
    return describeConversion(Op, "rs", "");
  }
  Elements build(Converter &C, const Operation &Op, const Elements &In,
                 const Instruction &Call) const override {
    return C.convertStochastically(Op, In, Call.getOperand(1));
  }
  bool canFoldRelu() const override { return true; }
};

} // namespace

const FamilyDescriptor &nvptx_ext::getConversionFamily() {
  static constexpr PlainFamily Descriptor{};
  return Descriptor;
}

const FamilyDescriptor &nvptx_ext::getScaledFamily() {
  static constexpr ScaledFamily Descriptor{};
  return Descriptor;
}

const FamilyDescriptor &nvptx_ext::getStochasticFamily() {
  static constexpr StochasticFamily Descriptor{};
  return Descriptor;
}

const FamilyDescriptor &nvptx_ext::getWordArithmeticFamily() {
  static constexpr FamilyDescriptor Descriptor{};
  return Descriptor;
}
