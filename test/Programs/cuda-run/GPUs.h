//===- GPUs.h - The GPUs that cuda-run can play -----------------*- C++ -*-===//

#ifndef CUDA_RUN_GPUS_H
#define CUDA_RUN_GPUS_H

#include <string>
#include <strings.h>

namespace cudarun {

/// The limits are those of the CUDA Programming Guide, by compute capability.
struct GPU {
  int SM;
  const char *Name;
  int NumMultiprocessors;
  /// For one multiprocessor.
  int SharedKB, MaxThreads, MaxBlocks;
  bool IsTegra = false;

  static constexpr int MaxThreadsOfBlock = 1024, NumRegisters = 65536,
                       DefaultSharedBytes = 48 << 10;
  /// What the system takes of shared memory in each block.
  int getReservedBytes() const { return SM >= 80 ? 1024 : 0; }
  int getMaxSharedBytes() const {
    return SM < 70 ? DefaultSharedBytes : (SharedKB << 10) - getReservedBytes();
  }
};

inline constexpr GPU GPUs[] = {{50, "GeForce GTX 750 Ti", 5, 64, 2048, 32},
                               {52, "Tesla M40", 24, 96, 2048, 32},
                               {60, "Tesla P100", 56, 64, 2048, 32},
                               {61, "Tesla P40", 30, 96, 2048, 32},
                               {70, "Tesla V100", 80, 96, 2048, 32},
                               {72, "Xavier", 8, 96, 2048, 32, true},
                               {75, "Tesla T4", 40, 64, 1024, 16},
                               {80, "A100", 108, 164, 2048, 32},
                               {86, "GeForce RTX 3090", 82, 100, 1536, 16},
                               {87, "Orin", 16, 164, 1536, 16, true},
                               {89, "GeForce RTX 4090", 128, 100, 1536, 24},
                               {90, "H100", 132, 228, 2048, 32},
                               {100, "B200", 148, 228, 2048, 32},
                               {103, "B300", 148, 228, 2048, 32},
                               {110, "Thor", 20, 228, 1536, 24, true},
                               {120, "GeForce RTX 5090", 170, 100, 1536, 24},
                               {121, "GB10", 48, 100, 1536, 24}};

/// By a name such as sm_80 or SM_90a. Null if there is none.
inline const GPU *findGPU(const char *Name) {
  for (const GPU &Each : GPUs)
    for (const char *Suffix : {"", "a", "f"})
      if (strcasecmp(Name,
                     ("sm_" + std::to_string(Each.SM) + Suffix).c_str()) == 0)
        return &Each;
  return nullptr;
}

/// How cuda-run tells the runtime which one to play, and its other options.
inline constexpr const char *GPUVariable = "CUDA_RUN_GPU",
                            *SeedVariable = "CUDA_RUN_SEED",
                            *RacesVariable = "CUDA_RUN_RACES",
                            *CountsVariable = "CUDA_RUN_COUNTS",
                            *CodeVariable = "CUDA_RUN_CODE";

} // namespace cudarun

#endif // CUDA_RUN_GPUS_H
