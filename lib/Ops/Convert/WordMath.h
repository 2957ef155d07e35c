//===- WordMath.h - Arithmetic on the lanes of one word ---------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_CONVERT_WORDMATH_H
#define NVPTX_EXT_OPS_CONVERT_WORDMATH_H

#include "Target/Forms.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// Builds floating-point operations on i32 words. They are carriers for the
/// forms of WordMath.td, so that neither LLVM's optimizer nor the fast-math and
/// flush-to-zero settings of a function can change their results.
class WordMath {
public:
  /// \p Format is Float, Half or BFloat. For the last two, min and max need
  /// hasModernMinMax(). With \p NoNaN, no operand is a NaN.
  WordMath(llvm::IRBuilderBase &B, FormatID Format, const PTXTarget &Target,
           bool NoNaN);

  /// Whether \p Target has min and max for halves, and min.NaN and max.NaN.
  static bool hasModernMinMax(const PTXTarget &Target);

  FormatID getFormat() const { return Info.ID; }
  unsigned getLaneBits() const { return Info.getStorageBits(); }
  int getFractionBits() const { return Info.FractionBits; }
  int getBias() const { return Info.Bias; }

  /// A constant word that has these bits, or this number, in each lane.
  llvm::Value *bits(uint32_t Lane) const;
  llvm::Value *number(double Value) const;

  /// Whether the target has the form for \p Operator in this format.
  bool has(OperatorID Operator) const;

  llvm::Value *abs(llvm::Value *A) const;
  /// Not for Float.
  llvm::Value *neg(llvm::Value *A) const;
  /// Makes each subnormal a zero of its sign.
  llvm::Value *flush(llvm::Value *A) const;
  /// For Half only: all ones in each lane where \p A is greater, else zero.
  llvm::Value *greater(llvm::Value *A, llvm::Value *Limit) const;
  llvm::Value *mul(llvm::Value *A, llvm::Value *M) const;
  /// It rounds to nearest. Only Float has the \p Directed roundings.
  llvm::Value *fma(llvm::Value *A, llvm::Value *M, llvm::Value *C,
                   FPRoundingMode Directed = FPRoundingMode::NONE) const;
  /// For Float only.
  llvm::Value *mulTowardZero(llvm::Value *A, llvm::Value *M) const;
  /// These ignore a NaN, and put -0 below +0.
  llvm::Value *min(llvm::Value *A, llvm::Value *Limit) const;
  llvm::Value *max(llvm::Value *A, llvm::Value *Limit) const;
  /// These keep a NaN in \p A; for halves it becomes 0x7FFF.
  llvm::Value *minOrNaN(llvm::Value *A, llvm::Value *Limit) const;
  llvm::Value *maxOrNaN(llvm::Value *A, llvm::Value *Limit) const;
  /// For Float only. \p Limit is not subnormal, so flushing cannot matter.
  llvm::Value *compare(llvm::CmpInst::Predicate Test, llvm::Value *A,
                       llvm::Value *Limit) const;
  /// For Float only: \p Then if \p A is a NaN, and otherwise \p Else.
  llvm::Value *ifNaN(llvm::Value *A, llvm::Value *Then,
                     llvm::Value *Else) const;

  /// Each nibble of \p Selector picks one of the eight bytes.
  llvm::Value *permute(llvm::Value *Low, llvm::Value *High,
                       uint16_t Selector) const;
  /// The same, by the low half of the word \p Selector.
  llvm::Value *permute(llvm::Value *Low, llvm::Value *High,
                       llvm::Value *Selector) const;
  /// To the left, or for a negative \p Amount to the right.
  llvm::Value *shift(llvm::Value *A, int Amount) const;
  /// The bits of \p Ones where \p Mask is set, and elsewhere those of \p Zeros.
  llvm::Value *selectBits(uint32_t Mask, llvm::Value *Ones,
                          llvm::Value *Zeros) const;

  /// \p Constant, in a register of its own. ptxas would copy a constant from a
  /// uniform register for each prmt that reads it, so this one seems to depend
  /// on \p Any, which differs between threads.
  llvm::Value *pin(uint32_t Constant, llvm::Value *Any) const;
  /// From a word to the i16 that holds one byte, and back from up to four.
  /// ptxas merges these into the cvt that takes or gives the byte.
  llvm::Value *getByte(llvm::Value *Word, unsigned Index) const;
  llvm::Value *joinBytes(llvm::ArrayRef<llvm::Value *> Bytes) const;

private:
  llvm::Value *apply(OperatorID Operator,
                     llvm::ArrayRef<llvm::Value *> Words) const;

  llvm::IRBuilderBase &B;
  const FormatInfo &Info;
  const PTXTarget &Target;
  bool NoNaN;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_CONVERT_WORDMATH_H
