//===- LiftAsm.h - Inline asm that the target lacks -------------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_ASM_LIFTASM_H
#define NVPTX_EXT_IMPORT_ASM_LIFTASM_H

#include "IR/Options.h"
#include "Import/Asm/KernelSupport.h"
#include "Import/PTX/DeviceLibrary.h"
#include "llvm/IR/Instructions.h"

namespace nvptx_ext {

/// Replaces the statements of inline asm that the target lacks. An asm that
/// needs more than a respelling is built as a function, which is then inlined.
class AsmLifter {
public:
  AsmLifter(llvm::Module &M, const Options &Opts)
      : Library(M, Opts.SourceSM), M(M), Opts(Opts), Records(Opts.Target),
        RecordsOfSource(Opts.Target, Opts.SourceSM),
        RecordsWithBarriers(Opts.Target, Opts.SourceSM,
                            /*ReplacesBarriers=*/true) {}
  ~AsmLifter();

  /// Replaces each asm and each intrinsic of \p F that the target lacks, or
  /// puts an error in its place. Returns whether anything changed.
  bool liftAll(llvm::Function &F, const FunctionSupport &Support);
  /// Inlines the calls that \p F makes into the library, and replaces what is
  /// missing in them in turn.
  llvm::Error inlineEmulations(llvm::Function &F);

  DeviceLibrary Library;

private:
  Catalogue &getRecords(const FunctionSupport &Support) {
    return Support.HasOwnBarriers ? RecordsWithBarriers : RecordsOfSource;
  }
  llvm::Error refuse(const Missing &Lack, llvm::StringRef Advice,
                     llvm::StringRef Reason = "") const;
  llvm::Expected<std::string> applyRespellings(const llvm::CallInst &Call,
                                               Catalogue &Known,
                                               const FunctionSupport &Support);
  /// Builds a call that replaces \p Call. Null if nothing is missing.
  llvm::Expected<llvm::Value *> lift(llvm::CallInst &Call, bool IsAllowed,
                                     Catalogue &Known,
                                     const FunctionSupport &Support);
  llvm::CallInst *spellAsAsm(llvm::CallInst &Call,
                             const FunctionSupport &Support);

  llvm::Module &M;
  const Options &Opts;
  /// The first has only what the target lacks, and serves for our own code. The
  /// others also have what the user's code needs to be replaced.
  Catalogue Records, RecordsOfSource, RecordsWithBarriers;
  /// The functions that were built for asm.
  std::vector<llvm::Function *> Bodies;
};

/// The calls of inline asm in \p M.
llvm::SmallVector<llvm::CallInst *> findInlineAsm(llvm::Module &M);

/// Whether \p M has asm that some target lacks.
bool hasLiftableAsm(llvm::Module &M);

/// Whether a matrix product of \p M will be emulated, in asm or as an
/// intrinsic.
bool hasEmulatedProducts(llvm::Module &M, const Options &Opts);

/// Runs AsmLifter::liftAll on each function.
bool liftInlineAsm(llvm::Module &M, const Options &Opts);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_ASM_LIFTASM_H
