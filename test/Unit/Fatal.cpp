//===- Fatal.cpp - A host that meets LLVM's fatal errors ------------------===//
//
// Usage: test-fatal [busy]
// Apart from test-jit, because each such error leaks by design.
//
//===----------------------------------------------------------------------===//

#include "API/FatalErrors.h"
#include "nvptx-ext/Compile.h"
#include "llvm/ADT/Sequence.h"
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
  constexpr unsigned Count = 32;
  size_t Before = mallinfo2().uordblks;
  for (unsigned I = 0; I < Count; ++I)
    compileText(Fatal);
  outs() << "leak: " << (mallinfo2().uordblks - Before) / Count / 1024
         << " KiB for each fatal error\n";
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
  failInHost("between compiles");
}
