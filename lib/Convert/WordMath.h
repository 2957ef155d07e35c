//===- WordMath.h - Arithmetic on one float or two halves -------*- C++ -*-===//

#ifndef NVPTX_EXT_CONVERT_WORDMATH_H
#define NVPTX_EXT_CONVERT_WORDMATH_H

#include "Target/Forms.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// Builds floating-point operations on i32 words. They are carriers for the
/// forms of WordMath.td, so that neither LLVM's optimizer nor the fast-math and
/// flush-to-zero settings of a function can change their results.
class WordMath {
public:
  /// \p Format is Float or Half. For Half, min and max need hasModernMinMax().
  WordMath(llvm::IRBuilderBase &B, FormatID Format, const PTXTarget &Target);

  /// Whether \p Target has min and max for halves, and min.NaN and max.NaN.
  static bool hasModernMinMax(const PTXTarget &Target);

  FormatID getFormat() const { return Info.ID; }
  unsigned getLaneBits() const { return Info.getStorageBits(); }
  int getFractionBits() const { return Info.FractionBits; }
  int getBias() const { return Info.Bias; }

  /// A constant word that has these bits, or this number, in each lane.
  llvm::Value *bits(uint32_t Lane) const;
  llvm::Value *number(double Value) const;

  llvm::Value *abs(llvm::Value *A) const;
  llvm::Value *fma(llvm::Value *A, llvm::Value *M, llvm::Value *C) const;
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
  llvm::Value *isNaN(llvm::Value *A) const;

  /// Each nibble of \p Selector picks one of the eight bytes.
  llvm::Value *permute(llvm::Value *Low, llvm::Value *High,
                       uint16_t Selector) const;
  /// To the left, or for a negative \p Amount to the right.
  llvm::Value *shift(llvm::Value *A, int Amount) const;

private:
  llvm::Value *apply(OperatorID Operator,
                     llvm::ArrayRef<llvm::Value *> Words) const;

  llvm::IRBuilderBase &B;
  const FormatInfo &Info;
  bool KeepsNaN;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_CONVERT_WORDMATH_H
