//===- Cubins.h - Making one image for one chip -----------------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_CUBINS_H
#define NVPTX_EXT_WRAP_CUBINS_H

#include "Wrap/Images.h"
#include "Wrap/Wrap.h"

namespace nvptx_ext {

struct CubinRequest {
  /// By default, a temporary file.
  std::string Output;
  /// Whether this is the only image. It must then serve each chip that would
  /// load a cubin of the requested target.
  bool IsAlone = false;
  /// The chips that will load this cubin, although without us they would have
  /// run other code.
  llvm::SmallVector<OffloadArch> Strangers = {};
};

/// A cubin for \p Arch from the source of \p Original. Its target is the 'f' or
/// 'a' twin of \p Arch, if that has more of what the code uses.
llvm::Expected<Image> makeCubin(const WrapOptions &Options,
                                const Image &Original, OffloadArch Arch,
                                const CubinRequest &Request);

/// The cubin that \p Assembler, a step of nvcc's own, would make.
llvm::Expected<Image> describeCubin(const Step &Assembler, OffloadArch Arch);

/// These two run nvcc's steps, so that recallCubin finds their results.
llvm::Error mendAndAssemble(const WrapOptions &Options, const Step &Ptxas,
                            bool IsAlone);
llvm::Error linkDeviceCode(const Step &Nvlink);
/// \p Path is the output of one of those. "" is a link that leaves all to the
/// driver. Empty if there was no such step.
llvm::Expected<std::optional<Image>> recallCubin(llvm::StringRef Path);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_CUBINS_H
