//===- Step.h - One run of a tool of nvcc -----------------------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_STEP_H
#define NVPTX_EXT_WRAP_STEP_H

#include "Wrap/System.h"
#include "nvptx-ext/OffloadArch.h"

namespace nvptx_ext {

/// Splits a command line as a shell would, but expands nothing.
Arguments splitIntoWords(llvm::StringRef Line);
/// What follows \p Prefix in the last word that starts with it, or "".
llvm::StringRef findOption(const Arguments &Words, llvm::StringRef Prefix);
/// The word after the last \p Option, or "".
llvm::StringRef findValue(const Arguments &Words, llvm::StringRef Option);

/// The words of a preprocessor, of cicc, of ptxas or of nvlink.
struct Step {
  Arguments Words;

  llvm::StringRef getOutput() const { return findValue(Words, "-o"); }
  void setOutput(llvm::StringRef Path);
  /// nvlink has no single input.
  llvm::StringRef getInput() const { return Words[findInput()]; }
  void setInput(llvm::StringRef Path) { Words[findInput()] = Path; }

  /// For ptxas and nvlink. Empty for a target that we do not know.
  std::optional<OffloadArch> getArch() const;
  void setArch(OffloadArch Arch);
  bool isLink() const { return Words[0] == "nvlink"; }
  /// For ptxas: whether a device link will follow.
  bool isRelocatable() const {
    return llvm::is_contained(Words, "--compile-only") ||
           llvm::is_contained(Words, "-c");
  }

  /// Lets the stand-in of a later step recall this one by \p Key.
  llvm::Error remember(const llvm::Twine &Key) const;
  static std::optional<Step> recall(const llvm::Twine &Key);

private:
  size_t findInput() const;
};

/// The folder that the stand-ins of one command share.
inline constexpr const char *FolderVariable = "NVPTX_EXT_WRAP_FOLDER";
/// A path in that folder that belongs to the file \p Original.
std::string getCompanion(llvm::StringRef Original, const llvm::Twine &Suffix);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_STEP_H
