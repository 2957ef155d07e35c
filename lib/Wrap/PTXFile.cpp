//===- PTXFile.cpp - Mending the PTX that nvcc has written ----------------===//

#include "Wrap/PTXFile.h"
#include "Target/Wording.h"
#include "nvptx-ext/Compile.h"

using namespace llvm;
using namespace nvptx_ext;

std::optional<OffloadArch> PTXFile::getArch() const {
  std::optional<PTXHeader> Header = expectedToOptional(readHeader(Text));
  return Header ? OffloadArch::parse(Header->Target) : std::nullopt;
}

Survey PTXFile::surveyFor(OffloadArch Arch) const {
  return survey(Text, cantFail(readHeader(Text)), Arch, IsWholeProgram);
}

SmallVector<OffloadArch, 3> PTXFile::getTwins(OffloadArch Arch) const {
  PTXVersion Version = chooseVersion(cantFail(readHeader(Text)), Arch);
  SmallVector<OffloadArch, 3> Twins = {Arch};
  for (OffloadArch Other : getOffloadArchs())
    if (Other.getSM() == Arch.getSM() && Other.getKind() > Arch.getKind() &&
        getMinPTXVersion(Other) <= Version)
      Twins.push_back(Other);
  return Twins;
}

Expected<PTXFile> nvptx_ext::readPTX(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  return PTXFile{Path.str(), std::move(*Text)};
}

Expected<PTXFile> nvptx_ext::readPTX(StringRef Path, const Step &Ptxas) {
  Expected<PTXFile> File = readPTX(Path);
  if (File)
    File->IsWholeProgram = !Ptxas.isRelocatable();
  return File;
}

Expected<std::string> nvptx_ext::retargetFile(const WrapOptions &Options,
                                              const PTXFile &File,
                                              OffloadArch Arch,
                                              StringRef Output) {
  RetargetOptions Settings;
  Settings.SkipsUnsupported = Options.SkipsUnsupported;
  Settings.IsWholeProgram = File.IsWholeProgram;
  CompiledProgram Result = retarget(
      {File.Text, File.Path}, cantFail(TargetSpec::create(Arch)), Settings);
  if (Result.PTX.empty())
    return makeError("cannot make code for {0}; nvcc --keep keeps the PTX of "
                     "these errors, and --skip-unsupported keeps the other "
                     "kernels\n{1}",
                     Arch.getName(), StringRef(Result.getLog()).rtrim());
  errs() << Result.getLog();
  if (Error E = writeFile(Output, Result.PTX))
    return E;
  return Output.str();
}

/// The widest target for which each statement is native or can be replaced.
static OffloadArch findWidestTwin(const PTXFile &File, OffloadArch Arch) {
  for (OffloadArch Twin : File.getTwins(Arch))
    if (File.surveyFor(Twin).NumRefused == 0)
      return Twin;
  return Arch;
}

Expected<Image> nvptx_ext::mendEmbeddedPTX(const WrapOptions &Options,
                                           Image &Original) {
  Expected<PTXFile> File = readPTX(Original.Path, Original.From.Assembler);
  if (!File)
    return File.takeError();
  if (!File->getArch() || File->surveyFor(Original.Arch).NumMissing == 0)
    return Original;
  Original.Arch = findWidestTwin(*File, Original.Arch);
  Image Mended = Original;
  Mended.Arch = File->surveyFor(Original.Arch).Portable;
  if (Error E = retargetFile(Options, *File, Mended.Arch,
                             getCompanion(Original.Path, ".mended.ptx"))
                    .moveInto(Mended.Path))
    return E;
  Mended.Executed = Mended.Path;
  return Mended;
}

Error nvptx_ext::mendPTXFile(const WrapOptions &Options, StringRef Path) {
  if (!isOrdinaryFile(Path))
    return Error::success();
  Expected<PTXFile> File = readPTX(Path);
  if (!File)
    return File.takeError();
  std::optional<OffloadArch> Arch = File->getArch();
  if (!Arch || File->surveyFor(*Arch).NumMissing == 0)
    return Error::success();
  return retargetFile(Options, *File, findWidestTwin(*File, *Arch), Path)
      .takeError();
}
