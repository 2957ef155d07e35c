//===- Fatbin.cpp - The stand-in for fatbinary ----------------------------===//

#include "Wrap/Fatbin.h"
#include "Target/Wording.h"
#include "Wrap/Cubins.h"
#include "Wrap/HostRecord.h"
#include "Wrap/PTXFile.h"
#include "Wrap/Plan.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace nvptx_ext;

static std::string toOption(Image::KindID Kind, OffloadArch Arch,
                            StringRef Path) {
  return formatv("--image3=kind={0},sm={1},file={2}",
                 Kind == Image::Cubin ? "elf" : "ptx",
                 StringRef(Arch.getName()).split('_').second, Path);
}

/// For PTX that nvcc has not assembled. The fatbin tells the driver the
/// options.
static Step inventAssembler(const Arguments &Packer, StringRef PTX) {
  Step Ptxas{{"ptxas", "-arch=sm"}};
  append_range(Ptxas.Words, splitIntoWords(findOption(Packer, "--cmdline=")));
  Ptxas.Words.emplace_back(PTX);
  return Ptxas;
}

/// Adds the image that \p Word names to \p Plan. False if it is no such option,
/// or if we cannot work with its image.
static Expected<bool> readImage(StringRef Word, const Arguments &Packer,
                                FatbinPlan &Plan) {
  if (!Word.consume_front("--image3=kind="))
    return false;
  auto [Fields, Path] = Word.split(",file=");
  auto [Kind, SM] = Fields.split(",sm=");
  std::optional<OffloadArch> Arch = OffloadArch::parse(("sm_" + SM).str());
  if (Arch && Kind == "ptx") {
    Image &Original = Plan.Original.emplace_back(
        Image{Image::PTX,
              *Arch,
              Path.str(),
              {Path.str(), *Arch, inventAssembler(Packer, Path)},
              Path.str()});
    Expected<Image> Mended = mendEmbeddedPTX(Plan.Options, Original);
    if (!Mended)
      return Mended.takeError();
    Plan.Final.push_back(std::move(*Mended));
    return true;
  }
  Expected<std::optional<Image>> Made = recallCubin(Path);
  if (!Made)
    return Made.takeError();
  if (!Arch || !*Made)
    return false;
  Plan.Final.push_back(**Made);
  Plan.Original.emplace_back(**Made).Arch = *Arch;
  return true;
}

/// Mending may have raised the target of PTX to one that the command has too.
static void dropShadowedPTX(std::vector<Image> &Images) {
  const std::vector<Image> All = Images;
  erase_if(Images, [&](const Image &Each) {
    return Each.Kind == Image::PTX && any_of(All, [&](const Image &Other) {
             return Other.Kind == Image::PTX && Other.Arch == Each.Arch &&
                    std::pair(Other.From.Arch.getSM(),
                              Other.From.Arch.getKind()) >
                        std::pair(Each.From.Arch.getSM(),
                                  Each.From.Arch.getKind());
           });
  });
}

/// FNV-1a, without the zeros at the end, since fatbinary pads a cubin.
static uint64_t hashCubin(StringRef Cubin) {
  uint64_t Hash = 0xCBF29CE484222325;
  for (unsigned char Byte : Cubin.rtrim('\0'))
    Hash = (Hash ^ Byte) * 0x100000001B3;
  return Hash;
}

/// An asm statement that keeps the PTX of \p Cubin for cuda-run, where no
/// driver sees it. docs/internals/executor.md has the format.
static Expected<std::string> archivePTX(const Image &Cubin) {
  std::string Path = getCompanion(Cubin.Path, ".fatbin"), Code, Packed;
  if (Error E = runTool({"fatbinary", "-64", "--create=" + Path,
                         toOption(Image::PTX, Cubin.Arch, Cubin.Executed)}))
    return E;
  if (Error E = joinErrors(readFile(Cubin.Path).moveInto(Code),
                           readFile(Path).moveInto(Packed)))
    return E;
  std::string Text =
      "asm(\".pushsection .nvptx_ext.ptx\\n.balign 8\\n.quad 0x" +
      utohexstr(hashCubin(Code));
  Packed.resize(alignTo(Packed.size(), 8));
  for (size_t At = 0; At < Packed.size(); At += 8)
    Text += (At % 512 == 0 ? "\\n\"\n\".quad 0x" : ",0x") +
            utohexstr(support::endian::read64le(&Packed[At]));
  return Text + "\\n.popsection\");\n";
}

/// The file that the user has given to nvcc.
static std::string getSourceName(const Source &From) {
  if (std::optional<Step> Cicc = Step::recall(From.Path))
    if (StringRef Name = findValue(Cicc->Words, "--orig_src_file_name");
        !Name.empty())
      return Name.str();
  return From.Path;
}

static HostRecord makeRecord(const FatbinPlan &Plan) {
  HostRecord Record{getSourceName(Plan.Original[0].From), {}, {}};
  for (const Image &Each : Plan.Original)
    Record.Architectures.push_back(Each.From.Arch.getSM());
  for (OffloadArch Chip : getChips()) {
    const Image *Loaded = Plan.findFinal(Chip);
    unsigned Believed = Plan.getBelieved(Chip);
    if (Loaded && (Believed != 0 || Loaded->isRewritten()))
      Record.Views.push_back({int(Chip.getSM()), int(Believed),
                              int(Loaded->From.Arch.getSM()),
                              Plan.findNamed(Chip).has_value()});
  }
  return Record;
}

/// If --as has replaced a cubin, a device link without wrap would give our
/// cubin to later chips too, whose host code does not expect it. So the object
/// refers to this function, which only a wrapped link defines.
static constexpr StringLiteral LinkMarker =
    "nvptx_ext_wrap_the_device_link_too";

static bool hasReplacedACubin(const FatbinPlan &Plan) {
  return any_of(Plan.Original, [&](const Image &Each) {
    return Each.Kind == Image::Cubin && Plan.findFinal(Each.Arch)->IsForeign;
  });
}

/// The C++ that goes with the fatbin into the host code of the same file.
static Expected<std::string> writeHostCode(const FatbinPlan &Plan,
                                           bool IsRelocatable) {
  if (Plan.IsLink)
    return Plan.Options.As ? ("extern \"C\" __attribute__((weak)) void " +
                              LinkMarker + "() {}\n")
                                 .str()
                           : "";
  HostRecord Record = makeRecord(Plan);
  if (Record.Views.empty() && Plan.Options.GPUs.empty())
    return "";
  std::string Text = Record.toCxx();
  if (IsRelocatable && hasReplacedACubin(Plan))
    Text +=
        ("extern \"C\" void " + LinkMarker +
         "();\n__attribute__((constructor)) static void NVPTXExtNeedLink() { " +
         LinkMarker + "(); }\n")
            .str();
  for (const Image &Each : Plan.Final) {
    bool HasItsPTX = any_of(Plan.Final, [&](const Image &Other) {
      return Other.Kind == Image::PTX && Other.Path == Each.Executed &&
             Other.Arch.getKind() == Each.Arch.getKind();
    });
    Expected<std::string> Archive = HasItsPTX ? "" : archivePTX(Each);
    if (!Archive)
      return Archive.takeError();
    Text += *Archive;
  }
  return Text;
}

Error nvptx_ext::packFatbin(const WrapOptions &Options,
                            const Arguments &Packer) {
  if (!Options.GPUs.empty() &&
      !findOption(Packer, "--image3=kind=tileir").empty())
    return makeError("cannot retarget tile kernels, which have no PTX; compile "
                     "files with --enable-tile without wrap, for the real GPU");
  FatbinPlan Plan{Options, {}, {}, is_contained(Packer, "-link")};
  Arguments Words;
  for (const std::string &Word : Packer) {
    Expected<bool> IsImage = readImage(Word, Packer, Plan);
    if (!IsImage)
      return IsImage.takeError();
    if (!*IsImage)
      Words.push_back(Word);
  }
  dropShadowedPTX(Plan.Final);
  if (Plan.Original.empty() && Plan.IsLink) {
    Expected<std::optional<Image>> LeftToDriver = recallCubin("");
    if (!LeftToDriver)
      return LeftToDriver.takeError();
    if (*LeftToDriver)
      Plan.Original = Plan.Final = {**LeftToDriver};
  }
  if (Plan.Original.empty())
    return Options.GPUs.empty()
               ? runTool(Packer)
               : makeError("cannot add a cubin, because this command makes no "
                           "PTX for a target that we know; build without "
                           "-dlto");
  if (Error E = Plan.addCubins())
    return E;

  for (const Image &Each : Plan.Final)
    if (!Each.Path.empty())
      Words.push_back(toOption(Each.Kind, Each.Arch, Each.Path));
  bool IsUnchanged = std::is_permutation(Words.begin(), Words.end(),
                                         Packer.begin(), Packer.end());
  if (Error E = runTool(IsUnchanged ? Packer : Words))
    return E;
  StringRef Embedded = findOption(Packer, "--embedded-fatbin=");
  if (Embedded.empty())
    return Error::success();
  Expected<std::string> Text =
      writeHostCode(Plan, is_contained(Packer, "--device-c"));
  return Text ? appendToFile(Embedded, *Text) : Text.takeError();
}
