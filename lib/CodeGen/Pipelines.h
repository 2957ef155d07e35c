//===- Pipelines.h - Which steps run where ----------------------*- C++ -*-===//

#ifndef NVPTX_EXT_CODEGEN_PIPELINES_H
#define NVPTX_EXT_CODEGEN_PIPELINES_H

#include "Passes/Passes.h"

namespace llvm {
class PassBuilder;
namespace legacy {
class PassManagerBase;
} // namespace legacy
} // namespace llvm

namespace nvptx_ext {

/// Does the selector's work on the IR route: each carrier becomes inline asm,
/// or is reported.
bool printCarriersAsAsm(llvm::Module &M, const Options &Opts);
inline constexpr Step PrintAsmStep = {"nvptx-ext-print-asm", printCarriersAsAsm,
                                      Step::InBackend};

/// The IR route. The selector route runs RepairCodeStep later, and has no
/// PrintAsmStep.
inline constexpr const Step *LoweringSteps[] = {&RepairDefinitionsStep,
                                                &VerifyDefinitionsStep,
                                                &DropNameTablesStep,
                                                &DropUnreachableStep,
                                                &VerifyStep,
                                                &LiftAsmStep,
                                                &RepairOperationsStep,
                                                &ExpandStep,
                                                &LinkLibDeviceStep,
                                                &AddFastPathsStep,
                                                &BuildCarriersStep,
                                                &RepairCodeStep,
                                                &PrintAsmStep};

/// Runs all LoweringSteps.
bool lowerToInlineAsm(llvm::Module &M, const Options &Opts);
inline constexpr Step LowerStep = {"nvptx-ext-lower", lowerToInlineAsm,
                                   Step::InBackend};

/// extendOptimizer with other options than those of the command line. They must
/// outlive \p PB and its pipelines.
void extendOptimizer(llvm::PassBuilder &PB, const Options &Opts);

/// The same for the backend. Call this before addPassesToEmitFile.
void setBackendOptions(llvm::legacy::PassManagerBase &Passes,
                       const Options &Opts);

} // namespace nvptx_ext

#endif // NVPTX_EXT_CODEGEN_PIPELINES_H
