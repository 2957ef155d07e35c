//===- Converter.h - Building a conversion in IR ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_CONVERT_CONVERTER_H
#define NVPTX_EXT_OPS_CONVERT_CONVERTER_H

#include "Ops/Convert/ConversionPlan.h"
#include "Ops/Convert/OperandFacts.h"
#include "Ops/Convert/Scattered.h"
#include "Ops/Convert/WordMath.h"

namespace nvptx_ext {

/// Builds carriers for the forms that the target has, and branch-free code that
/// gives the same bits for those that it lacks.
class Converter {
public:
  Converter(llvm::IRBuilderBase &B, const PTXTarget &Target, OperandFacts Facts)
      : B(B), Target(Target), Facts(Facts), F32(getMath(Float)) {}

  // One for each CvtFamily. Op has legal flags.
  Elements convert(const Operation &Op, const Scattered &In);
  /// \p Scales has one element, or as many as \p In.
  Elements convertScaled(const Operation &Op, const Scattered &In,
                         Elements Scales);
  Elements convertStochastically(const Operation &Op, const Scattered &In,
                                 llvm::Value *Random);

  /// The fraction bits that a half has more than an e4m3.
  static constexpr int BiasOfRoundedE4M3 = 7;
  /// Two floats as a saturated e4m3 has them, but left as halves that are too
  /// small by two to that power. It needs WordMath::hasModernMinMax.
  llvm::Value *roundToE4M3InHalves(const Elements &Pair);

private:
  /// Builds the operand that follows the elements, for an instruction that
  /// converts the elements from First on.
  using SecondOperand = llvm::function_ref<llvm::Value *(unsigned First)>;
  Elements runStep(const ConversionStep &Step, const Elements &In,
                   SecondOperand GetSecond = nullptr);
  Elements convert(const Operation &Op, const Elements &In);
  /// Applies \p Convert, which works on each element alone, before or after
  /// \p In is put in order, whichever is cheaper.
  Elements
  applyInBestOrder(const Scattered &In,
                   llvm::function_ref<Elements(const Elements &)> Convert);
  Elements moveBits(const Elements &In, FormatID Result);
  Elements emulate(Operation Op, const Elements &In);
  /// The rest of \p Op, whose source is already widened to \p Wider.
  Elements finish(const Operation &Op, const Elements &Wider);
  Elements widen(const Elements &In, FormatID Result);
  Elements widen(const Scattered &In, FormatID Result, bool Relu = false);
  /// Applies the relu and satfinite flags of \p Op, without rounding.
  Elements clamp(const Operation &Op, Elements In);
  Elements clearNegativeZeros(Elements In);

  // WidenMiniFloat.cpp
  Elements fromMiniFloat(Operation Op, const Scattered &In);
  /// From e2m1 to a mini float of one byte.
  Scattered lookUp(const Scattered &In, FormatID Result, bool Relu);
  Elements widenToPairs(const Scattered &In, FormatID Working,
                        bool KeepsPayloads);
  Elements widenToFloats(const Scattered &In);

  // NarrowToMiniFloat.cpp
  Elements toMiniFloat(const Operation &Op, const Elements &In);
  Elements toStickyHalves(const Elements &In, bool Relu);
  Elements toUnsaturatedFP8(const Operation &Op, const Elements &In);
  Elements packBytes(llvm::ArrayRef<llvm::Value *> Words, FormatID Result,
                     unsigned Count, bool AreClamped);

  // EmulateRounding.cpp
  Elements emulateRounding(const Operation &Op, const Elements &In);

  // EmulateScaled.cpp
  std::array<llvm::Value *, 2> splitScale(llvm::Value *Code);
  Elements flushSubnormals(Elements In);
  Elements multiply(Elements In, const Elements &Scales, bool TowardZero);

  // EmulateFixedPoint.cpp
  Elements toS2F6(const Operation &Op, const Elements &In);
  Elements fromS2F6(const Elements &In, bool Relu);

  // EmulateUE5M3.cpp
  Elements toUE5M3(const Operation &Op, const Elements &In);
  Elements fromUE5M3(const Elements &In, FormatID Final);

  // EmulateStochastic.cpp
  llvm::SmallVector<llvm::Value *, 4> dealRandomBits(llvm::Value *Random,
                                                     FormatID Result);
  Elements roundStochastically(const Operation &Op, const Elements &In,
                               llvm::Value *Random);

  // EmulateWide.cpp
  Elements fromDouble(const Operation &Op, const Elements &In);
  Elements takeHighHalves(const Elements &Floats);
  Elements dropFloatBits(const Operation &Op, const Elements &In);
  Elements toUE8M0(const Operation &Op, const Elements &In);
  Elements fromUE8M0(const Elements &In);

  /// Applies \p Transform to each element, which it takes as an i32 or i64.
  Elements map(const Elements &In, FormatID Result,
               llvm::function_ref<llvm::Value *(llvm::Value *)> Transform);
  /// Packs byte \p Byte of each lane of \p Words into one word. There are up to
  /// four lanes in all, of \p LaneBits each.
  llvm::Value *gatherBytes(llvm::ArrayRef<llvm::Value *> Words,
                           unsigned LaneBits, unsigned Byte);
  /// Byte \p Byte of each element of \p In, as a code of \p Result.
  Elements takeBytes(const Elements &In, unsigned Byte, FormatID Result);

  WordMath getMath(FormatID Format) const {
    return {B, Format, Target, Facts.NoNaN};
  }

  llvm::IRBuilderBase &B;
  const PTXTarget &Target;
  /// These facts also hold for each intermediate value.
  const OperandFacts Facts;
  WordMath F32;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_CONVERT_CONVERTER_H
