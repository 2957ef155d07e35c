//===- Assemble.cpp - From PTX to a cubin ---------------------------------===//

#include "API/Assemble.h"
#include "API/DiagnosticLog.h"
#include "API/Subprocess.h"
#include "Target/Toolkit.h"
#include "Target/Wording.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvptx_ext;

/// Gives \p Entry the function and the source line of line \p Number of the
/// PTX, whose file the user never sees, and quotes that line.
static void locate(CompileDiagnostic &Entry, ArrayRef<StringRef> PTX,
                   unsigned Number) {
  const Regex Head(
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
  // As in "ptxas /dev/fd/0, line 12; error   : Unknown symbol 'x'".
  const Regex Shape(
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

static Expected<std::string> findAssembler(const Options &Opts,
                                           const AssemblyOptions &Assembly) {
  if (!Assembly.Assembler.empty()) {
    ErrorOr<std::string> OnPath = sys::findProgramByName(Assembly.Assembler);
    return OnPath ? *OnPath : Assembly.Assembler;
  }
  if (std::optional<std::string> Path =
          findInToolkit({"bin/ptxas"}, Opts.HostToolkits))
    return *Path;
  return makeError("a cubin needs ptxas, but none was found; name it in the "
                   "options, or set CUDA_HOME");
}

Expected<std::string> nvptx_ext::assemble(StringRef PTX, const Options &Opts,
                                          const AssemblyOptions &Assembly,
                                          DiagnosticLog &Log) {
  Expected<std::string> Assembler = findAssembler(Opts, Assembly);
  if (!Assembler)
    return Assembler.takeError();
  std::vector<std::string> Command = {
      *Assembler,      "-arch", Opts.Target.Arch->getName(),
      SubprocessInput, "-o",    SubprocessOutput};
  if (Opts.KeepsOnlyLineTables)
    Command.emplace_back("-lineinfo");
  append_range(Command, Assembly.AssemblerArguments);
  Expected<SubprocessResult> Result =
      runSubprocess(Command, {PTX, Assembly.IsCancelled});
  if (!Result || Result->Signal != 0)
    return makeError("cannot run '{0}' as ptxas: {1}", *Assembler,
                     Result ? strsignal(Result->Signal)
                            : toString(Result.takeError()));
  addMessages(Result->Messages, PTX, Log);
  if (Log.hasErrors())
    return "";
  if (Result->Status != 0 || Result->Output.empty())
    return makeError("'{0}' gave no cubin, and exited with status {1}",
                     *Assembler, Result->Status);
  return std::move(Result->Output);
}
