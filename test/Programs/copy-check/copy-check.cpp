//===- copy-check.cpp - Compare emulated copies with native ones ----------===//

#include "CopyCases.h"
#include "Kernel.h"
#include "Tool.h"
#include <cstdio>

using namespace ptx;

static constexpr const char *Usage =
    R"(usage: copy-check [options] NATIVE EMULATED
Both files are PTX of copy-check's kernels.cu. Runs them on random maps, boxes
and pipelines, and compares all that they write. A race is an error.
  --cases=100    how many
  --first=0      the number of the first
  --schedules=2  for each case
)";

namespace {
/// Reading a kernel takes longer than running it.
class Kernels {
public:
  explicit Kernels(const std::string &Path)
      : Text(readFile(Path)), Source(Text) {}

  Buffer run(const Job &Work, uint64_t Seed) {
    return runInExecutor(
        ByName.try_emplace(Work.Kernel, Source, Work.Kernel).first->second,
        Work, Seed);
  }

private:
  std::string Text;
  File Source;
  std::map<std::string, Kernel> ByName;
};
} // namespace

static bool check(const Arguments &Args) {
  Kernels Native(Args.Positional[0]), Emulated(Args.Positional[1]);
  unsigned Count = std::stoi(Args.Options.at("cases")),
           First = std::stoi(Args.Options.at("first")),
           Schedules = std::stoi(Args.Options.at("schedules")), Right = 0;
  for (unsigned Number = First; Number < First + Count; ++Number) {
    CopyCase Case(Number, /*HasBlackwell=*/true);
    std::string Difference;
    try {
      Buffer Expected = Native.run(Case.Work, Number);
      for (unsigned I = 0; I < Schedules && Difference.empty(); ++I)
        Difference = Case.compare(
            Expected,
            Emulated.run(Case.Work, uint64_t(Number) * Schedules + I));
    } catch (const std::runtime_error &Fault) {
      Difference = Case.Description + ": " + Fault.what();
    }
    Right += Difference.empty();
    if (!Difference.empty())
      std::printf("%s\n", Difference.c_str());
  }
  std::printf("%u of %u cases agree\n", Right, Count);
  return Right == Count;
}

int main(int Argc, char **Argv) {
  return Tool{
      Usage, 2, {{"cases", "100"}, {"first", "0"}, {"schedules", "2"}}, check}
      .run(Argc, Argv);
}
