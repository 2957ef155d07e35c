// CUTLASS's fp8 GEMM for Ada, launched by its own host code.

#define FROM_HOST
#include "../../../utils/bench/cutlass_gemm.cu"
#include "check.h"
#include <random>

int main() {
  cudaDeviceProp GPU;
  SUCCEEDS(cudaGetDeviceProperties(&GPU, 0));
  CHECK(GPU.major * 10 + GPU.minor >= 89);
  constexpr int M = 150, N = 140, K = 208;
  FP8 *A = allocate<FP8>(M * K), *B = allocate<FP8>(N * K);
  float *C = allocate<float>(M * N);
  // With such small integers, each GPU's sums are exact.
  auto Draw = [Random = std::mt19937()]() mutable {
    return FP8(int(Random() % 9) - 4);
  };
  std::generate_n(A, M * K, std::ref(Draw));
  std::generate_n(B, N * K, std::ref(Draw));
  CHECK(multiply(M, N, K, A, B, C) == cutlass::Status::kSuccess);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int I = 0; I < M * N; ++I) {
    float Sum = 0;
    for (int J = 0; J < K; ++J)
      Sum += float(A[I / N * K + J]) * float(B[I % N * K + J]);
    CHECK(C[I] == Sum);
  }
  std::puts("the product is right");
}
