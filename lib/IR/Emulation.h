//===- Emulation.h - Where the user allows emulation ------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_EMULATION_H
#define NVPTX_EXT_IR_EMULATION_H

namespace llvm {
class CallBase;
class Function;
class Module;
} // namespace llvm

namespace nvptx_ext {

struct Operation;
struct PTXTarget;

/// Whether \p Call, which computes \p Op, can be compiled for \p Target: either
/// natively, or in software where the user allows that. The attribute of the
/// call decides, or else that of its function, or else -nvptx-ext-emulate.
bool isNativeOrEmulated(const Operation &Op, const llvm::CallBase &Call,
                        const PTXTarget &Target);

/// Allows emulation in each function that does not say otherwise.
void allowEmulation(llvm::Module &M);

/// Copies the attribute from the callers of \p Callee to their calls of it,
/// where it survives inlining. Returns whether that changed anything.
bool copyEmulateAttributeToCalls(llvm::Function &Callee);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_EMULATION_H
