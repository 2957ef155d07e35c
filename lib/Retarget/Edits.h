//===- Edits.h - A text with some parts replaced ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_EDITS_H
#define NVPTX_EXT_RETARGET_EDITS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace nvptx_ext {

class EditedText {
public:
  /// \p Original must outlive this.
  explicit EditedText(llvm::StringRef Original);

  /// \p Part is a part of the original, behind all that was replaced before.
  /// The lines of \p With get the original's line ends.
  void replace(llvm::StringRef Part, llvm::StringRef With);
  /// Copies the rest, and returns the whole.
  std::string &finish();

private:
  llvm::StringRef Original, LineEnd;
  const char *Copied;
  std::string Text;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_EDITS_H
