//===- cuda-run.cpp - Run a CUDA program on the CPU -----------------------===//

#include "GPUs.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <unistd.h>

using namespace cudarun;

static constexpr const char *Usage =
    R"(usage: cuda-run --gpu=sm_80 PROGRAM [ARGUMENT...]
Runs a CUDA program as if on that GPU, and passes on its output and its status.
PROGRAM must be linked with -cudart=shared. If it makes a call, or launches a
kernel, that is not modelled, it ends with a message and the status 2.
)";

static void prepend(const char *Variable, const std::string &Item) {
  const char *Before = std::getenv(Variable);
  setenv(Variable, (Before && *Before ? Item + ":" + Before : Item).c_str(), 1);
}

int main(int Argc, char **Argv) {
  bool IsJoined = Argc > 2 && std::strncmp(Argv[1], "--gpu=", 6) == 0;
  if (!IsJoined && (Argc < 4 || std::strcmp(Argv[1], "--gpu") != 0)) {
    std::fputs(Usage, stderr);
    return 2;
  }
  const char *Name = IsJoined ? Argv[1] + 6 : Argv[2];
  char **Command = Argv + (IsJoined ? 2 : 3);
  if (!findGPU(Name)) {
    std::fprintf(stderr,
                 "cuda-run: error: unknown GPU '%s'; use one such as sm_80\n",
                 Name);
    return 2;
  }
  setenv(GPUVariable, Name, 1);
  // A library that is preloaded wins even over the program's own search path.
  // LD_PRELOAD gets only names, since it would split a path at its spaces.
  std::filesystem::path Own = std::filesystem::read_symlink("/proc/self/exe");
  prepend("LD_LIBRARY_PATH", Own.parent_path().parent_path() / "lib/cuda-run");
  prepend("LD_PRELOAD",
          "libcuda-run.so:libcudart.so.12:libcudart.so.13:libcuda.so.1");
  // As a debugger does, take a program from the working folder too.
  execv(Command[0], Command);
  execvp(Command[0], Command);
  std::fprintf(stderr, "cuda-run: error: cannot run %s: %s\n", Command[0],
               std::strerror(errno));
  return 2;
}
