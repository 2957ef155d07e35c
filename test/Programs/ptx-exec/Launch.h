//===- Launch.h - The settings of a launch ----------------------*- C++ -*-===//

#ifndef PTX_EXEC_LAUNCH_H
#define PTX_EXEC_LAUNCH_H

#include "Opcodes.h"

namespace ptx {

struct Launch {
  std::array<unsigned, 3> Grid = {1, 1, 1}, Block = {1, 1, 1};
  uint64_t DynamicSharedBytes = 0;
  Approx Approximation = Approx::Nearest;
  /// A block hangs if its warps take more steps than this on average.
  uint64_t MaxSteps = 20'000'000;
  /// Whether unwritten local memory reads as junk, up to a multiple of 64
  /// bytes.
  bool FillsLocalMemory = false;
  /// The same for shared memory. A pipelined loop reads one tile too many.
  bool FillsSharedMemory = false;
  /// For a cooperative launch, whose blocks take turns: the address of 8 zero
  /// bytes, which hold the grid's barrier.
  uint64_t GridWorkspace = 0;
  /// Decides the order in which warps, and their diverged parts, run.
  uint64_t Seed = 1;
  /// Whether a race in shared memory is a fault.
  bool ReportsRaces = true;
  /// Whether the counts of instructions leave out ThreadGroup::NumSpun.
  bool LeavesOutSpinning = false;
  /// A kernel that uses clusters is modelled only if they have one block.
  uint64_t BlocksOfCluster = 1;
};

inline uint64_t getVolume(const std::array<unsigned, 3> &Extent) {
  return uint64_t(Extent[0]) * Extent[1] * Extent[2];
}

} // namespace ptx

#endif // PTX_EXEC_LAUNCH_H
