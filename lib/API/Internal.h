//===- Internal.h - From the public types to ours ---------------*- C++ -*-===//

#ifndef NVPTX_EXT_API_INTERNAL_H
#define NVPTX_EXT_API_INTERNAL_H

#include "Target/Forms.h"
#include "nvptx-ext/Builder.h"
#include "nvptx-ext/TargetSpec.h"

namespace nvptx_ext {

PTXTarget toPTXTarget(const TargetSpec &Spec);

/// Checks that \p Spec holds values of its enums, and that they go together.
llvm::Expected<Operation> toOperation(const ConversionSpec &Spec,
                                      FamilyID Family);

} // namespace nvptx_ext

#endif // NVPTX_EXT_API_INTERNAL_H
