//===- Backend.h - Compiling IR to code that can be spliced -----*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_BACKEND_H
#define NVPTX_EXT_RETARGET_BACKEND_H

#include "IR/Options.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace nvptx_ext {

/// In IR, this and a number stand for a part of the user's text, such as the
/// name of a register.
inline constexpr llvm::StringLiteral PlaceholderPrefix = "%given";

/// Code whose own registers and labels clash with no name of the user's file.
struct SpliceCode {
  /// Each placeholder is a NUL, and has an entry in Placeholders.
  std::string Text;
  llvm::SmallVector<unsigned> Placeholders;

  std::string fill(llvm::ArrayRef<std::string> Names) const;
};

class Backend {
public:
  /// \p File is the text into which the code will go.
  Backend(llvm::StringRef File, const Options &Opts);

  /// Call this before the others. Only the first call does anything.
  llvm::Error start();
  /// A new function of \p M without parameters, which has one empty block.
  llvm::BasicBlock *addFunction(llvm::Module &M);
  /// The PTX of \p M, which holds such functions, less its helpers.
  std::string generatePTX(llvm::Module &M);
  /// The helpers of all modules so far. They must stand in the file before any
  /// other code.
  llvm::StringRef getHelpers() const { return Helpers; }

  /// Appends a statement of that PTX to \p Code.
  void append(llvm::StringRef Statement, SpliceCode &Code) const;
  /// A name that the user's file does not have.
  std::string getFreeName(llvm::StringRef Stem) const {
    return Prefix + Stem.str();
  }

  const Options &Opts;

private:
  /// The suffix is empty, unless the file has been retargeted before.
  std::string Prefix = "%ext_", Suffix;
  std::string Helpers;
  /// The first statement of each of those.
  llvm::StringSet<> KnownHelpers;
  std::unique_ptr<llvm::TargetMachine> Machine;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_BACKEND_H
