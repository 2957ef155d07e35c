//===- ConversionPlan.h - A conversion as a chain of forms ------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_CONVERSIONPLAN_H
#define NVPTX_EXT_TARGET_CONVERSIONPLAN_H

#include "Target/Forms.h"

namespace nvptx_ext {

/// fp8, fp6 and fp4.
bool isMiniFloat(FormatID Format);
bool isFP8(FormatID Format);

/// Whether \p Result has every value of \p Source.
bool isExact(FormatID Source, FormatID Result);

/// An exact conversion, with the flags that its form would have.
Operation withFlagsOfPTX(Operation Op);

struct ConversionStep {
  Operation Op;
  /// With neither form, the step only moves bits, which every target can.
  const Form *Scalar = nullptr;
  const Form *Packed = nullptr;

  /// The form that asks the least of the target.
  const Form *getLeastForm() const { return Scalar ? Scalar : Packed; }
  bool canPackOn(const PTXTarget &Target) const {
    return Packed && Packed->Needs.isMetBy(Target);
  }
  bool isNativeOn(const PTXTarget &Target) const {
    return !getLeastForm() || getLeastForm()->Needs.isMetBy(Target);
  }
};

/// Exact widenings, and then at most one step that rounds.
using ConversionPlan = llvm::SmallVector<ConversionStep, 3>;

/// All plans for \p Op, shortest first. There is none if PTX cannot do it.
llvm::SmallVector<ConversionPlan, 3> getPlans(const Operation &Op);

std::optional<ConversionPlan> findNativePlan(const Operation &Op,
                                             const PTXTarget &Target);

/// Of the plan that the oldest GPU has, the form that \p Target lacks most.
/// Null if there is no plan, or if the target has one.
const Form *findMissingForm(const Operation &Op, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_CONVERSIONPLAN_H
