//===- Internal.h - From the public types to ours ---------------*- C++ -*-===//

#ifndef NVPTX_EXT_API_INTERNAL_H
#define NVPTX_EXT_API_INTERNAL_H

#include "IR/Options.h"
#include "Target/Forms.h"
#include "nvptx-ext/Builder.h"
#include "llvm/IR/Module.h"

namespace nvptx_ext {

PTXTarget toPTXTarget(const TargetSpec &Spec);
void setHost(TargetSpec &Spec, const Vocabulary &Words,
             std::vector<std::string> Toolkits = {});

/// The options of the command line, overridden by these arguments.
Options toOptions(const TargetSpec &Spec, const CodeOptions &Given = {});

/// Sees the program once it is linked and verified. Returns whether to go on.
using LinkedHook = llvm::function_ref<bool(llvm::Module &)>;

CompiledProgram
compileWithOptions(llvm::ArrayRef<llvm::MemoryBufferRef> Modules,
                   const Options &Opts, LinkedHook Hook = nullptr,
                   const AssemblyOptions &Assembly = {});

/// Checks that \p Spec holds values of its enums, and that they go together.
llvm::Expected<Operation> toOperation(const ConversionSpec &Spec,
                                      FamilyID Family);

} // namespace nvptx_ext

#endif // NVPTX_EXT_API_INTERNAL_H
