//===- LowerPass.h - The IR route as a pass ---------------------*- C++ -*-===//

#ifndef NVPTX_EXT_BACKEND_LOWERPASS_H
#define NVPTX_EXT_BACKEND_LOWERPASS_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace nvptx_ext {

struct PTXTarget;

/// lowerToInlineAsm, after it has reported a PTX version that only the selector
/// route can set. Returns whether it changed \p M.
bool lowerByIRRoute(llvm::Module &M, const PTXTarget &Target);

/// nvptx-ext-lower<cpu=sm_90;ptx=8.0;emulate>, in which each parameter is
/// optional.
class LowerPass : public llvm::PassInfoMixin<LowerPass> {
public:
  static constexpr llvm::StringLiteral Name = "nvptx-ext-lower";

  /// \p TM may be null.
  LowerPass(const llvm::TargetMachine *TM, llvm::StringRef Parameters)
      : TM(TM), Parameters(Parameters) {}

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &) const;
  void
  printPipeline(llvm::raw_ostream &OS,
                llvm::function_ref<llvm::StringRef(llvm::StringRef)>) const {
    OS << Name;
    if (!Parameters.empty())
      OS << '<' << Parameters << '>';
  }
  static bool isRequired() { return true; }

private:
  /// Returns whether it changed \p M.
  llvm::Expected<bool> lower(llvm::Module &M) const;

  const llvm::TargetMachine *TM;
  std::string Parameters;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_BACKEND_LOWERPASS_H
