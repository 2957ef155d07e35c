//===- TargetSpec.h - What a host compiles for ------------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGETSPEC_H
#define NVPTX_EXT_TARGETSPEC_H

#include "nvptx-ext/OffloadArch.h"
#include "llvm/Support/Error.h"

namespace nvptx_ext {

struct CodeOptions;
struct Options;
struct PTXTarget;
struct Vocabulary;

/// A target and a PTX version that go together.
class TargetSpec {
public:
  /// \p PTXVersion is 78 for PTX 7.8, or 0 for the lowest that \p Arch allows.
  static llvm::Expected<TargetSpec> create(OffloadArch Arch,
                                           unsigned PTXVersion = 0);
  /// The same for a name such as sm_90, in any letter case.
  static llvm::Expected<TargetSpec> create(llvm::StringRef Arch,
                                           unsigned PTXVersion = 0);

  OffloadArch getArch() const { return Arch; }
  /// The version that was given to create, which may be 0.
  unsigned getPTXVersion() const { return PTXVersion; }

  /// Like -nvptx-ext-emulate, but only for modules compiled with this object.
  void setEmulation(bool IsAllowed) { Emulates = IsAllowed; }
  bool allowsEmulation() const { return Emulates; }

private:
  friend PTXTarget toPTXTarget(const TargetSpec &);
  friend Options toOptions(const TargetSpec &, const CodeOptions &);
  friend void setHost(TargetSpec &, const Vocabulary &,
                      std::vector<std::string>);

  TargetSpec(OffloadArch Arch, unsigned PTXVersion)
      : Arch(Arch), PTXVersion(PTXVersion) {}

  OffloadArch Arch;
  unsigned PTXVersion;
  bool Emulates = false;
  /// If set, errors give their advice for another language than C++.
  const Vocabulary *Words = nullptr;
  /// Where that language's packages may keep a CUDA toolkit.
  std::vector<std::string> HostToolkits;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGETSPEC_H
