//===- Transforms.h - The steps that work on IR -----------------*- C++ -*-===//
//
// Each takes NVPTX code and returns whether it changed it.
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

/// Gives our declarations the attributes that LLVM gives its own intrinsics.
bool annotateDeclarations(llvm::Module &M);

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

/// Splits frem and our calls into elements, and puts those on the carrier.
/// Expects that deferErrors has run.
bool lowerToCarriers(llvm::Module &M, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TRANSFORMS_TRANSFORMS_H
