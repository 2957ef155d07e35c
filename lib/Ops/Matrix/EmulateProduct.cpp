//===- EmulateProduct.cpp - An mma from those that the target has ---------===//
//
// Identity: a sum over k does not depend on the order of k, if A and B agree.
// So each lane widens its own elements, and none moves to another lane.
//
// Method: narrow floats become halves or bfloats, exactly, for the tensor
// cores. A scale goes into the elements where that is exact, and otherwise into
// the sums. This code takes any operands; FastPath.h has a quicker way for some
// products, which takes most operands.
//
// Bound: only the sums round. A tensor core cuts each term at 2^-23 of the
// largest or below, and no product has enough steps for that to add up to
// 2^-17.
//
// Special cases: NaN and Inf stay what they are as they are widened.
//
//===----------------------------------------------------------------------===//

#include "Ops/Matrix/EmulateProduct.h"
#include "IR/Asm.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

class ProductEmulator : FragmentBuilder, ProductOperands {
public:
  ProductEmulator(IRBuilderBase &B, const PTXTarget &Target, const Product &P,
                  ArrayRef<Value *> Operands)
      : FragmentBuilder(B, Target), ProductOperands(P, Operands), P(P) {}
  Words build(bool SumsInPlace);

private:
  Value *readScales(unsigned Line, Value *Word) {
    return FragmentBuilder::readScales(*this, Line, Word);
  }
  /// The scale of each of a line's two words, in bits 7 to 14 of a half each.
  Value *pairScales(unsigned Line, Value *Word);
  Value *selectByBlock(Value *IfEven, Value *IfOdd);
  Value *broadcast(Value *Pair, unsigned Index);

  Words accumulatePairs(FormatID Format, const Lines &Factors, Words Sums) {
    return FragmentBuilder::accumulatePairs(Format, Factors, *P.Sum,
                                            std::move(Sums));
  }
  Words getZeros() { return Words(P.getSumWords(), B.getInt32(0)); }
  /// C + Sums * 2^Bias.
  Words addToC(const Words &Sums, int Bias);
  /// The same for \p Addends, and with the ue8m0 scales of \p Block too.
  Words addScaled(const Words &Sums, int Bias, unsigned Block, Words Addends);

  Words multiplyBytes(bool SumsInPlace);
  Words multiplyNVFP4();
  Words multiplyMXFP4();
  Words multiplyMXFP4ByBlocks();
  Words multiplyIntegers();
  Words multiplyIntegersAsHalves();
  /// \p Add adds the product of a word of A and a word of B to a sum.
  Words multiplyByShuffles(
      function_ref<Value *(Value *OfA, Value *OfB, Value *Sum)> Add);
  Words multiplyWideFloats();
  Words multiplyBits();

  const Product &P;
};

} // namespace

/// A word has half of k, across the quad. So if there are four blocks, the
/// upper two lanes hold the odd ones.
Value *ProductEmulator::selectByBlock(Value *IfEven, Value *IfOdd) {
  return B.CreateSelect(B.CreateIsNull(B.CreateAnd(getLane(), 2)), IfEven,
                        IfOdd);
}

Value *ProductEmulator::pairScales(unsigned Line, Value *Word) {
  Value *Selector = P.NumBlocks == 4
                        ? selectByBlock(B.getInt32(0x4240), B.getInt32(0x4341))
                        : B.CreateAdd(B.CreateMul(getScales(Line).FirstByte,
                                                  B.getInt32(0x0101)),
                                      B.getInt32(0x4140));
  return B.CreateShl(F16.permute(Word, B.getInt32(0), Selector), 7);
}

/// ptxas merges this form into the fma that takes it, but not a prmt.
Value *ProductEmulator::broadcast(Value *Pair, unsigned Index) {
  return callPureAsm(B,
                     formatv("{{ .reg .b16 %_h<2>; mov.b32 {{%_h0, %_h1}, $1; "
                             "mov.b32 $0, {{%_h{0}, %_h{0}}; }",
                             Index)
                         .str(),
                     B.getInt32Ty(), Pair);
}

Words ProductEmulator::addToC(const Words &Sums, int Bias) {
  Words D;
  for (auto [Sum, Addend] : zip_equal(Sums, C))
    D.push_back(F32.fma(Sum, F32.number(std::ldexp(1, Bias)), Addend));
  return D;
}

/// The product of two scales may be out of range, and so may that of a sum and
/// either scale. So a row's scale is split. A part between 2^-64 and 2^64 is
/// applied before the column's scale, and the rest after it. Then a step
/// overflows or underflows only if the result does.
Words ProductEmulator::addScaled(const Words &Sums, int Bias, unsigned Block,
                                 Words Addends) {
  auto Decode = [&](const ScaleOperands &Given) {
    Value *Byte = B.CreateAdd(Given.FirstByte, B.getInt32(0x4440 + Block));
    return widen(F32.permute(Given.Data, B.getInt32(0), Byte), 1, UE8M0,
                 Float)[0];
  };
  const ScaleOperands &OfB = getScales(ColumnOfB);
  for (unsigned Row : {0, 1}) {
    Value *Scale = readScales(Row, Decode(getScales(Row)));
    Value *Early =
        F32.min(F32.max(Scale, F32.number(0x1p-64)), F32.number(0x1p64));
    // This negates the exponent.
    Value *Late = F32.mul(Scale, B.CreateSub(F32.number(0x1p127), Early));
    Early = F32.mul(Early, F32.number(std::ldexp(1, Bias)));
    for (unsigned Column : {0, 1}) {
      unsigned I = 2 * Row + Column;
      Value *Other = readColumn(Decode(OfB), Column, OfB.Lanes);
      Addends[I] =
          F32.fma(F32.mul(F32.mul(Sums[I], Early), Other), Late, Addends[I]);
    }
  }
  return Addends;
}

/// To round as a B200 does, the low halves of the words come first, the sums
/// start from zero, and C comes last. With \p SumsInPlace they start from C, so
/// the bias is mended in the factors.
Words ProductEmulator::multiplyBytes(bool SumsInPlace) {
  std::array<SmallVector<Pairs, 2>, 3> Widened;
  // All words of A must have the same bias, and all of B.
  std::array<int, 2> Biases = {};
  for (auto [Line, Given] : enumerate(Codes)) {
    for (Value *Word : Given) {
      Widened[Line].push_back(
          widenBytes(Word, *(Line == ColumnOfB ? P.B : P.A)));
      if (int &Bias = Biases[Line == ColumnOfB]; !SumsInPlace)
        Bias = std::max(Bias, Widened[Line].back().Bias);
    }
  }
  Lines Halves;
  for (auto [Line, Given] : enumerate(Widened)) {
    for (unsigned Index : {0, 1}) {
      for (const auto &[All, Bias] : Given) {
        int Left = Bias - Biases[Line == ColumnOfB];
        Halves[Line].push_back(
            Left == 0 ? All[Index]
                      : F16.mul(All[Index], F16.number(std::ldexp(1, Left))));
      }
    }
  }
  if (SumsInPlace)
    return accumulatePairs(Half, Halves, C);
  Words Sums = accumulatePairs(Half, Halves, getZeros());
  int Bias = Biases[0] + Biases[1];
  return P.NumBlocks == 0 ? addToC(Sums, Bias) : addScaled(Sums, Bias, 0, C);
}

/// An e2m1 times a ue4m3 is a half. Both are widened with a biased exponent,
/// and the two biases cancel.
Words ProductEmulator::multiplyNVFP4() {
  int BiasOfScales = F16.getBias() - getFormatInfo(E4M3).Bias;
  Lines Halves;
  for (auto [Line, Given] : enumerate(Codes)) {
    Value *Both =
        pairScales(Line, readScales(Line, markNaNs(getScales(Line).Data)));
    for (auto [I, Word] : enumerate(Given)) {
      Pairs Wide = widenNibbles(Word, -BiasOfScales);
      int Left = Wide.Bias + BiasOfScales;
      Value *Scale = broadcast(
          Left == 0 ? Both : F16.mul(Both, F16.number(std::ldexp(1, Left))), I);
      for (Value *Pair : Wide.All)
        Halves[Line].push_back(F16.mul(Pair, Scale));
    }
  }
  return accumulatePairs(Half, Halves, C);
}

/// With a bias, an e2m1 times a ue8m0 is a bfloat.
Words ProductEmulator::multiplyMXFP4() {
  Lines BFloats;
  int Bias = 0;
  for (auto [Line, Given] : enumerate(Codes)) {
    // The scale with the code 0 does not mean zero, but 2^-127, which is a
    // subnormal bfloat.
    auto Decode = [&, Line = Line](Value *Word) {
      return BF16.max(pairScales(Line, Word), BF16.number(0x1p-127));
    };
    // If all lanes want the same two bytes, one decoding serves the whole quad.
    Value *Data = getScales(Line).Data;
    Value *Both = P.NumBlocks == 2 ? readScales(Line, Decode(Data))
                                   : Decode(readScales(Line, Data));
    Value *Offsets = getScaleOffsets(Both);
    for (auto [I, Word] : enumerate(Given)) {
      Pairs Wide =
          scaleNibbles(Word, broadcast(Both, I), broadcast(Offsets, I));
      append_range(BFloats[Line], Wide.All);
      Bias = Wide.Bias;
    }
  }
  return addToC(accumulatePairs(BFloat, BFloats, getZeros()), 2 * Bias);
}

/// Without bfloats, each block is a product of its own, whose sums are scaled.
Words ProductEmulator::multiplyMXFP4ByBlocks() {
  Words D = C;
  unsigned BlocksPerWord = P.NumBlocks / 2;
  for (unsigned Block : seq(P.NumBlocks)) {
    Lines Halves;
    for (auto [Line, Given] : enumerate(Codes)) {
      Value *Word = Given[Block / BlocksPerWord];
      if (Value *Zero = B.getInt32(0); BlocksPerWord == 2 && Line == ColumnOfB)
        Word = Block % 2 == 0 ? selectByBlock(Word, Zero)
                              : selectByBlock(Zero, Word);
      Halves[Line] = widenNibbles(Word, /*Wanted=*/0).All;
    }
    D = addScaled(accumulatePairs(Half, Halves, getZeros()), /*Bias=*/0, Block,
                  D);
  }
  return D;
}

/// Each row is a product of eight rows. Only the whole sum may saturate.
Words ProductEmulator::multiplyIntegers() {
  Words D, Start = P.Saturates ? getZeros() : C;
  const Product &Step =
      *findProduct(P.ElementBits == 8 ? "m8n8k16" : "m8n8k32",
                   P.Mnemonic.substr(P.Mnemonic.find(".s32")));
  for (unsigned Row : seq(P.M / 8))
    append_range(D, accumulate(Step, Codes[Row], Codes[ColumnOfB],
                               {Start[2 * Row], Start[2 * Row + 1]}));
  if (P.Saturates)
    for (auto [Sum, Addend] : zip_equal(D, C))
      Sum = B.CreateBinaryIntrinsic(Intrinsic::sadd_sat, Sum, Addend);
  return D;
}

/// The sums stay below 2^22, so they are exact in floats. Added to 1.5 * 2^23,
/// they are the low bits of the result.
Words ProductEmulator::multiplyIntegersAsHalves() {
  Lines Halves;
  for (auto [Line, Given] : enumerate(Codes))
    for (Value *Word : Given.empty() ? Codes[0] : Given)
      append_range(
          Halves[Line],
          widenIntegers(Word, P.ElementBits,
                        Line == ColumnOfB ? P.IsBSigned : P.IsASigned));
  Value *Origin = F32.number(0x1.8p23);
  Words Sums = accumulateOnVolta(Halves, Words(4, Origin)), D;
  for (auto [Addend, Sum] : zip_first(C, Sums)) {
    Value *Whole = B.CreateSub(Sum, Origin);
    D.push_back(P.Saturates ? B.CreateBinaryIntrinsic(Intrinsic::sadd_sat,
                                                      Whole, Addend)
                            : B.CreateAdd(Whole, Addend));
  }
  return D;
}

/// Each lane fetches its rows and its columns, and sums their products itself.
Words ProductEmulator::multiplyByShuffles(
    function_ref<Value *(Value *, Value *, Value *)> Add) {
  Words D = C;
  for (unsigned I : seq(P.getWordsPerRow())) {
    for (unsigned Source : seq(4U)) {
      Value *Lane = B.getInt32(Source);
      Words Columns = {readColumn(Codes[ColumnOfB][I], 0, Lane),
                       readColumn(Codes[ColumnOfB][I], 1, Lane)};
      for (unsigned Row : seq(P.M / 8)) {
        Value *OfA = readInQuad(Codes[Row][I], Lane);
        for (auto [Column, OfB] : enumerate(Columns))
          D[2 * Row + Column] = Add(OfA, OfB, D[2 * Row + Column]);
      }
    }
  }
  return D;
}

Words ProductEmulator::multiplyWideFloats() {
  auto GetFloats = [&](Value *Word) -> Words {
    if (P.A == TF32)
      return {B.CreateAnd(Word, ~0U << getFormatInfo(TF32).PaddingBits)};
    return widen(Word, 2, BFloat, Float);
  };
  return multiplyByShuffles([&](Value *OfA, Value *OfB, Value *Sum) {
    for (auto [X, Y] : zip_equal(GetFloats(OfA), GetFloats(OfB)))
      Sum = F32.fma(X, Y, Sum);
    return Sum;
  });
}

Words ProductEmulator::multiplyBits() {
  Instruction::BinaryOps Operator =
      P.Mnemonic.contains(".xor") ? Instruction::Xor : Instruction::And;
  return multiplyByShuffles([&](Value *OfA, Value *OfB, Value *Sum) {
    return B.CreateAdd(
        Sum, B.CreateUnaryIntrinsic(Intrinsic::ctpop,
                                    B.CreateBinOp(Operator, OfA, OfB)));
  });
}

Words ProductEmulator::build(bool SumsInPlace) {
  if (P.ElementBits == 1)
    return multiplyBits();
  if (!P.Sum)
    return Target.has(TuringTensorCores) ? multiplyIntegers()
                                         : multiplyIntegersAsHalves();
  if (P.A == BFloat || P.A == TF32)
    return multiplyWideFloats();
  if (P.A == Half)
    return accumulatePairs(Half, Codes, C);
  // Sums in halves have no range to spare for a bias.
  if (P.ElementBits == 8)
    return multiplyBytes(P.Sum == Half || (SumsInPlace && P.NumBlocks == 0));
  if (P.Scale == E4M3)
    return multiplyNVFP4();
  return Target.has(BFloatFMA) ? multiplyMXFP4() : multiplyMXFP4ByBlocks();
}

Words nvptx_ext::emulateProduct(IRBuilderBase &B, const PTXTarget &Target,
                                const Product &P, ArrayRef<Value *> Operands,
                                bool SumsInPlace) {
  return ProductEmulator(B, Target, P, Operands).build(SumsInPlace);
}
