//===- System.cpp - Files, tools and messages of the command --------------===//

#include "Wrap/System.h"
#include "Target/Wording.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <csignal>

using namespace llvm;
using namespace nvptx_ext;

namespace {
/// The tool has said itself what is wrong.
struct ToolFailure : ErrorInfo<ToolFailure> {
  static inline char ID = 0;
  int Status;

  explicit ToolFailure(int Status) : Status(Status) {}
  void log(raw_ostream &OS) const override { OS << "exit status " << Status; }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }
};
} // namespace

int nvptx_ext::toExitStatus(Error E) {
  int Status = 0;
  handleAllErrors(
      std::move(E), [&](const ToolFailure &Tool) { Status = Tool.Status; },
      [&](const ErrorInfoBase &Ours) {
        errs() << "nvptx-ext: error: " << Ours.message() << '\n';
        Status = 1;
      });
  return Status;
}

void nvptx_ext::printNote(const Twine &Message) {
  errs() << ("nvptx-ext: note: " + Message + "\n").str();
}

Expected<std::string> nvptx_ext::readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return (*File)->getBuffer().str();
}

/// The stream would abort on an error that nobody has taken.
static std::error_code writeAndFlush(raw_fd_ostream &OS, StringRef Contents) {
  OS << Contents;
  OS.flush();
  std::error_code Code = OS.error();
  OS.clear_error();
  return Code;
}

static Error openAndWrite(StringRef Path, StringRef Contents,
                          sys::fs::OpenFlags Flags) {
  std::error_code Code;
  raw_fd_ostream OS(Path, Code, Flags);
  if (!Code)
    Code = writeAndFlush(OS, Contents);
  return Code ? createFileError(Path, Code) : Error::success();
}

Error nvptx_ext::writeFile(StringRef Path, StringRef Contents) {
  return openAndWrite(Path, Contents, sys::fs::OF_None);
}

Error nvptx_ext::appendToFile(StringRef Path, StringRef Contents) {
  return openAndWrite(Path, Contents, sys::fs::OF_Append);
}

bool nvptx_ext::isOrdinaryFile(StringRef Path) {
  return sys::fs::is_regular_file(Path) && Path != "/dev/stdout" &&
         !Path.starts_with("/dev/fd/");
}

Error nvptx_ext::removeOnFailure(Error Failure, const Arguments &Products) {
  for (const std::string &Path : Products)
    if (Failure && isOrdinaryFile(Path))
      Failure = joinErrors(std::move(Failure),
                           errorCodeToError(sys::fs::remove(Path)));
  return Failure;
}

Error nvptx_ext::writeOutput(StringRef Path, StringRef Contents) {
  // writeToOutput renames a new file over the old one, which would destroy a
  // device or a link.
  if (Path == "-" || (sys::fs::exists(Path) && !isOrdinaryFile(Path)))
    return writeFile(Path, Contents);
  SmallString<128> Real;
  if (sys::fs::real_path(Path, Real))
    Real = Path;
  return writeToOutput(Real, [&](raw_ostream &OS) {
    std::error_code Code =
        writeAndFlush(static_cast<raw_fd_ostream &>(OS), Contents);
    return Code ? createFileError(Path, Code) : Error::success();
  });
}

std::string nvptx_ext::getVariable(const char *Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

void nvptx_ext::setVariable(const Twine &Name, const Twine &Value) {
  setenv(Name.str().c_str(), Value.str().c_str(), /*overwrite=*/1);
}

static std::atomic<int> RunningTool = 0, PendingSignal = 0;

static Expected<SubprocessResult>
runUnlessInterrupted(Arguments Words, std::optional<StringRef> Input) {
  if (PendingSignal != 0)
    return make_error<ToolFailure>(1);
  ErrorOr<std::string> Program = sys::findProgramByName(Words[0]);
  if (!Program || !sys::fs::can_execute(*Program))
    return makeError("cannot run {0}; put it on the PATH, or give its path",
                     Words[0]);
  Words[0] = *Program;
  Expected<SubprocessResult> Result =
      runSubprocess(Words, {Input, /*IsCancelled=*/nullptr, &RunningTool});
  if (!Result)
    return makeError("cannot run {0}: {1}", Words[0],
                     toString(Result.takeError()));
  return Result;
}

Expected<SubprocessResult> nvptx_ext::runQuietly(const Arguments &Words) {
  return runUnlessInterrupted(Words, "");
}

Error nvptx_ext::passOn(const SubprocessResult &Result) {
  errs() << Result.Messages;
  // A shell adds this to the number of a signal.
  constexpr int FirstSignal = 128;
  if (hasSucceeded(Result))
    return Error::success();
  return make_error<ToolFailure>(
      Result.Signal != 0 ? FirstSignal + Result.Signal : Result.Status);
}

Error nvptx_ext::runTool(const Arguments &Words) {
  Expected<SubprocessResult> Result = runUnlessInterrupted(Words, std::nullopt);
  return Result ? passOn(*Result) : Result.takeError();
}

static void passSignalOn(int Signal) {
  PendingSignal = Signal;
  if (RunningTool != 0)
    kill(RunningTool, Signal);
}

Error nvptx_ext::withTemporaryFolder(function_ref<Error(StringRef)> Work) {
  for (int Signal : {SIGHUP, SIGINT, SIGTERM})
    if (std::signal(Signal, passSignalOn) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  SmallString<128> Folder;
  if (std::error_code Code =
          sys::fs::createUniqueDirectory("nvptx-ext", Folder))
    return makeError("cannot make a temporary folder: {0}", Code.message());
  Error E = Work(Folder);
  consumeError(errorCodeToError(sys::fs::remove_directories(Folder)));
  if (PendingSignal != 0) {
    std::signal(PendingSignal, SIG_DFL);
    std::raise(PendingSignal);
  }
  return E;
}

/// The script takes its words from the environment, so nothing needs quotes.
Error nvptx_ext::writeScript(StringRef Folder, StringRef Name,
                             const Arguments &Words) {
  static unsigned NumWords = 0;
  std::string Text = "#!/bin/sh\nexec";
  for (const std::string &Word : Words) {
    std::string Variable = "NVPTX_EXT_WRAP_WORD" + utostr(NumWords++);
    setVariable(Variable, Word);
    Text += " \"$" + Variable + "\"";
  }
  std::string Path = (Folder + "/" + Name).str();
  if (Error E = writeFile(Path, Text + " \"$@\"\n"))
    return E;
  if (sys::fs::setPermissions(Path, sys::fs::owner_all) ||
      !sys::fs::can_execute(Path) || Folder.contains(':'))
    return makeError(
        "cannot put programs on the PATH in {0}; set TMPDIR to another folder",
        Folder);
  return Error::success();
}
