//===- Job.h - One launch, for the executor or for a GPU --------*- C++ -*-===//

#ifndef PRODUCT_CHECK_JOB_H
#define PRODUCT_CHECK_JOB_H

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace ptx {

class Kernel;
using Buffer = std::vector<uint32_t>;

/// The kernel takes its inputs, then its output, and then the numbers.
struct Job {
  std::string Kernel;
  std::array<unsigned, 2> Grid;
  unsigned Block;
  std::vector<Buffer> Inputs;
  size_t OutputWords;
  std::vector<uint32_t> Numbers = {};
};

/// Returns the output.
Buffer runInExecutor(const std::string &Text, const Job &Work);
/// \p Seed chooses the schedule.
Buffer runInExecutor(Kernel &K, const Job &Work, uint64_t Seed);

} // namespace ptx

#endif // PRODUCT_CHECK_JOB_H
