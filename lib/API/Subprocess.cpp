//===- Subprocess.cpp - Running a tool ------------------------------------===//

#include "API/Subprocess.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace nvptx_ext;

static Error getLastError() { return errorCodeToError(errnoAsErrorCode()); }

namespace {
/// Its descriptor is above those that the child gets, so that handing one file
/// over cannot close another.
struct MemoryFile {
  int Descriptor;

  MemoryFile() {
    int Lowest = memfd_create("nvptx-ext", MFD_CLOEXEC);
    Descriptor = Lowest < 0 ? Lowest : fcntl(Lowest, F_DUPFD_CLOEXEC, 4);
    if (Lowest >= 0)
      close(Lowest);
  }
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile() { close(Descriptor); }

  Error write(StringRef Contents) const {
    raw_fd_ostream OS(Descriptor, /*shouldClose=*/false);
    OS << Contents;
    OS.seek(0);
    std::error_code Code = OS.error();
    OS.clear_error();
    return errorCodeToError(Code);
  }

  Error read(std::string &Contents) const {
    SmallVector<char, 0> Bytes;
    lseek(Descriptor, 0, SEEK_SET);
    Error E = sys::fs::readNativeFileToEOF(Descriptor, Bytes);
    Contents.assign(Bytes.begin(), Bytes.end());
    return E;
  }
};
} // namespace

/// The child's descriptor N is \p Descriptors[N].
static Expected<pid_t> spawn(ArrayRef<std::string> Command,
                             ArrayRef<int> Descriptors) {
  auto Words = map_to_vector(Command, [](const std::string &Word) {
    return const_cast<char *>(Word.c_str());
  });
  Words.push_back(nullptr);
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (auto [InChild, Here] : enumerate(Descriptors))
    posix_spawn_file_actions_adddup2(&Actions, Here, static_cast<int>(InChild));
  pid_t Child = 0;
  int Code =
      posix_spawn(&Child, Words[0], &Actions, nullptr, Words.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  if (Code != 0)
    return errorCodeToError({Code, std::generic_category()});
  return Child;
}

/// A host that ignores SIGCHLD gets no status, which then counts as 0.
static Expected<SubprocessResult> runToEnd(ArrayRef<std::string> Command,
                                           ArrayRef<int> Descriptors,
                                           const SubprocessOptions &Options) {
  Expected<pid_t> Child = spawn(Command, Descriptors);
  if (!Child)
    return Child.takeError();
  if (Options.Running)
    *Options.Running = *Child;
  const std::atomic<bool> *IsCancelled = Options.IsCancelled;
  int Status = 0;
  while (sys::RetryAfterSignal(-1, waitpid, *Child, &Status,
                               IsCancelled ? WNOHANG : 0) == 0) {
    if (IsCancelled && *IsCancelled)
      kill(*Child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  if (Options.Running)
    *Options.Running = 0;
  if (IsCancelled && *IsCancelled)
    return createStringError("it was cancelled");
  SubprocessResult Result;
  if (WIFSIGNALED(Status))
    Result.Signal = WTERMSIG(Status);
  else
    Result.Status = WEXITSTATUS(Status);
  return Result;
}

Expected<SubprocessResult>
nvptx_ext::runSubprocess(ArrayRef<std::string> Command,
                         const SubprocessOptions &Options) {
  if (!Options.Input)
    return runToEnd(Command, {}, Options);
  MemoryFile In, Messages, Out;
  int Descriptors[] = {In.Descriptor, Messages.Descriptor, Messages.Descriptor,
                       Out.Descriptor};
  if (is_contained(Descriptors, -1))
    return getLastError();
  if (Error E = In.write(*Options.Input))
    return E;
  Expected<SubprocessResult> Result = runToEnd(Command, Descriptors, Options);
  if (!Result)
    return Result;
  if (Error E =
          joinErrors(Out.read(Result->Output), Messages.read(Result->Messages)))
    return E;
  return Result;
}
