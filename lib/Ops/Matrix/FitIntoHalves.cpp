//===- FitIntoHalves.cpp - The fast path of bf16 and tf32 -----------------===//
//
// Identity: a bfloat or a tf32 has no more fraction bits than a half. Times a
// power of two, it is a half, if its exponent is among the 30 that a half has.
//
// Method: all factors A of a group share one power, which brings the largest of
// them near the top exponent of a half. So do all factors B. An fma undoes
// both, and adds C.
//
// Bound: the factors are exact and normal, so only the sums round.
//
// Special cases: a zero fits. The vote fails for any other number below that
// range, for NaN and Inf, and if a lane's sizes add up to 2^64.
//
//===----------------------------------------------------------------------===//

#include "IR/Asm.h"
#include "Ops/Matrix/FastPath.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace nvptx_ext;

/// The range has its top between these, so that the product of both powers is a
/// normal float.
static constexpr double LowestTop = 0x1p-48, TopLimit = 0x1p64;
static constexpr unsigned NumNormalExponents = 30;

namespace {

/// The words of two neighbouring elements. For bfloats, both are the same one.
using SourcePair = std::pair<Value *, Value *>;

class HalvesPath final : public FastPath, FragmentBuilder {
public:
  HalvesPath(IRBuilderBase &B, const PTXTarget &Target, const Product &P,
             ArrayRef<ProductOperands> Group);
  Words multiply(const ProductOperands &Member, const Words &C) override;

private:
  /// All factors A, or all factors B.
  struct Side {
    MapVector<SourcePair, Value *> Halves;
    /// The float by which the halves are too small.
    Value *Power = nullptr;
    /// Whether an element of this lane does not fit.
    Value *HasMisfit = nullptr;
  };
  SmallVector<SourcePair, 2> getPairs(const Words &Line);
  Value *truncateToBFloats(SourcePair Pair);
  /// One lop3. Of plain IR, LLVM and ptxas would make longer code.
  Value *combineBits(Value *First, Value *Second, Value *Third, int Table);
  void fit(Side &Factors);

  const Product &P;
  std::array<Side, 2> Sides;
  Value *BothPowers = nullptr;
};

} // namespace

SmallVector<SourcePair, 2> HalvesPath::getPairs(const Words &Line) {
  if (P.A == TF32)
    return {{Line[0], Line.size() == 2 ? Line[1] : B.getInt32(0)}};
  return map_to_vector<2>(Line,
                          [](Value *Word) { return SourcePair(Word, Word); });
}

Value *HalvesPath::truncateToBFloats(SourcePair Pair) {
  return P.A == TF32 ? F16.permute(Pair.first, Pair.second, 0x7632)
                     : Pair.first;
}

Value *HalvesPath::combineBits(Value *First, Value *Second, Value *Third,
                               int Table) {
  return callPureAsm(B, "lop3.b32 $0, $1, $2, $3, " + Twine(Table) + ";",
                     B.getInt32Ty(), {First, Second, Third});
}

void HalvesPath::fit(Side &Factors) {
  // The three operands of a lop3, from which to write its table.
  constexpr int X = 0xF0, Y = 0xCC, Z = 0xAA;
  Value *Signs = BF16.number(-0.0), *Magnitudes = B.CreateNot(Signs);
  // A sum stands in for the largest size, since a maximum would run on the pipe
  // that is busiest. The low half is junk in the high one's fraction.
  Value *One = F32.number(1), *Total = F32.number(LowestTop);
  for (SourcePair Pair : make_first_range(Factors.Halves)) {
    Value *Sizes = B.CreateAnd(truncateToBFloats(Pair), Magnitudes);
    Total = F32.fma(F32.fma(B.CreateShl(Sizes, 16), One, Sizes), One, Total);
  }
  Value *Top = B.CreateAnd(findLargest(Total), F32.number(INFINITY));
  Factors.Power =
      B.CreateSub(Top, B.getInt32(F16.getBias() << F32.getFractionBits()));

  // Origin is the pair of bfloats that has the exponent of a half's zero.
  Value *Origin =
      B.CreateSub(F16.permute(Top, Top, 0x3232),
                  BF16.bits(NumNormalExponents << BF16.getFractionBits()));
  Value *LargestMisfit = B.CreateOr(
      Origin, BF16.bits(maskTrailingOnes<uint32_t>(BF16.getFractionBits())));
  int MoreBits = F16.getFractionBits() - BF16.getFractionBits();
  Value *LessOrigin = B.CreateNeg(B.CreateShl(Origin, MoreBits));
  Value *Lost = B.getInt32(0);
  for (auto &[Pair, Halves] : Factors.Halves) {
    Value *BFloats = truncateToBFloats(Pair);
    Value *Sizes = B.CreateAnd(BFloats, Magnitudes);
    // Read as halves, the bits keep their order. Only some that are too large
    // anyway become NaNs. The selector would refuse a form of ours, if the PTX
    // version is raised only for the products.
    Value *Fits = callPureAsm(B, "set.gt.u32.f16x2 $0, $1, $2;", B.getInt32Ty(),
                              {Sizes, LargestMisfit});
    Value *Kept = combineBits(Fits, Sizes, Origin, (X & Y) | (~X & Z));
    Halves = combineBits(BFloats, Signs,
                         B.CreateAdd(B.CreateShl(Kept, MoreBits), LessOrigin),
                         (X & Y) | Z);
    if (P.A == TF32) {
      Value *LastBits =
          B.CreateAnd(B.CreateLShr(F16.permute(Pair.first, Pair.second, 0x5410),
                                   16 - MoreBits),
                      F16.bits(maskTrailingOnes<uint32_t>(MoreBits)));
      Halves = B.CreateOr(Halves, LastBits);
      Sizes = B.CreateOr(Sizes, LastBits);
    }
    Lost = combineBits(Sizes, Fits, Lost, (X & ~Y) | Z);
  }
  Factors.HasMisfit = B.CreateOr(B.CreateIsNotNull(Lost),
                                 B.CreateICmpUGE(Top, F32.number(TopLimit)));
}

HalvesPath::HalvesPath(IRBuilderBase &B, const PTXTarget &Target,
                       const Product &P, ArrayRef<ProductOperands> Group)
    : FragmentBuilder(B, Target), P(P) {
  for (const ProductOperands &Member : Group)
    for (auto [Line, Given] : enumerate(Member.Codes))
      for (SourcePair Pair : getPairs(Given))
        Sides[Line == ColumnOfB].Halves.try_emplace(Pair);
  for (Side &Each : Sides)
    fit(Each);
  HasFailed = holdsForAny(B.CreateOr(Sides[0].HasMisfit, Sides[1].HasMisfit));
  // The halves are finite in any case, so this makes each product a zero.
  BothPowers = B.CreateSelect(HasFailed, B.getInt32(0),
                              F32.mul(Sides[0].Power, Sides[1].Power));
}

Words HalvesPath::multiply(const ProductOperands &Member, const Words &C) {
  Lines Halves;
  for (auto [Line, Given] : enumerate(Member.Codes))
    for (SourcePair Pair : getPairs(Given))
      Halves[Line].push_back(Sides[Line == ColumnOfB].Halves.lookup(Pair));
  Words D = accumulatePairs(Half, Halves, Float, Words(4, B.getInt32(0)));
  for (auto [Sum, Addend] : zip_equal(D, C))
    Sum = F32.fma(Sum, BothPowers, Addend);
  return D;
}

std::unique_ptr<FastPath>
nvptx_ext::fitIntoHalves(IRBuilderBase &B, const PTXTarget &Target,
                         const Product &P, ArrayRef<ProductOperands> Group) {
  return std::make_unique<HalvesPath>(B, Target, P, Group);
}
