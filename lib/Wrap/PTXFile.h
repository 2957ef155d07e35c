//===- PTXFile.h - Mending the PTX that nvcc has written --------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_PTXFILE_H
#define NVPTX_EXT_WRAP_PTXFILE_H

#include "Retarget/Plan.h"
#include "Wrap/Images.h"
#include "Wrap/Wrap.h"

namespace nvptx_ext {

struct PTXFile {
  std::string Path, Text;
  /// As in RetargetOptions.
  bool IsWholeProgram = false;

  /// Empty if this is no PTX, or if we do not know its target. Then the other
  /// functions must not be called.
  std::optional<OffloadArch> getArch() const;
  Survey surveyFor(OffloadArch Arch) const;
  /// The twins of a target are the other targets of its chip, such as sm_100f
  /// and sm_100a for sm_100. This gives \p Arch, and then the narrower twins
  /// that this toolkit has.
  llvm::SmallVector<OffloadArch, 3> getTwins(OffloadArch Arch) const;
};

llvm::Expected<PTXFile> readPTX(llvm::StringRef Path);
/// For a file that \p Ptxas assembles.
llvm::Expected<PTXFile> readPTX(llvm::StringRef Path, const Step &Ptxas);
/// Writes \p Output, and returns that path.
llvm::Expected<std::string> retargetFile(const WrapOptions &Options,
                                         const PTXFile &File, OffloadArch Arch,
                                         llvm::StringRef Output);

/// Mends PTX that is to be embedded. The target of \p Original becomes its 'f'
/// or 'a' twin if nothing else can have its code. The result may get a later
/// target still, so that it is right on each GPU that compiles it.
llvm::Expected<Image> mendEmbeddedPTX(const WrapOptions &Options,
                                      Image &Original);
/// Mends the output of nvcc -ptx in place. Any other file stays as it is.
llvm::Error mendPTXFile(const WrapOptions &Options, llvm::StringRef Path);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_PTXFILE_H
