//===- Executor.h - Calling a .func -----------------------------*- C++ -*-===//

#ifndef PTX_EXEC_EXECUTOR_H
#define PTX_EXEC_EXECUTOR_H

#include "ThreadGroup.h"
#include <memory>

namespace ptx {

/// Runs NumLanes calls of a function at a time.
class Executor {
public:
  explicit Executor(const Function &F);

  /// Sets element \p Index, of \p Width bits, of a parameter. A vector's
  /// elements are packed. Parameters that the function lacks are ignored.
  void setArgument(unsigned Parameter, unsigned Index, unsigned Width,
                   const uint64_t *Values);
  void run(Approx Approximation);
  void getResult(unsigned Index, unsigned Width, uint64_t *Values) const;

  /// See ThreadGroup::Counts.
  const Lanes &getCounts() const { return Calls.Counts; }

private:
  const Function &F;
  std::unique_ptr<Memory> Variables;
  ThreadGroup Calls;
  std::mt19937 Random;
};

} // namespace ptx

#endif // PTX_EXEC_EXECUTOR_H
