// CUB's reduction and scan, and Thrust's sort, against the C++ library. Their
// host code chooses the size of a tile by the kernels' ptxVersion.

#include "check.h"
#include <algorithm>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <numeric>
#include <random>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <vector>

/// CUB is called twice: first it only says how much memory it needs.
template <typename Fn> static void runCUB(Fn Algorithm) {
  size_t Bytes = 0;
  SUCCEEDS(Algorithm(nullptr, Bytes));
  SUCCEEDS(Algorithm(allocate<char>(Bytes), Bytes));
  SUCCEEDS(cudaDeviceSynchronize());
}

int main() {
  // It takes several blocks, and the last is not full.
  constexpr int Count = 30011;
  std::vector<unsigned> Numbers(Count), Sums(Count);
  std::generate(Numbers.begin(), Numbers.end(), std::mt19937());
  std::partial_sum(Numbers.begin(), Numbers.end(), Sums.begin());
  thrust::device_vector<unsigned> OnGPU(Numbers.begin(), Numbers.end());
  unsigned *In = OnGPU.data().get(), *Out = allocate<unsigned>(Count);

  runCUB([&](void *Scratch, size_t &Bytes) {
    return cub::DeviceReduce::Sum(Scratch, Bytes, In, Out, Count);
  });
  CHECK(Out[0] == Sums.back());
  runCUB([&](void *Scratch, size_t &Bytes) {
    return cub::DeviceScan::InclusiveSum(Scratch, Bytes, In, Out, Count);
  });
  CHECK(std::equal(Sums.begin(), Sums.end(), Out));

  thrust::sort(OnGPU.begin(), OnGPU.end());
  std::vector<unsigned> Sorted(Count);
  thrust::copy(OnGPU.begin(), OnGPU.end(), Sorted.begin());
  std::sort(Numbers.begin(), Numbers.end());
  CHECK(Sorted == Numbers);
  std::puts("the sum, the scan and the sort are right");
}
