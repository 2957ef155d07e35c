#include "check.h"
#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda;

constexpr int Size = 16;

/// Squares a matrix, and adds to each result the number of its row.
template <typename T> __global__ void square(const T *In, float *Out) {
  __shared__ __align__(32) T Tile[Size * Size];
  for (unsigned I = threadIdx.x; I < Size * Size; I += blockDim.x)
    Tile[I] = In[I];
  __syncthreads();
  wmma::fragment<wmma::matrix_a, Size, Size, Size, T, wmma::row_major> A;
  wmma::fragment<wmma::matrix_b, Size, Size, Size, T, wmma::row_major> B;
  wmma::fragment<wmma::accumulator, Size, Size, Size, float> Sums;
  for (int I = 0; I < Sums.num_elements; ++I)
    Sums.x[I] = float(threadIdx.x / 4 + I / 2 % 2 * 8);
  wmma::load_matrix_sync(A, Tile, Size);
  wmma::load_matrix_sync(B, In, Size);
  wmma::mma_sync(Sums, A, B, Sums);
  wmma::store_matrix_sync(Out, Sums, Size, wmma::mem_row_major);
}

template <typename T> static void check() {
  auto Get = [](int Row, int Column) {
    return (7 * Row + 3 * Column) % 11 - 5;
  };
  T *In = allocate<T>(Size * Size);
  float *Out = allocate<float>(Size * Size);
  for (int I = 0; I < Size * Size; ++I)
    In[I] = float(Get(I / Size, I % Size));
  square<<<1, 32>>>(In, Out);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int I = 0; I < Size * Size; ++I) {
    int Row = I / Size, Exact = Row;
    for (int K = 0; K < Size; ++K)
      Exact += Get(Row, K) * Get(K, I % Size);
    CHECK(Out[I] == float(Exact));
  }
}

int main() {
  check<half>();
  check<__nv_bfloat16>();
  std::puts("the products are right");
}
