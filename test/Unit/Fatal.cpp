//===- Fatal.cpp - A host that meets LLVM's fatal errors ------------------===//
//
// Usage: test-fatal [busy]
// Apart from test-jit, because each such error leaks by design.
//
//===----------------------------------------------------------------------===//

#include "API/FatalErrors.h"
#include "nvptx-ext/Compile.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/CommandLine.h"
#include <atomic>
#include <malloc.h>
#include <thread>

using namespace llvm;
using namespace nvptx_ext;

static constexpr StringLiteral Good = R"(
define float @good(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
})";
/// No check of ours knows this mistake, so it reaches LLVM's code generator.
static constexpr StringLiteral Fatal =
    R"(define void @f() gc "unknown" { ret void })";

static std::string compileText(StringRef IR) {
  Compilation Result =
      compile({IR, "in.ll"}, cantFail(TargetSpec::create("sm_80")));
  return Result.Diagnostics + Result.PTX;
}

static void checkThreads() {
  const std::string Expected[] = {compileText(Good), compileText(Fatal)};
  outs() << Expected[1];
  std::atomic<unsigned> Equal = 0;
  std::thread Threads[4];
  for (std::thread &Thread : Threads)
    Thread = std::thread([&] {
      for (unsigned I : seq(20U))
        Equal += compileText(I % 2 ? Fatal : Good) == Expected[I % 2];
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  outs() << "threads: " << Equal << " of 80 as when alone\n";
}

static void measureLeak() {
  // docs/reference/limits.md promises less than 1 MiB for a small module.
  constexpr size_t Count = 32, LimitInKiB = 1024;
  // The second term has the large blocks, which malloc maps on their own.
  auto GetUsed = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  size_t Before = GetUsed();
  for (unsigned I = 0; I < Count; ++I)
    compileText(Fatal);
  size_t KiB = (GetUsed() - Before) / Count / 1024;
  outs() << "leak: " << KiB << " KiB for each fatal error, "
         << (KiB < LimitInKiB ? "within" : "beyond") << " the limit\n";
}

/// A later LLVM may drop an option that we look up by name.
static void compileWithoutOption() {
  cl::getRegisteredOptions().lookup("nvptx-short-ptr")->removeArgument();
  CompileOptions Short;
  Short.UsesShortPointers = true;
  outs() << compileProgram(MemoryBufferRef(Good, "in.ll"),
                           cantFail(TargetSpec::create("sm_80")), Short)
                .getLog();
}

static void failInHost(const char *Reason) {
  report_fatal_error(Reason, /*gen_crash_diag=*/false);
}

int main(int Argc, char **) {
  static char Name[] = "the host's handler";
  install_fatal_error_handler(
      [](void *UserData, const char *Reason, bool) {
        outs() << static_cast<char *>(UserData) << " got: " << Reason << '\n';
        outs().flush();
      },
      Name);
  if (Argc > 1)
    cantFail(catchFatalErrors(
        [] { std::thread(failInHost, "during a compile").join(); }));
  checkThreads();
  measureLeak();
  compileWithoutOption();
  failInHost("between compiles");
}
