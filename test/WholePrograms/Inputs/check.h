// What the programs that check themselves share.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>

#define CHECK(Condition)                                                       \
  do {                                                                         \
    if (!(Condition)) {                                                        \
      std::printf("line %d: %s is false; the last error is %s\n", __LINE__,    \
                  #Condition, cudaGetErrorName(cudaPeekAtLastError()));        \
      std::exit(1);                                                            \
    }                                                                          \
  } while (false)
#define SUCCEEDS(...) CHECK((__VA_ARGS__) == 0)

/// Memory for both sides, which starts as zeros.
template <typename T> T *allocate(size_t Count) {
  void *Start = nullptr;
  SUCCEEDS(cudaMallocManaged(&Start, Count * sizeof(T), cudaMemAttachGlobal));
  SUCCEEDS(cudaMemset(Start, 0, Count * sizeof(T)));
  SUCCEEDS(cudaDeviceSynchronize());
  return static_cast<T *>(Start);
}
