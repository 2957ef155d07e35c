//===- Transforms.h - The steps that work on IR -----------------*- C++ -*-===//
//
// Each takes NVPTX code. A result says whether it changed that.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_TRANSFORMS_TRANSFORMS_H
#define NVPTX_EXT_TRANSFORMS_TRANSFORMS_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace nvptx_ext {

class NVVMChecker;
struct PTXTarget;

/// Turns calls of fmod, remainder and their libdevice forms into our intrinsic.
bool adoptLibCalls(llvm::Module &M);

/// adoptLibCalls, and then gives our declarations the attributes that LLVM
/// gives its own intrinsics.
bool prepareForOptimizer(llvm::Module &M);

/// Replaces our calls whose operands are constants by their results.
bool foldCalls(llvm::Function &F);

/// Allows emulation in each function that does not say otherwise.
void allowEmulation(llvm::Module &M);

/// Turns each malformed use of an NVVM intrinsic, ours or LLVM's, into an error
/// for the selector to report. By then, code behind a false architecture guard
/// is gone.
bool deferErrors(llvm::Module &M);

/// The same for the calls of LLVM's intrinsics that the target lacks. Run it
/// last, since other passes fold such calls and change their pointers' types.
bool deferTargetErrors(llvm::Function &F, NVVMChecker &Checker);

/// Turns LLVM's conversion intrinsics into ours, where only ours compile.
/// Expects that deferErrors has run.
bool upgradeConversions(llvm::Module &M, const PTXTarget &Target);

/// Runs adoptLibCalls, deferErrors and upgradeConversions. Then splits frem and
/// our calls into elements, and puts those on the carrier.
bool lowerToCarriers(llvm::Module &M, const PTXTarget &Target);

/// Answers __nvvm_reflect("__CUDA_ARCH"), and removes what is then dead.
void removeGuardedCode(llvm::Function &F, const PTXTarget &Target);

/// The whole IR route: lowerToCarriers, and then in the place of the selector.
bool lowerToInlineAsm(llvm::Module &M, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TRANSFORMS_TRANSFORMS_H
