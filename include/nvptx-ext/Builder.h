//===- Builder.h - Calls of the nvptx-ext intrinsics ------------*- C++ -*-===//
//
// Operands are scalars or fixed vectors. A wrong type or wrong flags are an
// error, and then nothing is built. The target is not checked until the module
// is compiled; Support.h answers that earlier.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_BUILDER_H
#define NVPTX_EXT_BUILDER_H

#include "nvptx-ext/Flags.h"
#include "llvm/Support/Error.h"

namespace llvm {
class IRBuilderBase;
class LLVMContext;
class Type;
class Value;
} // namespace llvm

namespace nvptx_ext {

/// The type that holds one number of \p Format.
llvm::Type *getStorageType(NumberFormat Format, llvm::LLVMContext &Ctx);

struct ConversionSpec {
  NumberFormat From;
  NumberFormat To;
  FPRoundingMode Rounding = FPRoundingMode::ROUND_RN;
  SaturationMode Saturation = SaturationMode::NONE;
  bool Relu = false;
};

/// llvm.nvvm.cvt.<from>.to.<to>
llvm::Expected<llvm::Value *> createConversion(llvm::IRBuilderBase &B,
                                               const ConversionSpec &Spec,
                                               llvm::Value *X);

/// llvm.nvvm.cvt.scaled.<from>.to.<to>, where \p Scales is one i8 for all
/// elements, or a vector with one for each.
llvm::Expected<llvm::Value *> createScaledConversion(llvm::IRBuilderBase &B,
                                                     const ConversionSpec &Spec,
                                                     llvm::Value *X,
                                                     llvm::Value *Scales);

/// llvm.nvvm.cvt.rs.float.to.<to>, with the i32 \p Random in the place of the
/// rounding of \p Spec.
llvm::Expected<llvm::Value *>
createStochasticConversion(llvm::IRBuilderBase &B, const ConversionSpec &Spec,
                           llvm::Value *X, llvm::Value *Random);

/// llvm.nvvm.cvt.float.to.tf32
llvm::Expected<llvm::Value *> createFloatToTF32(
    llvm::IRBuilderBase &B, llvm::Value *X, FPRoundingMode Rounding,
    SaturationMode Saturation = SaturationMode::NONE, bool Relu = false);

/// llvm.nvvm.fmod
llvm::Expected<llvm::Value *>
createFMod(llvm::IRBuilderBase &B, llvm::Value *X, llvm::Value *Y,
           FPRoundingMode QuotientRounding = FPRoundingMode::ROUND_RZ);

} // namespace nvptx_ext

#endif // NVPTX_EXT_BUILDER_H
