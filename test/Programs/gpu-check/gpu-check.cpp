//===- gpu-check.cpp - Check and time the emitted PTX on a GPU ------------===//

#include "Run.h"
#include "Tool.h"
#include <cstdio>
#include <stdexcept>

using namespace gpu;

static constexpr const char *Usage =
    R"(usage: gpu-check [options] FOLDER
Runs the PTX and the programs that utils/dev gpu-prepare wrote into FOLDER on the first GPU.
The status is 1 if a result is wrong, 2 if there is no GPU, and 3 if all results
were right but a file or a step could not be run.
  --steps=programs,remainders,native,products,time-gemms,executor,rounded,math,time-remainders,time-blocks,time-conversions,copies,time-copies,more-remainders
  --seconds=420      after which no further kernel is started
  --threads=1048576  of each launch
  --rounds=9         launches for each remainder and class: 1.06e9 inputs in all
  --per-thread=4096  inputs of each conversion for each thread: 2^32 in all
  --gemm=4096        the rows of each matrix, a multiple of 64
  --copies=1000      random cases of bulk copies and tensor copies
  --launcher=        a command that starts each whole program
)";

static bool IsIncomplete = false;

static bool check(const ptx::Arguments &Args) {
  auto Number = [&](const char *Name) {
    return std::stoull(Args.Options.at(Name));
  };
  uint64_t Rounds = Number("rounds"), PerThread = Number("per-thread");
  const std::map<std::string, std::function<void(Run &)>> Steps = {
      {"programs",
       [&](Run &R) { runPrograms(R, Args.Options.at("launcher")); }},
      {"remainders", checkRemainders},
      {"native", [&](Run &R) { compareWithNative(R, PerThread); }},
      {"products", checkProducts},
      {"time-gemms", [&](Run &R) { timeGemms(R, Number("gemm")); }},
      {"executor", compareWithExecutor},
      {"rounded", checkRoundedOperations},
      {"math", compareMathWithNVCC},
      {"time-remainders", timeRemainders},
      {"time-blocks", timeBlocks},
      {"time-conversions", timeConversions},
      {"copies", [&](Run &R) { checkCopies(R, Number("copies")); }},
      {"time-copies", timeCopies},
      {"more-remainders", [&](Run &R) { checkMoreRemainders(R, Rounds); }}};
  std::vector<std::string> Chosen = ptx::split(Args.Options.at("steps"), ',');
  for (const std::string &Step : Chosen)
    if (!Steps.count(Step))
      throw std::runtime_error("unknown step '" + Step + "'");

  Device GPU(Number("threads"));
  Run R(GPU, Args.Positional[0], std::chrono::seconds(Number("seconds")));
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::printf("device: %s\n", GPU.getName().c_str());
  for (const std::string &Step : Chosen) {
    std::printf("\n## %s\n\n", Step.c_str());
    try {
      Steps.at(Step)(R);
    } catch (const std::runtime_error &Error) {
      R.giveUp(Step, Error.what());
    }
  }
  std::printf("\n%s\n", R.Differences != 0 ? "FAILED"
                        : R.IsIncomplete
                            ? "INCOMPLETE: see the lines with NOT DONE"
                            : "no difference was found");
  IsIncomplete = R.IsIncomplete;
  return R.Differences == 0;
}

int main(int Argc, char **Argv) {
  // The steps are in the order of their value, in case the time runs out.
  // The copies come late all the same, since a trap would end all later steps.
  int Status =
      ptx::Tool{
          Usage,
          1,
          {{"steps", "programs,remainders,native,products,time-gemms,executor,"
                     "rounded,math,time-remainders,time-blocks,"
                     "time-conversions,copies,time-copies,more-remainders"},
           {"seconds", "420"},
           {"threads", "1048576"},
           {"rounds", "9"},
           {"per-thread", "4096"},
           {"gemm", "4096"},
           {"copies", "1000"},
           {"launcher", ""}},
          check}
          .run(Argc, Argv);
  return Status == 0 && IsIncomplete ? 3 : Status;
}
