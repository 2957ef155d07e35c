//===- ConversionPlan.h - A conversion as a chain of forms ------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_CONVERT_CONVERSIONPLAN_H
#define NVPTX_EXT_OPS_CONVERT_CONVERSIONPLAN_H

#include "Target/Forms.h"

namespace nvptx_ext {

/// If \p Op is an exact plain conversion, the same with the flags that PTX
/// writes for it. Any other \p Op is returned as it is.
Operation withFlagsOfPTX(Operation Op);

/// The rounding that the emulation of the plain conversion \p Op ends with. PTX
/// has it for that result.
FPRoundingMode getFinalRounding(const Operation &Op);

/// Whether a NaN keeps its sign and the top of its payload, and becomes quiet.
/// The GPU's conversions from double do that, and no others.
bool keepsNaNPayload(const Operation &Op);

/// Whether the scaled conversion \p Op narrows, and so gives x / scale.
bool dividesByScale(const Operation &Op);

struct ConversionStep {
  Operation Op;
  /// The forms for one element and for several. With neither, the step only
  /// moves bits, which every target can.
  const Form *Scalar = nullptr;
  const Form *Packed = nullptr;

  /// The form with the lowest requirement.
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

/// All plans for \p Op on any target, shortest first. There is none if PTX
/// cannot do it.
llvm::SmallVector<ConversionPlan, 3> getPlans(const Operation &Op);

/// The shortest plan whose forms \p Target has. For a \p Count of several
/// elements, one that ends in a packed form comes first: between half and
/// bfloat, the scalar forms have a quarter of the throughput of converting
/// through float.
std::optional<ConversionPlan> findNativePlan(const Operation &Op,
                                             const PTXTarget &Target,
                                             unsigned Count = 1);

/// The form to name in the error when \p Target has no plan for \p Op: the
/// newest missing form of the plan that needs the oldest GPU. Null if \p Op has
/// no plan at all, or has one on \p Target.
const Form *findFormMissingFromPlans(const Operation &Op,
                                     const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_CONVERT_CONVERSIONPLAN_H
