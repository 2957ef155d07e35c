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

/// The attribute of \p Call decides, or else that of its function, or else
/// -nvptx-ext-emulate.
bool isEmulationAllowed(const llvm::CallBase &Call);

/// Whether \p Call, which computes \p Op, can be compiled for \p Target: either
/// natively, or in software where the user allows that.
bool isNativeOrEmulated(const Operation &Op, const llvm::CallBase &Call,
                        const PTXTarget &Target);

/// Allows emulation in each function that does not say otherwise.
void allowEmulation(llvm::Module &M);
void allowEmulation(llvm::CallBase &Call);

/// Copies the attribute from the function of \p Call to the call, where it
/// survives inlining. Returns whether that changed anything.
bool copyEmulateAttribute(llvm::CallBase &Call);
/// The same for each call of \p Callee.
bool copyEmulateAttributeToCalls(llvm::Function &Callee);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_EMULATION_H
