//===- Cubins.cpp - Making one image for one chip -------------------------===//

#include "Wrap/Cubins.h"
#include "Retarget/Traps.h"
#include "Target/Wording.h"
#include "Wrap/PTXFile.h"
#include "Wrap/Stubs.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvptx_ext;

/// A chip's own instruction comes before an emulation.
static OffloadArch chooseTwin(const PTXFile &File, ArrayRef<OffloadArch> Twins,
                              bool IsAlone) {
  OffloadArch Best = Twins[0];
  Survey Least = File.surveyFor(Best);
  for (OffloadArch Twin : Twins.drop_front()) {
    bool ExcludesOthers =
        IsAlone && findLaterChips(Twin) != findLaterChips(Twins[0]);
    if (Least.NumMissing == 0 || (ExcludesOthers && Least.NumRefused == 0))
      break;
    Survey Found = File.surveyFor(Twin);
    if (std::pair(Found.NumRefused, Found.NumMissing) <
        std::pair(Least.NumRefused, Least.NumMissing)) {
      Best = Twin;
      Least = Found;
    }
  }
  return Best;
}

/// The kernels of which ptxas says that their static shared memory is too
/// large.
static StringMap<std::string> findTooLarge(StringRef Messages,
                                           OffloadArch Arch) {
  const Regex Shape("function '(.*)' uses too much shared data "
                    "\\((0x[0-9a-f]+) bytes, (0x[0-9a-f]+) max");
  StringMap<std::string> Reasons;
  for (StringRef Line : split(Messages, '\n')) {
    SmallVector<StringRef> Parts;
    uint64_t Size = 0, Most = 0;
    if (Shape.match(Line, &Parts) && to_integer(Parts[2], Size) &&
        to_integer(Parts[3], Most))
      Reasons[Parts[1]] =
          formatv("it has more static shared memory than {0} allows: {1} "
                  "bytes, against {2}",
                  Arch.getName(), Size, Most);
  }
  return Reasons;
}

/// Only an 'a' target may have more than 48 KB of static shared memory, and
/// only ptxas can tell how much a kernel has.
static Error runPtxas(const WrapOptions &Options, Step Ptxas,
                      OffloadArch Narrowest, Image &Made) {
  Ptxas.setInput(Made.Executed);
  Ptxas.setArch(Made.Arch);
  if (Made.Arch == Narrowest && !Options.SkipsUnsupported)
    return runTool(Ptxas.Words);
  Expected<SubprocessResult> Result = runQuietly(Ptxas.Words);
  if (!Result)
    return Result.takeError();
  StringMap<std::string> TooLarge = findTooLarge(Result->Messages, Made.Arch);
  if (TooLarge.empty())
    return passOn(*Result);
  if (std::exchange(Made.Arch, Narrowest) != Narrowest)
    return runPtxas(Options, Ptxas, Narrowest, Made);

  for (const auto &[Kernel, Reason] : TooLarge)
    errs() << formatv(
        "warning: {0}: in function {1}: it will trap, because {2}\n",
        Made.From.Path, Kernel, Reason);
  Expected<std::string> Text = readFile(Made.Executed);
  if (!Text)
    return Text.takeError();
  Made.Executed = getCompanion(Made.Path, ".smaller.ptx");
  if (Error E = writeFile(Made.Executed, replaceWithTraps(*Text, TooLarge)))
    return E;
  Ptxas.setInput(Made.Executed);
  return runTool(Ptxas.Words);
}

static Error assembleTwin(const WrapOptions &Options, const PTXFile &File,
                          bool IsChanged, Image &Made, bool IsAlone) {
  Step Ptxas = Made.From.Assembler;
  Ptxas.setOutput(Made.Path);
  SmallVector<OffloadArch, 3> Twins = File.getTwins(Made.Arch);
  // A device link takes only the target of its own command.
  if (Ptxas.isRelocatable())
    Twins.truncate(1);
  // PTX that needs no change keeps its .target, so the driver reports the right
  // ptxVersion.
  bool IsReady = !IsChanged && Made.Arch.includes(Made.From.Arch) &&
                 File.surveyFor(Made.From.Arch).NumMissing == 0;
  Made.Executed = File.Path;
  if (!IsReady) {
    Made.Arch = chooseTwin(File, Twins, IsAlone);
    if (Error E = retargetFile(Options, File, Made.Arch,
                               getCompanion(Made.Path, ".ptx"))
                      .moveInto(Made.Executed))
      return E;
  }
  return runPtxas(Options, Ptxas, Twins.back(), Made);
}

static Error linkFor(const WrapOptions &Options, const Image &Made,
                     const CubinRequest &Request) {
  Step Nvlink = Made.From.Assembler;
  // nvcc has its list of the objects already.
  if (Request.Output.empty())
    erase_if(Nvlink.Words, [](StringRef Word) {
      return Word.starts_with("--register-link-binaries=");
    });
  Nvlink.setArch(Made.Arch);
  Nvlink.setOutput(Made.Path);
  Expected<SubprocessResult> Result = runQuietly(Nvlink.Words);
  if (!Result)
    return Result.takeError();
  if (Error E = passOn(*Result))
    return E;
  // nvlink only warns. Under --as, a file may have no code on purpose.
  if (!Options.As && !Request.Strangers.empty() &&
      StringRef(Result->Messages).contains("not found in"))
    return makeError("an object has no code for {0}; compile it under wrap too",
                     Made.Arch.getName());
  return Error::success();
}

Expected<Image> nvptx_ext::makeCubin(const WrapOptions &Options,
                                     const Image &Original, OffloadArch Arch,
                                     const CubinRequest &Request) {
  const Source &From = Original.From;
  Image Made{Image::Cubin, Arch, Request.Output, From};
  if (Made.Path.empty())
    Made.Path = getCompanion(From.Path, "." + Arch.getName() + ".cubin");
  if (From.Assembler.isLink()) {
    if (Error E = linkFor(Options, Made, Request))
      return E;
    return Made;
  }
  Expected<PTXFile> File = readPTX(From.Path, From.Assembler);
  if (!File)
    return File.takeError();
  if (!File->getArch())
    return makeError("{0} is no PTX for a target that we know", From.Path);
  std::optional<std::string> WithTraps;
  if (Error E =
          trapStubs(From, File->Text, Request.Strangers).moveInto(WithTraps))
    return E;
  if (WithTraps)
    File->Text = std::move(*WithTraps);
  if (Error E = assembleTwin(Options, *File, WithTraps.has_value(), Made,
                             Request.IsAlone))
    return E;
  return Made;
}

Expected<Image> nvptx_ext::describeCubin(const Step &Assembler,
                                         OffloadArch Arch) {
  std::string Output = Assembler.getOutput().str();
  if (Assembler.isLink())
    return Image{Output.empty() ? Image::PTX : Image::Cubin,
                 Arch,
                 Output,
                 {Output, Arch, Assembler}};
  Expected<PTXFile> File = readPTX(Assembler.getInput());
  if (!File)
    return File.takeError();
  return Image{Image::Cubin,
               Arch,
               Output,
               {File->Path, File->getArch().value_or(Arch), Assembler},
               File->Path};
}

/// The key of a ptxas step as we ran it. The output's plain name is the key of
/// the step that nvcc asked for.
static std::string getKeyOfMended(StringRef Output) {
  return ("mended " + Output).str();
}

Error nvptx_ext::mendAndAssemble(const WrapOptions &Options, const Step &Ptxas,
                                 bool IsAlone) {
  std::optional<OffloadArch> Arch = Ptxas.getArch();
  Expected<PTXFile> File = readPTX(Ptxas.getInput());
  if (!File)
    return File.takeError();
  if (!Arch || !File->getArch())
    return runTool(Ptxas.Words);
  // Without an output, ptxas only checks PTX that packFatbin will mend.
  if (Ptxas.getOutput().empty())
    return File->surveyFor(*Arch).NumMissing == 0 ? runTool(Ptxas.Words)
                                                  : Error::success();
  Expected<Image> Original = describeCubin(Ptxas, *Arch);
  if (!Original)
    return Original.takeError();
  Expected<Image> Made =
      makeCubin(Options, *Original, *Arch, {Original->Path, IsAlone});
  if (!Made)
    return Made.takeError();
  Step Mended = Ptxas;
  Mended.setArch(Made->Arch);
  Mended.setInput(Made->Executed);
  return joinErrors(Ptxas.remember(Made->Path),
                    Mended.remember(getKeyOfMended(Made->Path)));
}

Error nvptx_ext::linkDeviceCode(const Step &Nvlink) {
  if (Error E = Nvlink.remember("link " + Nvlink.getOutput()))
    return E;
  return runTool(Nvlink.Words);
}

Expected<std::optional<Image>> nvptx_ext::recallCubin(StringRef Path) {
  std::optional<Step> Asked = Step::recall("link " + Path),
                      Mended = Step::recall(getKeyOfMended(Path));
  if (Mended)
    Asked = Step::recall(Path);
  std::optional<OffloadArch> Arch = Asked ? Asked->getArch() : std::nullopt;
  if (!Arch)
    return std::nullopt;
  Expected<Image> Made = describeCubin(*Asked, *Arch);
  if (Made && Mended) {
    Made->Arch = *Mended->getArch();
    Made->Executed = Mended->getInput();
  }
  return Made;
}
