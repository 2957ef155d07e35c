//===- Obstacles.h - Messages on what cannot be retargeted ------*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_OBSTACLES_H
#define NVPTX_EXT_RETARGET_OBSTACLES_H

#include "Retarget/Plan.h"
#include "nvptx-ext/Compile.h"

namespace nvptx_ext {

class ObstacleReporter {
public:
  /// The diagnostics go to \p Report, and lack only the file's name.
  ObstacleReporter(llvm::StringRef Input, const PTXTarget &Target,
                   llvm::function_ref<void(CompileDiagnostic)> Report)
      : Input(Input), Target(Target), Report(Report) {}

  /// Lists each kind of obstacle once. Those in a function are no errors if it
  /// cannot be called, or if \p SkipsFunctions. Returns whether there was an
  /// error.
  bool reportErrors(const RetargetPlan &Plan, bool SkipsFunctions);
  void warnOfTrap(const PTXFunction &F, const MissingStatement &Obstacle);

  /// Completes "cannot run, because".
  std::string describe(const MissingStatement &Obstacle) const;

private:
  void report(CompileDiagnostic::Kind Severity, const char *Place,
              llvm::StringRef Function, const llvm::Twine &Message);

  llvm::StringRef Input;
  const PTXTarget &Target;
  llvm::function_ref<void(CompileDiagnostic)> Report;
  /// The offset of each line's start, once a message needs them.
  std::vector<size_t> LineStarts;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_OBSTACLES_H
