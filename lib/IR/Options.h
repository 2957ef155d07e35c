//===- Options.h - All settings of a compilation ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_OPTIONS_H
#define NVPTX_EXT_IR_OPTIONS_H

#include "Target/PTXTarget.h"
#include "nvptx-ext/Compile.h"
#include "llvm/Support/CommandLine.h"

namespace nvptx_ext {

/// Each step gets its settings from this value and from nowhere else, so
/// threads can compile with different ones.
struct Options : CodeOptions {
  PTXTarget Target;
  /// Whether to emulate in functions that lack the attribute nvptx-ext-emulate.
  bool Emulates = false;
  /// A PTX version that LLVM need not know, as the user wrote it, or empty.
  std::string RequestedPTX;
  /// The same for a target.
  std::string RequestedArch;
  /// Whether the pipeline raises .version if an emulated product needs that.
  bool MayRaisePTX = false;
  /// As in RetargetOptions.
  bool SumsInPlace = false;
  /// The number of the GPU that the code was written for, or 0. A few
  /// statements mean something else on older ones.
  unsigned SourceSM = 0;
  bool UsesIRRoute = !NVPTX_EXT_USES_SELECTOR;
  /// Whether __nvvm_reflect learns how precise division and square roots are.
  /// If not, LLVM answers 0.
  bool AnswersPrecision = true;
  /// Whether each atomicrmw and cmpxchg becomes relaxed, with the GPU's scope.
  bool RelaxesAtomics = false;
  /// Whether a square root is approximated only if it has afn and
  /// HasPreciseSqrt is off, and afn alone allows nothing. A reciprocal then has
  /// an instruction of its own.
  bool NeedsBothToApproximate = false;
  /// Whether loops with a barrier or with several exits stay rolled.
  bool LimitsUnrolling = false;
  /// Further folders that may hold ptxas or libdevice, such as Python's
  /// packages.
  std::vector<std::string> HostToolkits;
  /// A tool such as opt expects the process to exit after an error that no
  /// handler takes. A program that links the library must keep running.
  bool ExitsOnUnhandledError = false;

  /// Sets Target, and requests what LLVM lacks of it.
  void setTarget(const PTXTarget &New);
  /// Applies UsesFastMath to the switches that were not given.
  void expandFastMath();
};

/// \p Option is one of the strings that CodeOptions lists.
llvm::Error setCodeOption(CodeOptions &Code, llvm::StringRef Option);

/// What the -nvptx-ext-* options have set. Each compilation starts from a copy.
/// Only the command line and the plugin, as it is loaded, write to it.
Options &getCommandLineOptions();

/// LLVM's own boolean option \p Name. Null if this build of LLVM lacks it.
inline llvm::cl::opt<bool> *findLLVMOption(llvm::StringRef Name) {
  return static_cast<llvm::cl::opt<bool> *>(
      llvm::cl::getRegisteredOptions().lookup(Name));
}

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_OPTIONS_H
