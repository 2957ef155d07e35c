//===- Assemble.h - From PTX to a cubin -------------------------*- C++ -*-===//

#ifndef NVPTX_EXT_API_ASSEMBLE_H
#define NVPTX_EXT_API_ASSEMBLE_H

#include "IR/Options.h"

namespace nvptx_ext {

class DiagnosticLog;

/// Runs ptxas for the target of \p Opts. Its messages go to \p Log. If it
/// fails, at least one of them or the result is an error.
llvm::Expected<std::string> assemble(llvm::StringRef PTX, const Options &Opts,
                                     const AssemblyOptions &Assembly,
                                     DiagnosticLog &Log);

} // namespace nvptx_ext

#endif // NVPTX_EXT_API_ASSEMBLE_H
