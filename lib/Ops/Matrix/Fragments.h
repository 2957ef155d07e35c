//===- Fragments.h - What one lane does for a product -----------*- C++ -*-===//
//
// Four lanes, a quad, share two rows of A and one column of B. Each has a
// quarter of the elements along k, and the results of those two rows in two
// columns.
//
// All that is built here is pure. So LLVM merges what the products of a block
// have in common, and each fragment is widened once.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_OPS_MATRIX_FRAGMENTS_H
#define NVPTX_EXT_OPS_MATRIX_FRAGMENTS_H

#include "Ops/Convert/WordMath.h"
#include "Target/Products.h"

namespace nvptx_ext {

using Words = llvm::SmallVector<llvm::Value *, 8>;

inline constexpr uint32_t OneInEachByte = 0x01010101,
                          SignOfEachByte = 0x80 * OneInEachByte;

/// Pairs of halves or bfloats, which are 2^Bias times too small.
struct Pairs {
  Words All;
  int Bias = 0;
};

/// What a lane has of its two rows of A, and of its column of B.
using Lines = std::array<Words, 3>;
inline constexpr unsigned ColumnOfB = 2;

/// The three operands that give the scales of A or of B.
struct ScaleOperands {
  llvm::Value *Data, *FirstByte, *Lanes;
};

struct ProductOperands {
  /// \p Given are in the order of PTX.
  ProductOperands(const Product &P, llvm::ArrayRef<llvm::Value *> Given);

  const ScaleOperands &getScales(unsigned Line) const {
    return Scales[Line == ColumnOfB];
  }

  /// The second row is empty if the product has only eight.
  Lines Codes;
  Words C;
  std::array<ScaleOperands, 2> Scales = {};
};

class FragmentBuilder {
public:
  FragmentBuilder(llvm::IRBuilderBase &B, const PTXTarget &Target)
      : B(B), Target(Target), F16(B, Half, Target, /*NoNaN=*/false),
        BF16(B, BFloat, Target, /*NoNaN=*/false),
        F32(B, Float, Target, /*NoNaN=*/false) {}

  // Widen.cpp. Each keeps the order of the elements.
  /// The first \p Count elements of \p Word, by the general conversion.
  Words widen(llvm::Value *Word, unsigned Count, FormatID From, FormatID To);
  /// Four elements of \p Format, one to a byte, as halves.
  Pairs widenBytes(llvm::Value *Word, FormatID Format);
  /// Eight e2m1 as halves. They have the bias \p Wanted, unless the target has
  /// a cvt for them.
  Pairs widenNibbles(llvm::Value *Word, int Wanted);
  /// Eight e2m1 times a ue8m0, as bfloats. Both halves of \p Scale hold it, and
  /// those of \p Offset what getScaleOffsets makes of it.
  Pairs scaleNibbles(llvm::Value *Word, llvm::Value *Scale,
                     llvm::Value *Offset);
  llvm::Value *getScaleOffsets(llvm::Value *Scales);
  /// Each e4m3 keeps its magnitude, and its sign becomes whether it is a NaN.
  llvm::Value *markNaNs(llvm::Value *Word);
  /// The integers of \p Word as halves. This one changes their order.
  Words widenIntegers(llvm::Value *Word, unsigned Bits, bool IsSigned);
  /// Sums in halves or in floats as the other type, rounded to nearest.
  Words convertSums(const Words &Sums, FormatID From, FormatID To);

  // Steps.cpp.
  /// \p Sums plus the product, by as many of the instruction \p Step as it
  /// takes.
  Words accumulate(const Product &Step, llvm::ArrayRef<Words> Rows,
                   const Words &Column, Words Sums);
  /// The same for halves or bfloats, with the best instruction of the target.
  Words accumulatePairs(FormatID Format, const Lines &Factors, FormatID Sum,
                        Words Sums);

  // Volta.cpp. The factors are halves, and the sums floats.
  Words accumulateOnVolta(const Lines &Factors, const Words &Sums);

  // Warp.cpp.
  /// The instruction \p P itself.
  Words multiply(const Product &P, llvm::ArrayRef<llvm::Value *> Operands);
  /// Volta's m8n8k4, from two words of each factor and eight sums.
  Words multiplyQuadPairs(const Words &Row, const Words &Column,
                          const Words &Sums);
  llvm::Value *readLane(llvm::Value *Word, llvm::Value *Lane);
  /// \p Word of the lane \p Lane of this quad.
  llvm::Value *readInQuad(llvm::Value *Word, llvm::Value *Lane);
  /// \p Word of the lane \p Lane of another quad: the one whose elements of B
  /// go into the first or the second \p Column of this lane's results.
  llvm::Value *readColumn(llvm::Value *Word, unsigned Column,
                          llvm::Value *Lane);
  /// \p Word of the lane that has the scales of \p Line.
  llvm::Value *readScales(const ProductOperands &Given, unsigned Line,
                          llvm::Value *Word);
  /// The largest \p Word of the warp, without a sign.
  llvm::Value *findLargest(llvm::Value *Word);
  llvm::Value *holdsForAny(llvm::Value *Condition);
  llvm::Value *getLane();
  /// On integers.
  llvm::Value *multiplyAndAdd(llvm::Value *X, llvm::Value *Y,
                              llvm::Value *Addend);

protected:
  llvm::IRBuilderBase &B;
  const PTXTarget &Target;
  const WordMath F16, BF16, F32;

private:
  Words accumulateInPlace(const Lines &Factors, const Words &Sums);
  Words accumulateByHalves(const Lines &Factors, Words Sums);
  /// The word \p Index of a row, from the lanes \p EvenLane and the next. Lanes
  /// 0 and 1 of a quad get the first row, and the others the second.
  Words readRowPair(const Lines &Factors, unsigned Index,
                    llvm::Value *EvenLane);
  /// The bit \p From of the lane's number, moved to the place \p To.
  llvm::Value *moveLaneBit(int From, int To);

  /// Two words with a byte for each nibble: \p Encode of its value.
  std::array<llvm::Value *, 2>
  lookUp(llvm::Value *Word, llvm::function_ref<uint8_t(double)> Encode);
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_MATRIX_FRAGMENTS_H
