//===- Emulation.h - Where the user allows emulation ------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_EMULATION_H
#define NVPTX_EXT_IR_EMULATION_H

#include "IR/Family.h"
#include "IR/Options.h"
#include "llvm/IR/InstrTypes.h"

namespace nvptx_ext {

/// The attribute of \p Call decides, or else that of its function, or else
/// \p Opts.
bool isEmulationAllowed(const llvm::CallBase &Call, const Options &Opts);
bool isEmulationAllowed(const llvm::Function &F, const Options &Opts);

/// Whether \p Call, which computes \p Op, can be compiled: either natively, or
/// in software where the user allows that.
bool isNativeOrEmulated(const IntrinsicFamily &Family, const Operation &Op,
                        const llvm::CallBase &Call, const Options &Opts);

void allowEmulation(llvm::CallBase &Call);

/// Copies the choice of its function, or the permission of \p Opts, to \p Call,
/// where it survives inlining. Returns whether that changed anything.
bool pinEmulationChoice(llvm::CallBase &Call, const Options &Opts);

/// Of each function that emulations call and do not inline, and of the variable
/// that those share.
inline constexpr llvm::StringLiteral HelperPrefix = "__nvptx_ext_";
inline bool isHelper(llvm::StringRef Name) {
  return Name.starts_with(HelperPrefix);
}

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_EMULATION_H
