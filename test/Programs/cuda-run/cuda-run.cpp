//===- cuda-run.cpp - Run a CUDA program on the CPU -----------------------===//

#include "GPUs.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <unistd.h>

using namespace cudarun;

static constexpr const char *Usage =
    R"(usage: cuda-run --gpu=sm_80 [options] PROGRAM [ARGUMENT...]
Runs a CUDA program as if on that GPU, and passes on its output and its status.
PROGRAM must be linked with -cudart=shared. If it makes a call, or launches a
kernel, that is not modelled, it ends with a message and the status 2.
  --seed=1        decides the order of the warps, and of their diverged parts
  --races=report  or ignore: a race in shared memory is no fault
  --counts=no     or useful: print the warp instructions of each launch, less
                  those of warps that spin
  --code=         a file of PTX to execute in the place of the program's own
)";

static void prepend(const char *Variable, const std::string &Item) {
  const char *Before = std::getenv(Variable);
  setenv(Variable, (Before && *Before ? Item + ":" + Before : Item).c_str(), 1);
}

int main(int Argc, char **Argv) {
  std::map<std::string, std::string> Options = {{"--gpu", ""},
                                                {"--seed", "1"},
                                                {"--races", "report"},
                                                {"--counts", "no"},
                                                {"--code", ""}};
  char **Command = Argv + 1;
  for (; *Command && **Command == '-'; ++Command) {
    std::string Option = *Command;
    size_t Equals = Option.find('=');
    auto Known = Options.find(Option.substr(0, Equals));
    if (Known == Options.end() || !Command[1])
      break;
    Known->second =
        Equals == std::string::npos ? *++Command : Option.substr(Equals + 1);
  }
  const char *Name = Options["--gpu"].c_str();
  if (!*Command || **Command == '-' || !*Name) {
    std::fputs(Usage, stderr);
    return 2;
  }
  if (!findGPU(Name)) {
    std::fprintf(stderr,
                 "cuda-run: error: unknown GPU '%s'; use one such as sm_80\n",
                 Name);
    return 2;
  }
  setenv(GPUVariable, Name, 1);
  setenv(SeedVariable, Options["--seed"].c_str(), 1);
  setenv(RacesVariable, Options["--races"].c_str(), 1);
  setenv(CountsVariable, Options["--counts"].c_str(), 1);
  setenv(CodeVariable, Options["--code"].c_str(), 1);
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
