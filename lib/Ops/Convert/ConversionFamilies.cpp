//===- ConversionFamilies.cpp - The families of cvt -----------------------===//

#include "Ops/Convert/ConversionFamilies.h"
#include "Ops/Convert/Converter.h"
#include "Ops/Convert/FoldConversion.h"
#include "Ops/Convert/LowerConversion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvptx_ext;

/// \p Rounding and \p Last are the first and the last flag; each may be empty.
static std::string describeConversion(const Operation &Op, StringRef Rounding,
                                      StringRef Last) {
  SmallVector<StringRef> Flags = {Rounding, Op.Relu ? "relu" : "",
                                  Op.saturates() ? "satfinite" : "",
                                  Op.clearsNegativeZero() ? "pzo" : "", Last};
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
    if (Op.clearsNegativeZero())
      return any_of(getPlans(Op), [](const ConversionPlan &Plan) {
        return Plan.size() == 1;
      });
    // Emulation adds three things to PTX: more roundings, a double converts to
    // whatever a float does, and fp8 need not saturate.
    Operation InPTX = Op.withRounding(getFinalRounding(Op));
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
  Elements build(IRBuilderBase &, Converter &C, const Site &S,
                 const Scattered &In) const override {
    return C.convert(S.Op, In);
  }
  bool commutesWithShuffles(const Site &) const override { return true; }
  bool canPair() const override { return true; }
  bool canFoldRelu() const override { return true; }
};

/// The second operand has the scales.
class FamilyWithScales : public CvtFamily {
public:
  std::optional<APInt> fold(const Operation &Op, ArrayRef<APInt> Sources,
                            const Function &) const override {
    return foldScaledConversion(Op, Sources[0], Sources[1]);
  }
  OperandFacts findFacts(const Site &S) const override {
    return {findOperandFacts(S).NoNaN &&
            isNeverNaNCode(S.I->getOperand(1), UE8M0, *S.I)};
  }
  Elements build(IRBuilderBase &B, Converter &C, const Site &S,
                 const Scattered &In) const override {
    return C.convertScaled(S.Op, In,
                           Elements::fromValue(B, UE8M0, getScales(S)));
  }
  bool commutesWithShuffles(const Site &S) const override {
    return !getScales(S)->getType()->isVectorTy();
  }

private:
  /// One scale if all elements share it, and otherwise the vector of them.
  static Value *getScales(const Site &S) {
    Value *Scales = S.I->getOperand(1);
    Value *Shared =
        Scales->getType()->isVectorTy() ? getSplatValue(Scales) : nullptr;
    return Shared ? Shared : Scales;
  }
};

class ScaledFamily final : public FamilyWithScales {
public:
  bool hasLegalFlags(const Operation &Op) const override {
    SmallVector<Operation, 2> Pieces = getPieces(Op);
    return Pieces.empty() ? CvtFamily::hasLegalFlags(Op)
                          : Op.Rounding == FPRoundingMode::ROUND_RN &&
                                !Op.clearsNegativeZero() &&
                                all_of(Pieces, [](const Operation &Piece) {
                                  return get(Piece).hasLegalFlags(Piece);
                                });
  }
  bool isNative(const Operation &Op, const PTXTarget &Target) const override {
    SmallVector<Operation, 2> Pieces = getPieces(Op);
    return CvtFamily::isNative(Op, Target) ||
           (!Pieces.empty() && all_of(Pieces, [&](const Operation &Piece) {
             return CvtFamily::isNative(Piece, Target);
           }));
  }
  const Form *findMissingForm(const Operation &Op,
                              const PTXTarget &Target) const override {
    if (isNative(Op, Target))
      return nullptr;
    for (const Operation &Piece : getPieces(Op))
      if (!CvtFamily::isNative(Piece, Target))
        return CvtFamily::findMissingForm(Piece, Target);
    return CvtFamily::findMissingForm(Op, Target);
  }
  std::string describe(const Operation &Op) const override {
    return describeConversion(Op, getRoundingWord(Op), "scaled");
  }

private:
  /// The plain conversions that make up \p Op, with a product in float between
  /// them. Empty for s2f6 and ue5m3, whose plain forms are no older than their
  /// scaled ones.
  static SmallVector<Operation, 2> getPieces(const Operation &Op) {
    SmallVector<Operation, 2> Pieces;
    if (!isMiniFloat(Op.Source) && !isMiniFloat(Op.Result))
      return Pieces;
    if (Op.Source != Float)
      Pieces.push_back({Conversion, Op.Source, Float});
    if (Op.Result != Float)
      Pieces.push_back(Op.between(Float, Op.Result));
    return Pieces;
  }
};

class ScaledFTZFamily final : public FamilyWithScales {
public:
  std::string describe(const Operation &Op) const override {
    return describeConversion(Op, getRoundingWord(Op), "scaled, ftz");
  }
};

/// It does not fold, because random bits are constant only in tests.
class StochasticFamily final : public CvtFamily {
public:
  std::string describe(const Operation &Op) const override {
    return describeConversion(Op, "rs", "");
  }
  Elements build(IRBuilderBase &, Converter &C, const Site &S,
                 const Scattered &In) const override {
    return C.convertStochastically(S.Op, In, S.I->getOperand(1));
  }
  bool canFoldRelu() const override { return true; }
};

} // namespace

const CvtFamily &CvtFamily::get(const Operation &Op) {
  static constexpr PlainFamily Plain{};
  static constexpr ScaledFamily WithScale{};
  static constexpr ScaledFTZFamily WithScaleAndFlush{};
  static constexpr StochasticFamily WithRandomBits{};
  if (Op.Family == Scaled)
    return WithScale;
  if (Op.Family == ScaledFTZ)
    return WithScaleAndFlush;
  if (Op.Family == Stochastic)
    return WithRandomBits;
  assert(Op.Family == Conversion && "not a conversion");
  return Plain;
}
