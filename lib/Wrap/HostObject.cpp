//===- HostObject.cpp - Putting the host part into an object --------------===//
//
// The host part defines each of CUDA's functions that it hooks, weak and
// hidden. With the shared runtime, that serves all files of the link and no
// other library. The static runtime's own definitions win, so we also rename
// the references of each object that we see.
//
//===----------------------------------------------------------------------===//

#include "Wrap/HostObject.h"
#include "Target/Wording.h"
#include "Wrap/HostRecord.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
enum class Library { Runtime, Driver, PyTorch, System };
struct Hook {
  Library Home;
  StringLiteral Name, Replacement;
};
} // namespace

static constexpr Hook Hooks[] = {
#define HOOK(Home, Result, Name, Parameters, Answer)                           \
  {Library::Home, #Name, NVPTX_EXT_HOOK_PREFIX #Name},
#include "Wrap/HostPart/Hooks.def"
};

/// A quick test that also works on the objects of link-time optimization. The
/// name that an object looks up may be hidden in its instructions, so any hint
/// of CUDA counts then.
static bool namesCUDA(StringRef Object) {
  return Object.contains("NVPTXExtAddFile") ||
         (Object.contains("dlsym") && Object.contains("cuda")) ||
         any_of(Hooks, [&](const Hook &H) {
           return H.Home != Library::System && Object.contains(H.Name);
         });
}

static Expected<StringSet<>> findUndefined(const object::ObjectFile &Object) {
  StringSet<> Names;
  for (object::SymbolRef Symbol : Object.symbols()) {
    uint32_t Flags = 0;
    StringRef Name;
    if (Error E = joinErrors(Symbol.getFlags().moveInto(Flags),
                             Symbol.getName().moveInto(Name)))
      return E;
    if (Flags & object::SymbolRef::SF_Undefined)
      Names.insert(Name);
  }
  return Names;
}

/// The compiler, with those options of \p Compile that choose the host.
static Arguments getCompilerForHost(const Arguments &Compile) {
  Arguments Words = {Compile[0]};
  for (size_t I = 1; I < Compile.size(); ++I) {
    StringRef Word = Compile[I];
    bool TakesNext = is_contained({"-target", "--sysroot", "-B"}, Word);
    if (TakesNext && I + 1 < Compile.size())
      Words.insert(Words.end(), {Word.str(), Compile[++I]});
    else if (any_of(std::array{"--target=", "--sysroot=", "--gcc-toolchain=",
                               "-B", "-stdlib=", "-mbranch-protection",
                               "-fcf-protection"},
                    [&](StringRef Start) { return Word.starts_with(Start); }))
      Words.emplace_back(Word);
  }
  return Words;
}

/// Compiles the host part with \p Record appended, and links it with \p Input.
static Error mergeHostPart(Arguments Compiler, const std::string &Folder,
                           StringRef Record, bool UsesRuntime,
                           const std::string &Input,
                           const std::string &Output) {
  for (auto [Name, Contents] : getHostPartFiles())
    if (Error E = writeFile((Folder + "/" + Name).str(), Contents))
      return E;
  std::string Source = Folder + "/nvptx-ext.cpp", Part = Folder + "/part.o";
  if (Error E = writeFile(
          Source, "#include \"HostPart.cpp\"\n#include \"ThisFile.h\"\n"))
    return E;
  if (Error E = writeFile(Folder + "/ThisFile.h", Record))
    return E;
  Arguments Compile = Compiler;
  Compile.insert(Compile.end(), {"-x", "c++", "-std=c++17", "-O1", "-fPIC",
                                 "-w", "-fvisibility=hidden", "-fno-exceptions",
                                 "-c", Source, "-o", Part});
  if (UsesRuntime)
    Compile.emplace_back("-DNVPTX_EXT_USES_RUNTIME");
  if (Error E = runTool(Compile))
    return E;
  Compiler.insert(Compiler.end(),
                  {"-w", "-r", "-nostdlib", Input, Part, "-o", Output});
  return runTool(Compiler);
}

/// A file without kernels learns of the other GPU only from --as.
static std::string recordOptions(const WrapOptions &Options) {
  HostRecord Record{"the host code that was built with --as", {}, {}};
  for (OffloadArch GPU : Options.GPUs)
    if (Options.As && Options.As->getSM() != GPU.getSM())
      Record.Views.push_back({int(GPU.getSM()), int(Options.As->getSM()),
                              /*Source=*/0, /*IsNamed=*/true});
  return Record.Views.empty() ? "" : Record.toCxx();
}

static Error addHostPart(const WrapOptions &Options, StringRef Temporary,
                         const Arguments &Compile, const std::string &Path,
                         StringRef Contents) {
  auto Object = object::ObjectFile::createELFObjectFile({Contents, Path});
  if (!Object)
    return createFileError(Path, Object.takeError());
  Expected<StringSet<>> Undefined = findUndefined(**Object);
  if (!Undefined)
    return createFileError(Path, Undefined.takeError());
  objcopy::ConfigManager Config;
  bool UsesRuntime = false;
  for (const Hook &Each : Hooks) {
    if (!Undefined->contains(Each.Name))
      continue;
    Config.Common.SymbolsToRename[Each.Name] = Each.Replacement;
    UsesRuntime |= Each.Home == Library::Runtime;
  }
  // Under --arch, the only fatbin without a record is that of a device link.
  bool HasRecord = Undefined->contains("NVPTXExtAddFile");
  if (!HasRecord &&
      (Options.GPUs.empty() || Config.Common.SymbolsToRename.empty() ||
       Undefined->contains("__cudaRegisterFatBinary")))
    return Error::success();

  std::string Renamed;
  raw_string_ostream OS(Renamed);
  if (Error E = objcopy::executeObjcopyOnBinary(Config, **Object, OS))
    return createFileError(Path, std::move(E));
  std::string Folder =
      (Temporary + "/host-" + utohexstr(xxh3_64bits(Path))).str();
  if (std::error_code Code = sys::fs::create_directory(Folder))
    return createFileError(Folder, Code);
  std::string Input = Folder + "/renamed.o";
  if (Error E = writeFile(Input, Renamed))
    return E;
  return mergeHostPart(getCompilerForHost(Compile), Folder,
                       HasRecord ? "" : recordOptions(Options), UsesRuntime,
                       Input, Path);
}

Error nvptx_ext::compileHostObjects(const WrapOptions &Options,
                                    StringRef Folder, const Arguments &Compile,
                                    const Arguments &Objects) {
  if (Error E = runTool(Compile))
    return E;
  for (const std::string &Path : Objects) {
    if (!isOrdinaryFile(Path))
      continue;
    Expected<std::string> Contents = readFile(Path);
    if (!Contents)
      return Contents.takeError();
    bool MayNeedIt = Options.GPUs.empty()
                         ? StringRef(*Contents).contains("NVPTXExtAddFile")
                         : namesCUDA(*Contents);
    if (!MayNeedIt)
      continue;
    // We can rename symbols only in machine code.
    bool IsForLTO = identify_magic(*Contents) == file_magic::bitcode ||
                    StringRef(*Contents).contains(".gnu.lto_");
    if (IsForLTO && Compile.back() != "-fno-lto") {
      Arguments Plain = Compile;
      Plain.emplace_back("-fno-lto");
      return compileHostObjects(Options, Folder, Plain, Objects);
    }
    if (Error E = addHostPart(Options, Folder, Compile, Path, *Contents))
      return E;
  }
  return Error::success();
}
