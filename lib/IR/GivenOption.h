//===- GivenOption.h - An option that is given as text ----------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_GIVENOPTION_H
#define NVPTX_EXT_IR_GIVENOPTION_H

#include "Target/Wording.h"

namespace nvptx_ext {

struct GivenOption {
  /// nvcc and NVRTC write some options with two dashes, or with underscores.
  explicit GivenOption(llvm::StringRef Text)
      : Text(Text),
        Name(llvm::join(llvm::split(Text.split('=').first.ltrim('-'), '_'),
                        "-")),
        Value(Text.split('=').second), HasValue(Text.contains('=')) {}

  template <typename Switch> llvm::Error assignTo(Switch &IsOn) const {
    if (HasValue && !llvm::is_contained({"0", "1", "false", "true"}, Value))
      return makeError("the option '{0}' takes 0 or 1", Text);
    IsOn = Value != "0" && Value != "false";
    return llvm::Error::success();
  }

  llvm::StringRef Text;
  std::string Name;
  llvm::StringRef Value;
  bool HasValue;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_GIVENOPTION_H
