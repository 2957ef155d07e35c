//===- EmulateProduct.cpp - An mma from those that the target has ---------===//
//
// Identity: a sum over k does not depend on the order of k, if A and B agree.
// So each lane widens its own elements, and none moves to another lane.
//
// Method: narrow floats become halves or bfloats, exactly, for the tensor
// cores. A scale goes into the elements where that is exact, and otherwise into
// the sums.
//
// Bound: only the sums round. A tensor core cuts each term at 2^-24 of the
// largest, and no product has enough steps for that to add up to 2^-17.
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

/// What a lane has of its two rows of A, and of its column of B.
using Lines = std::array<Words, 3>;
constexpr unsigned ColumnOfB = 2;

class ProductEmulator : FragmentBuilder {
public:
  ProductEmulator(IRBuilderBase &B, const PTXTarget &Target, const Product &P,
                  ArrayRef<Value *> Operands);
  Words build(bool SumsInPlace);

private:
  /// The three operands that give the scales of A or of B.
  struct ScaleOperands {
    Value *Data, *FirstByte, *Lanes;
  };
  const ScaleOperands &getScales(unsigned Line) const {
    return Scales[Line == ColumnOfB];
  }
  /// The word with the scales of \p Line, from \p Data of the lane that has it.
  Value *readScales(unsigned Line, Value *Data);
  /// The scale of each of a line's two words, in bits 7 to 14 of a half each.
  Value *pairScales(unsigned Line, Value *Word);
  Value *selectByBlock(Value *IfEven, Value *IfOdd);
  Value *broadcast(Value *Pair, unsigned Index);

  Words accumulate(const Product &Step, ArrayRef<Words> Rows,
                   const Words &Column, Words Sums);
  Words accumulatePairs(FormatID Format, const Lines &Factors, Words Sums);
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
  Words multiplyByShuffles();

  const Product &P;
  Lines Codes;
  Words C;
  std::array<ScaleOperands, 2> Scales = {};
};

} // namespace

ProductEmulator::ProductEmulator(IRBuilderBase &B, const PTXTarget &Target,
                                 const Product &P, ArrayRef<Value *> Operands)
    : FragmentBuilder(B, Target), P(P) {
  Value *const *Next = Operands.begin();
  for (unsigned I : seq(2 * P.getWordsPerRow()))
    Codes[I % 2].push_back(*Next++);
  while (Codes[ColumnOfB].size() < P.getWordsPerRow())
    Codes[ColumnOfB].push_back(*Next++);
  while (C.size() < P.getSumWords())
    C.push_back(*Next++);
  if (P.NumBlocks != 0)
    Scales = {{{Next[0], Next[1], Next[2]}, {Next[3], Next[4], Next[5]}}};
}

/// The selector of A names a pair of lanes, and that of B one lane.
Value *ProductEmulator::readScales(unsigned Line, Value *Data) {
  Value *Lane = getScales(Line).Lanes;
  if (Line != ColumnOfB)
    Lane = B.CreateAdd(B.CreateShl(Lane, 1), B.getInt32(Line));
  return readInQuad(Data, Lane);
}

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

static const Product &getStep(StringRef Shape, StringRef Types) {
  return *findProduct(("mma.sync.aligned." + Shape + ".row.col" + Types).str());
}

Words ProductEmulator::accumulate(const Product &Step, ArrayRef<Words> Rows,
                                  const Words &Column, Words Sums) {
  unsigned Length = Step.getWordsPerRow();
  for (unsigned First = 0; First < Column.size(); First += Length) {
    Words Operands;
    for (unsigned I : seq(First, First + Length))
      for (const Words &Row : Rows)
        Operands.push_back(Row[I]);
    append_range(Operands, ArrayRef(Column).slice(First, Length));
    append_range(Operands, Sums);
    Sums = multiply(Step, Operands);
  }
  return Sums;
}

/// With the longest product of \p Format that the target has.
Words ProductEmulator::accumulatePairs(FormatID Format, const Lines &Factors,
                                       Words Sums) {
  std::string Types = formatv(".{0}.{1}.{1}.{0}", getFormatInfo(*P.Sum).PTX,
                              getFormatInfo(Format).PTX);
  const Product *Step = &getStep("m16n8k16", Types);
  if (!Step->Needs.isMetBy(Target))
    Step = &getStep("m16n8k8", Types);
  return accumulate(*Step, ArrayRef(Factors).drop_back(), Factors[ColumnOfB],
                    std::move(Sums));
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
  Lines Halves;
  std::array<int, 3> Biases = {};
  for (auto [Line, Given] : enumerate(Codes)) {
    Halves[Line].resize(2 * Given.size());
    for (auto [I, Word] : enumerate(Given)) {
      Pairs Wide = widenBytes(Word, *(Line == ColumnOfB ? P.B : P.A));
      Biases[Line] = Wide.Bias;
      if (SumsInPlace && Wide.Bias != 0)
        for (Value *&Pair : Wide.All)
          Pair = F16.mul(Pair, F16.number(std::ldexp(1, Wide.Bias)));
      Halves[Line][I] = Wide.All[0];
      Halves[Line][Given.size() + I] = Wide.All[1];
    }
  }
  if (SumsInPlace)
    return accumulatePairs(Half, Halves, C);
  Words Sums = accumulatePairs(Half, Halves, getZeros());
  int Bias = Biases[0] + Biases[ColumnOfB];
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
  const Product &Step =
      getStep("m8n8k16", P.Mnemonic.substr(P.Mnemonic.find(".s32")));
  Words D, Start = P.Saturates ? getZeros() : C;
  for (unsigned Row : {0, 1})
    append_range(D, accumulate(Step, Codes[Row], Codes[ColumnOfB],
                               {Start[2 * Row], Start[2 * Row + 1]}));
  if (P.Saturates)
    for (auto [Sum, Addend] : zip_equal(D, C))
      Sum = B.CreateBinaryIntrinsic(Intrinsic::sadd_sat, Sum, Addend);
  return D;
}

/// Each lane fetches its rows and its columns, and sums their products itself.
Words ProductEmulator::multiplyByShuffles() {
  auto GetFloats = [&](Value *Word) -> Words {
    if (P.A == TF32)
      return {B.CreateAnd(Word, ~0U << getFormatInfo(TF32).PaddingBits)};
    return widen(Word, 2, BFloat, Float);
  };
  Words D = C;
  for (unsigned I : seq(P.getWordsPerRow())) {
    for (unsigned Source : seq(4U)) {
      Value *Lane = B.getInt32(Source);
      std::array<Words, 2> Rows, Columns;
      for (unsigned N : {0, 1}) {
        Rows[N] = GetFloats(readInQuad(Codes[N][I], Lane));
        Columns[N] = GetFloats(readColumn(Codes[ColumnOfB][I], N, Lane));
      }
      for (auto [N, Sum] : enumerate(D))
        for (auto [X, Y] : zip_equal(Rows[N / 2], Columns[N % 2]))
          Sum = F32.fma(X, Y, Sum);
    }
  }
  return D;
}

Words ProductEmulator::build(bool SumsInPlace) {
  if (!P.Sum)
    return multiplyIntegers();
  if (isEmulatedByShuffles(P))
    return multiplyByShuffles();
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
