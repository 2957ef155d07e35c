//===- Programs.cpp - Whole programs that wrap has built ------------------===//

#include "Run.h"
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <set>

using namespace gpu;

void gpu::runPrograms(Run &R, const std::string &Launcher) {
  std::set<std::filesystem::path> Programs;
  for (const auto &Entry : std::filesystem::directory_iterator(R.Folder))
    if (Entry.path().extension() == ".program")
      Programs.insert(Entry.path());
  if (Programs.empty())
    R.giveUp("*.program", "the folder has no such file");
  // The folder has the runtime that they were linked with.
  const char *Others = std::getenv("LD_LIBRARY_PATH");
  setenv("LD_LIBRARY_PATH",
         (R.Folder + ":" + (Others ? Others : R.Folder)).c_str(), 1);
  for (const std::filesystem::path &Program : Programs) {
    R.checkTime();
    // A copy to another machine may have lost this.
    std::filesystem::permissions(Program, std::filesystem::perms::owner_exec,
                                 std::filesystem::perm_options::add);
    // In a variable, the path needs no quotes.
    setenv("PROGRAM", std::filesystem::absolute(Program).c_str(), 1);
    // NOLINTNEXTLINE(bugprone-command-processor)
    bool IsRight = std::system((Launcher + " \"$PROGRAM\"").c_str()) == 0;
    std::printf("%s: %s\n", Program.filename().c_str(),
                IsRight ? "passed" : "FAILED");
    R.Differences += !IsRight;
  }
}
