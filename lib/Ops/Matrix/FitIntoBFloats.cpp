//===- FitIntoBFloats.cpp - The fast path of fp8 with a scale -------------===//
//
// Identity: an fp8 times a ue8m0 is a bfloat, unless the scale is near an end
// of its range.
//
// Method: the bits move to where a bfloat has them, which leaves it too small
// by the difference of the biases. One multiplication mends that and applies
// the scale. The tensor core then adds to C itself.
//
// Bound: the factors are exact and normal, so only the sums round.
//
// Special cases: the vote fails for NaN and Inf, for a scale that would make an
// element subnormal, and for one above 2^bias, where the multiplier overflows.
// But zeros may have any tiny scale, as quantizers give them the lowest.
//
//===----------------------------------------------------------------------===//

#include "Ops/Matrix/FastPath.h"
#include <set>

using namespace llvm;
using namespace nvptx_ext;

/// The least e5m2 is 2^-16, and the least normal bfloat 2^-126.
static constexpr int LowestScale = -110;

namespace {

class BFloatsPath final : public FastPath, FragmentBuilder {
public:
  BFloatsPath(IRBuilderBase &B, const PTXTarget &Target, const Product &P,
              ArrayRef<ProductOperands> Group);
  Words multiply(const ProductOperands &Member, const Words &C) override;

private:
  const FormatInfo &getFormat(unsigned Line) const {
    return getFormatInfo(*(Line == ColumnOfB ? P.B : P.A));
  }
  /// The code of the scale of \p Line.
  Value *readScale(const ProductOperands &Member, unsigned Line);
  /// Whether something of this lane does not fit, in the lines \p Side.
  Value *findMisfit(ArrayRef<ProductOperands> Group, ArrayRef<unsigned> Side);

  const Product &P;
  /// For A and for B.
  std::array<Value *, 2> HasSideFailed;
};

} // namespace

Value *BFloatsPath::readScale(const ProductOperands &Member, unsigned Line) {
  const ScaleOperands &Given = Member.getScales(Line);
  Value *Selector = B.CreateAdd(Given.FirstByte, B.getInt32(0x4440));
  return readScales(Member, Line,
                    F32.permute(Given.Data, B.getInt32(0), Selector));
}

Value *BFloatsPath::findMisfit(ArrayRef<ProductOperands> Group,
                               ArrayRef<unsigned> Side) {
  const FormatInfo &Format = getFormat(Side[0]);
  // Adding this to a byte changes its sign only for a NaN or an Inf.
  Value *ToSign = B.getInt32((Format.ID == E4M3 ? 1 : 4) * OneInEachByte);
  Value *Changed = B.getInt32(0), *HasMisfit = B.getFalse();
  std::set<Words> Seen;
  for (const ProductOperands &Member : Group) {
    for (unsigned Line : Side) {
      const auto &[Data, FirstByte, Lanes] = Member.getScales(Line);
      const Words &Given = Member.Codes[Line];
      Words Key = {Given[0],  Given[1], Data,
                   FirstByte, Lanes,    B.getInt32(Line)};
      if (!Seen.insert(Key).second)
        continue;
      for (Value *Word : Given)
        Changed =
            B.CreateOr(B.CreateXor(Word, B.CreateAdd(Word, ToSign)), Changed);
      Value *Code = readScale(Member, Line);
      Value *IsTiny = B.CreateAnd(
          B.CreateICmpULT(Code, B.getInt32(BF16.getBias() + LowestScale)),
          B.CreateIsNotNull(B.CreateAnd(B.CreateOr(Given), ~SignOfEachByte)));
      Value *IsHuge =
          B.CreateICmpUGT(Code, B.getInt32(BF16.getBias() + Format.Bias));
      HasMisfit = B.CreateOr({IsTiny, HasMisfit, IsHuge});
    }
  }
  return B.CreateOr(B.CreateIsNotNull(B.CreateAnd(Changed, SignOfEachByte)),
                    HasMisfit);
}

/// Each side has its own vote, so that groups with the same A or the same B
/// share all work on it.
BFloatsPath::BFloatsPath(IRBuilderBase &B, const PTXTarget &Target,
                         const Product &P, ArrayRef<ProductOperands> Group)
    : FragmentBuilder(B, Target), P(P),
      HasSideFailed{holdsForAny(findMisfit(Group, {0, 1})),
                    holdsForAny(findMisfit(Group, ColumnOfB))} {
  HasFailed = B.CreateOr(HasSideFailed);
}

Words BFloatsPath::multiply(const ProductOperands &Member, const Words &C) {
  Lines BFloats;
  for (auto [Line, Given] : enumerate(Member.Codes)) {
    const FormatInfo &Format = getFormat(Line);
    // Each code becomes a finite bfloat, which a multiplier of zero wipes out.
    Value *ToExponents =
        B.CreateSelect(HasSideFailed[Line == ColumnOfB], B.getInt32(0),
                       BF16.bits(1U << BF16.getFractionBits()));
    Value *Multiplier = multiplyAndAdd(
        readScale(Member, Line), ToExponents,
        B.CreateMul(ToExponents, B.getInt32(BF16.getBias() - Format.Bias)));
    int ToPlace = BF16.getFractionBits() - Format.FractionBits;
    for (Value *Word : Given) {
      // These selectors extend each of two bytes with its sign.
      for (uint16_t Selector : {0x9180, 0xB3A2}) {
        Value *Extended = F16.permute(Word, B.getInt32(0), Selector);
        Value *Pair = B.CreateAnd(F16.shift(Extended, ToPlace),
                                  BF16.bits(0x8000 | 0x7F << ToPlace));
        BFloats[Line].push_back(BF16.mul(Pair, Multiplier));
      }
    }
  }
  return accumulatePairs(BFloat, BFloats, Float, C);
}

std::unique_ptr<FastPath>
nvptx_ext::fitIntoBFloats(IRBuilderBase &B, const PTXTarget &Target,
                          const Product &P, ArrayRef<ProductOperands> Group) {
  return std::make_unique<BFloatsPath>(B, Target, P, Group);
}
