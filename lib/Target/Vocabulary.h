//===- Vocabulary.h - How advice names a setting ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_VOCABULARY_H
#define NVPTX_EXT_TARGET_VOCABULARY_H

#include "llvm/Support/FormatVariadic.h"

namespace nvptx_ext {

/// The name of the option that allows emulation, and of the attribute.
inline constexpr llvm::StringLiteral EmulateOption = "nvptx-ext-emulate";
/// The name of the option that sets a PTX version which LLVM need not know.
inline constexpr llvm::StringLiteral PTXOption = "nvptx-ext-ptx";
/// The same for a target.
inline constexpr llvm::StringLiteral ArchOption = "nvptx-ext-arch";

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
  /// {0} is a target that LLVM lacks. Null if Target sets those too.
  const char *NewerTarget = nullptr;

  std::string adviseTarget(llvm::StringRef Name) const {
    return llvm::formatv(Target, Name);
  }
  std::string advisePTX(unsigned Version) const {
    return llvm::formatv(PTX, Version);
  }
};

inline constexpr Vocabulary CommandLineVocabulary = {
    "-mcpu={0}",          "-mattr=+ptx{0}",           "-nvptx-ext-ptx={0}", " ",
    "-nvptx-ext-emulate", "-nvptx-ext-libdevice={0}", "-nvptx-ext-arch={0}"};
inline constexpr Vocabulary ClangVocabulary = {
    "--offload-arch={0}",        "--cuda-feature=+ptx{0}",
    "-mllvm -nvptx-ext-ptx={0}", " ",
    "-mllvm -nvptx-ext-emulate", "-mllvm -nvptx-ext-libdevice={0}",
    "-mllvm -nvptx-ext-arch={0}"};
/// For the program nvptx-ext.
inline constexpr Vocabulary ProgramVocabulary = {
    "--arch={0}", "--ptx={0}", nullptr, " ", "--emulate", "--libdevice={0}"};
inline constexpr Vocabulary CxxVocabulary = {
    "the target {0}",
    "the PTX version {0}",
    nullptr,
    " with ",
    "TargetSpec::setEmulation",
    "{0} as CompileOptions::LibDevice"};
inline constexpr Vocabulary CVocabulary = {
    "the target {0}",
    "the PTX version {0}",
    nullptr,
    " with ",
    "NVPTXExtSetEmulation",
    "-libdevice={0} in NVPTXExtCompileProgram"};
inline constexpr Vocabulary PythonVocabulary = {
    "target=\"{0}\"", "ptx={0}",      nullptr,
    " with ",         "emulate=True", "libdevice=\"{0}\""};
inline constexpr Vocabulary LibNVVMVocabulary = {
    "-arch={0}", "a libNVVM with PTX {0}", nullptr, " and ",
    "emulation", "-libdevice={0}"};
/// For a program that links the library, and makes its own target machine.
inline constexpr Vocabulary HostVocabulary = {
    "the CPU {0}",
    "the feature +ptx{0}",
    "LLVM's option -nvptx-ext-ptx={0}",
    " with ",
    "the function attribute \"nvptx-ext-emulate\"",
    "LLVM's option -nvptx-ext-libdevice={0}",
    "LLVM's option -nvptx-ext-arch={0}"};

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_VOCABULARY_H
