//===- ApplyOptions.h - What CompileOptions do to a module ------*- C++ -*-===//
//
// Each function expects that UsesFastMath has set the options which it implies.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_API_APPLYOPTIONS_H
#define NVPTX_EXT_API_APPLYOPTIONS_H

namespace llvm {
class Module;
} // namespace llvm

namespace nvptx_ext {

struct CompileOptions;

/// Tells __nvvm_reflect how precise division and square roots are, as libNVVM
/// does.
void answerPrecisionQuestions(llvm::Module &M, const CompileOptions &Options);

void applyBeforeOptimizer(llvm::Module &M, const CompileOptions &Options);

/// The approximations come last, so that the optimizer can still fold x / 2.
void applyAfterOptimizer(llvm::Module &M, const CompileOptions &Options);

} // namespace nvptx_ext

#endif // NVPTX_EXT_API_APPLYOPTIONS_H
