// Multiplies two fp8 matrices on the tensor cores of an RTX 4090, and checks
// the result. Like most such programs, it refuses an older GPU.

#include <cstdio>
#include <cuda_fp8.h>

constexpr int M = 16, N = 8, K = 32;

// Four neighbours of a row, as fp8.
__device__ unsigned quantize(const float *First) {
  return __nv_fp8x4_e4m3(*reinterpret_cast<const float4 *>(First)).__x;
}

// One warp computes C = A * transpose(B).
__global__ void multiply(const float *A, const float *B, float *C) {
  int Row = threadIdx.x / 4, Quarter = threadIdx.x % 4;
  const float *OfA = A + Row * K + 4 * Quarter,
              *OfB = B + Row * K + 4 * Quarter;
  float *Upper = C + Row * N + 2 * Quarter, *Lower = Upper + 8 * N;
  asm("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32 {%0, %1, %2, %3}, "
      "{%4, %5, %6, %7}, {%8, %9}, {%10, %10, %10, %10};"
      : "=f"(Upper[0]), "=f"(Upper[1]), "=f"(Lower[0]), "=f"(Lower[1])
      : "r"(quantize(OfA)), "r"(quantize(OfA + 8 * K)), "r"(quantize(OfA + 16)),
        "r"(quantize(OfA + 8 * K + 16)), "r"(quantize(OfB)),
        "r"(quantize(OfB + 16)), "f"(0.0f));
}

int main() {
  cudaDeviceProp GPU;
  if (cudaGetDeviceProperties(&GPU, 0) != cudaSuccess ||
      GPU.major * 10 + GPU.minor < 89) {
    std::puts("this program needs compute capability 8.9");
    return 1;
  }
  float *A, *B, *C;
  cudaMallocManaged(&A, M * K * sizeof(float));
  cudaMallocManaged(&B, N * K * sizeof(float));
  cudaMallocManaged(&C, M * N * sizeof(float));
  // fp8 holds these numbers, and a float their sums, exactly.
  for (int I = 0; I < M * K; ++I)
    A[I] = (I * 7 % 19 - 9) / 4.0f;
  for (int I = 0; I < N * K; ++I)
    B[I] = (I * 5 % 13 - 6) / 2.0f;

  multiply<<<1, 32>>>(A, B, C);
  cudaDeviceSynchronize();
  if (cudaError_t Error = cudaGetLastError()) {
    std::puts(cudaGetErrorString(Error));
    return 1;
  }
  int NumRight = 0;
  for (int I = 0; I < M * N; ++I) {
    float Sum = 0;
    for (int J = 0; J < K; ++J)
      Sum += A[I / N * K + J] * B[I % N * K + J];
    NumRight += C[I] == Sum;
  }
  std::printf("%s: %d of %d results are right\n", GPU.name, NumRight, M * N);
  return NumRight != M * N;
}
