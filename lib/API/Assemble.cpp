//===- Assemble.cpp - From PTX to a cubin ---------------------------------===//

#include "API/Assemble.h"
#include "API/DiagnosticLog.h"
#include "Target/Toolkit.h"
#include "Target/Wording.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvptx_ext;

/// Gives \p Entry the function and the source line of line \p Number of the
/// PTX, whose file the user never sees, and quotes that line.
static void locate(CompileDiagnostic &Entry, ArrayRef<StringRef> PTX,
                   unsigned Number) {
  static const Regex Head(
      R"(\.(entry|func) +(\([^)]*\) *)?([A-Za-z_$][A-Za-z0-9_$]*))");
  if (Number == 0 || Number > PTX.size())
    return;
  Entry.Message += ", in '" + PTX[Number - 1].trim().str() + "'";
  SmallVector<StringRef> Place, Parts;
  for (StringRef Line : reverse(PTX.take_front(Number))) {
    if (Line.starts_with("\t.loc") && Place.empty())
      SplitString(Line, Place, " \t,");
    if (Line.contains("// -- End function"))
      return;
    if (Head.match(Line, &Parts)) {
      Entry.Function = Parts[3];
      break;
    }
  }
  if (Place.size() < 4)
    return;
  std::string Prefix = ("\t.file\t" + Place[1] + " \"").str();
  for (StringRef Line : PTX)
    if (Line.consume_front(Prefix) && to_integer(Place[2], Entry.Line) &&
        to_integer(Place[3], Entry.Column))
      Entry.File = Line.split('"').first;
}

static void addMessages(StringRef Output, StringRef PTX, DiagnosticLog &Log) {
  // As in "ptxas in.ptx, line 12; error   : Unknown symbol 'x'".
  static const Regex Shape(
      "^ptxas (.*, line ([0-9]+); )?(error|fatal|warning|info) *: (.*)");
  SmallVector<StringRef, 0> Lines(split(PTX, '\n'));
  for (StringRef Line : split(Output, '\n')) {
    SmallVector<StringRef> Parts;
    CompileDiagnostic Entry;
    Entry.Severity = CompileDiagnostic::Note;
    bool HasShape = Shape.match(Line, &Parts);
    StringRef Text = HasShape ? Parts[4] : Line.trim();
    if (Text.empty() ||
        (Text == "Ptx assembly aborted due to errors" && Log.hasErrors()))
      continue;
    Entry.Message = "ptxas: " + Text.str();
    if (HasShape && Parts[3] != "info")
      Entry.Severity = Parts[3] == "warning" ? CompileDiagnostic::Warning
                                             : CompileDiagnostic::Error;
    if (unsigned Number = 0; HasShape && to_integer(Parts[2], Number))
      locate(Entry, Lines, Number);
    Log.add(std::move(Entry));
  }
}

static Expected<std::string> findAssembler(const CompileOptions &Options) {
  if (!Options.Assembler.empty()) {
    ErrorOr<std::string> OnPath = sys::findProgramByName(Options.Assembler);
    return OnPath ? *OnPath : Options.Assembler;
  }
  if (std::optional<std::string> Path = findInToolkit("bin/ptxas"))
    return *Path;
  return makeError("a cubin needs ptxas, but none was found; name it in the "
                   "options, or set CUDA_HOME");
}

static Expected<std::string> readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return (*File)->getBuffer().str();
}

static Expected<std::string> assembleIn(const std::string &Folder,
                                        StringRef Assembler, StringRef PTX,
                                        OffloadArch Arch,
                                        const CompileOptions &Options,
                                        DiagnosticLog &Log) {
  std::string Input = Folder + "/in.ptx", Cubin = Folder + "/out.cubin",
              Messages = Folder + "/messages", Target = Arch.getName();
  if (Error E = writeToOutput(Input, [&](raw_ostream &OS) {
        OS << PTX;
        return Error::success();
      }))
    return E;
  SmallVector<StringRef> Arguments = {Assembler, "-arch", Target,
                                      Input,     "-o",    Cubin};
  if (Options.KeepsOnlyLineTables)
    Arguments.push_back("-lineinfo");
  append_range(Arguments, Options.AssemblerArguments);
  std::string Failure;
  int Status =
      sys::ExecuteAndWait(Assembler, Arguments, /*Env=*/std::nullopt,
                          {"", StringRef(Messages), StringRef(Messages)},
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Failure);
  if (Status < 0)
    return makeError("cannot run '{0}' as ptxas: {1}", Assembler, Failure);
  Expected<std::string> Output = readFile(Messages);
  if (!Output)
    return Output.takeError();
  addMessages(*Output, PTX, Log);
  if (Log.hasErrors())
    return "";
  if (Status != 0 || !sys::fs::exists(Cubin))
    return makeError("'{0}' gave no cubin, and exited with status {1}",
                     Assembler, Status);
  return readFile(Cubin);
}

Expected<std::string> nvptx_ext::assemble(StringRef PTX, OffloadArch Arch,
                                          const CompileOptions &Options,
                                          DiagnosticLog &Log) {
  Expected<std::string> Assembler = findAssembler(Options);
  if (!Assembler)
    return Assembler.takeError();
  SmallString<128> Folder;
  if (std::error_code Fault =
          sys::fs::createUniqueDirectory("nvptx-ext", Folder))
    return makeError("cannot make a temporary folder for ptxas: {0}",
                     Fault.message());
  Expected<std::string> Cubin =
      assembleIn(Folder.str().str(), *Assembler, PTX, Arch, Options, Log);
  // A folder that is left behind does the result no harm.
  consumeError(errorCodeToError(sys::fs::remove_directories(Folder)));
  return Cubin;
}
