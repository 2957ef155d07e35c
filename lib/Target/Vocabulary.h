//===- Vocabulary.h - How advice names a setting ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_VOCABULARY_H
#define NVPTX_EXT_TARGET_VOCABULARY_H

#include "llvm/ADT/StringRef.h"

namespace nvptx_ext {

/// Each user sets the target, the PTX version, emulation and libdevice in their
/// own way. These are format strings for the words that follow "use".
struct Vocabulary {
  /// {0} is a name such as sm_90.
  const char *Target;
  /// {0} is a version such as 78.
  const char *PTX;
  /// {0} is a version that LLVM lacks, such as 9.2. Null if PTX sets those too.
  const char *NewerPTX;
  /// Stands between a target and a version.
  const char *And;
  const char *Emulation;
  /// {0} is a path.
  const char *LibDevice;
};

extern const Vocabulary CommandLineVocabulary, CxxVocabulary, CVocabulary,
    PythonVocabulary;

/// The vocabulary of the process if it has one, or else that of the outermost
/// ScopedVocabulary of this thread, or else that of a host which makes its own
/// target machine.
const Vocabulary &getVocabulary();

/// For the plugin and the Python package, as they are loaded.
void setVocabularyOfProcess(const Vocabulary &Words);

class ScopedVocabulary {
public:
  explicit ScopedVocabulary(const Vocabulary &Words);
  ~ScopedVocabulary();
  ScopedVocabulary(const ScopedVocabulary &) = delete;
  ScopedVocabulary &operator=(const ScopedVocabulary &) = delete;

private:
  const Vocabulary *Outer;
};

/// "-mcpu=sm_90", or the like.
std::string adviseTarget(llvm::StringRef Name);
/// "-mattr=+ptx78", or the like.
std::string advisePTX(unsigned Version);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_VOCABULARY_H
