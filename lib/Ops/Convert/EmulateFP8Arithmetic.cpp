//===- EmulateFP8Arithmetic.cpp - Arithmetic on four fp8 ------------------===//
//
// Identity: a float holds each operand, and each product within the range of
// fp8.
//
// Method: widen to float, compute, and narrow with our conversions.
//
// Bound: a sum is rounded to odd first, which prevents double rounding.
//
// Special cases: those of the narrowing, with or without saturation.
//
//===----------------------------------------------------------------------===//

#include "Ops/Convert/EmulateFP8Arithmetic.h"
#include "Ops/Convert/Converter.h"

using namespace llvm;
using namespace nvptx_ext;

/// Of the two neighbours of A * M + C, the odd one. An exact zero gets the sign
/// that it has when rounding to nearest.
static Value *fmaToOdd(IRBuilderBase &B, const WordMath &W, Value *A, Value *M,
                       Value *C) {
  Value *Down = W.fma(A, M, C, FPRoundingMode::ROUND_RM);
  return B.CreateSelect(B.CreateTrunc(Down, B.getInt1Ty()), Down,
                        W.fma(A, M, C, FPRoundingMode::ROUND_RP));
}

static Scattered findElements(IRBuilderBase &B, FP8Arithmetic::Source Source,
                              Value *Register) {
  Value *Word = B.CreateZExt(Register, B.getInt32Ty());
  // The native widening of fp6 expects zeros above each code.
  if (unsigned Bits = 1 + getFormatInfo(Source.Format).MagnitudeBits; Bits == 6)
    Word =
        B.CreateAnd(Word, APInt::getSplat(32, APInt::getLowBitsSet(8, Bits)));
  Scattered In{Source.Format};
  for (unsigned Lane : seq(FP8Arithmetic::Lanes))
    In.Fields.push_back({Word, Lane * Source.FieldBits});
  return In;
}

Value *nvptx_ext::emulateFP8Arithmetic(IRBuilderBase &B,
                                       const FP8Arithmetic &Statement,
                                       ArrayRef<Value *> Operands,
                                       const PTXTarget &Target) {
  Converter C(B, Target, OperandFacts());
  SmallVector<Elements, 3> Floats;
  for (auto [Source, Register] : zip_equal(Statement.sources(), Operands))
    Floats.push_back(C.convert({Conversion, Source.Format, Float},
                               findElements(B, Source, Register)));

  WordMath W(B, Float, Target, /*NoNaN=*/false);
  StringRef Stem = Statement.Mnemonic.split('.').first;
  Elements Results{Float, FP8Arithmetic::Lanes};
  for (auto [X, Y, Last] :
       zip_equal(Floats[0].Words, Floats[1].Words, Floats.back().Words))
    Results.Words.push_back(
        Stem == "mul" ? W.mul(X, Y)
        : Stem == "fma"
            ? fmaToOdd(B, W, X, Y, Last)
            : fmaToOdd(B, W, Y, W.number(Stem == "add" ? 1 : -1), X));
  Operation Narrow{Conversion, Float, Statement.Result,
                   FPRoundingMode::ROUND_RN};
  return C
      .convert(Narrow.with(SaturationMode::SATFINITE, Statement.Saturates),
               Scattered::fromElements(Results))
      .Words[0];
}
