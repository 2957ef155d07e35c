//===- Run.h - One run of the GPU check -------------------------*- C++ -*-===//

#ifndef GPU_CHECK_RUN_H
#define GPU_CHECK_RUN_H

#include "Device.h"
#include "Function.h"
#include <chrono>
#include <functional>
#include <map>
#include <optional>

namespace gpu {

/// What the steps share: the GPU, the files, the time and the verdict.
class Run {
public:
  Run(const Device &GPU, std::string Folder, std::chrono::seconds Limit)
      : GPU(GPU), Folder(std::move(Folder)),
        Deadline(std::chrono::steady_clock::now() + Limit) {}

  /// The file \p Name of the folder, which is loaded only once. Null, with a
  /// message, if it is for another GPU or cannot be loaded.
  const Module *load(const std::string &Name);
  /// The same for each file whose name starts with \p Prefix, with its name.
  std::map<std::string, const Module *> loadAll(const std::string &Prefix);

  bool hasTime() const { return std::chrono::steady_clock::now() < Deadline; }
  /// Throws if the time is up.
  void checkTime() const;
  /// Prints why \p What was not done, and keeps the run from passing.
  void giveUp(const std::string &What, const std::string &Reason);

  const Device &GPU;
  const std::string Folder;
  uint64_t Differences = 0;
  bool IsIncomplete = false;

private:
  std::chrono::steady_clock::time_point Deadline;
  std::map<std::string, std::optional<Module>> Modules;
};

/// Calls \p Work on each core of the CPU, with a share of [0, Size) that is a
/// multiple of the executor's lanes.
void forEachShare(size_t Size,
                  const std::function<void(size_t Begin, size_t End)> &Work);

/// What the CPU executor gives for \p F, whose two parameters have up to 64
/// bits.
Words execute(const ptx::Function &F, const Inputs &In);

/// How many differing inputs are printed for each function.
constexpr uint64_t MaxShown = 3;

// The steps. Each prints what it finds.
void checkRemainders(Run &R);
/// Goes on with other seeds until \p Rounds are done in all, or the time is up.
void checkMoreRemainders(Run &R, uint64_t Rounds);
void timeRemainders(Run &R);
void compareWithNative(Run &R, uint32_t InputsPerThread);
void compareWithExecutor(Run &R);
void timeConversions(Run &R);
void timeBlocks(Run &R);
void checkProducts(Run &R);
/// Of square matrices with \p Size rows.
void timeGemms(Run &R, unsigned Size);
/// Against the GPU's own, or the executor's if it has none.
void checkCopies(Run &R, unsigned NumCases);
void timeCopies(Run &R);
void checkRoundedOperations(Run &R);
void compareMathWithNVCC(Run &R);
/// Each checks itself. \p Launcher is a shell's words to put in front of it.
void runPrograms(Run &R, const std::string &Launcher);

} // namespace gpu

#endif // GPU_CHECK_RUN_H
