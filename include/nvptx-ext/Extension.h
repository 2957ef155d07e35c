//===- Extension.h - Turning nvptx-ext on in a host -------------*- C++ -*-===//
//
// Mistakes in the IR go to the diagnostic handler of its context, or to
// standard error if that does not take them. Either way the handler's HasErrors
// is set, the host lives on, and the output does not assemble.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_EXTENSION_H
#define NVPTX_EXT_EXTENSION_H

namespace llvm {
class Module;
class PassBuilder;
} // namespace llvm

namespace nvptx_ext {

class TargetSpec;

/// All that a host needs which optimizes with a default pipeline of \p PB and
/// then runs LLVM's NVPTX backend: extendBackend and extendOptimizer.
void enable(llvm::PassBuilder &PB);

/// Extends every NVPTX codegen pipeline that this process builds from now on.
/// Call it before other threads start to compile; calling it again is harmless.
void extendBackend();

/// Whether extendBackend has an effect. LLVM 19 has no hook for it, so there
/// the pipelines of extendOptimizer end with lowerModule.
bool canExtendBackend();

/// Prepares NVPTX modules for the optimizer pipelines that \p PB builds, and
/// lets it parse the pass nvptx-ext-lower.
void extendOptimizer(llvm::PassBuilder &PB);

/// For a host that builds its own optimizer pipeline: call this before it.
void prepareModule(llvm::Module &M);

/// Turns \p M into plain IR with inline asm, which any NVPTX backend compiles
/// for \p Target. Returns false if it reported an error.
bool lowerModule(llvm::Module &M, const TargetSpec &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_EXTENSION_H
