//===- Legality.h - Which operations can be compiled ------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_LEGALITY_H
#define NVPTX_EXT_TARGET_LEGALITY_H

#include "Target/Family.h"
#include "llvm/Support/Error.h"

namespace nvptx_ext {

/// The name of the option that allows emulation, and of the attribute.
inline constexpr llvm::StringLiteral EmulateOption = "nvptx-ext-emulate";

// Short for the functions of the FamilyDescriptor of Op.
inline bool hasLegalFlags(const Operation &Op) {
  return getFamily(Op).hasLegalFlags(Op);
}
inline bool isNative(const Operation &Op, const PTXTarget &Target) {
  return getFamily(Op).isNative(Op, Target);
}
inline const Form *findMissingForm(const Operation &Op,
                                   const PTXTarget &Target) {
  return getFamily(Op).findMissingForm(Op, Target);
}
inline std::string describe(const Operation &Op) {
  return getFamily(Op).describe(Op);
}

/// hasLegalFlags, with an error that says which flags would be legal.
llvm::Error checkFlags(const Operation &Op);

/// isNative, with an error that says which options to use. \p Op has legal
/// flags.
llvm::Error checkTarget(const Operation &Op, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_LEGALITY_H
