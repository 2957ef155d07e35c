// Moves a box of a matrix with libcu++'s barrier and tensor copies. With an
// argument, it makes mistakes.

#include "check.h"
#include <cuda.h>
#include <cuda/barrier>
#include <cuda/ptx>
#include <dlfcn.h>
#include <numeric>
#ifdef OWN_MAPS
#include <nvptx-ext/TensorMap.h>
#endif

constexpr int Width = 44, Height = 20, BoxWidth = 16, BoxHeight = 8;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

/// Copies the box at (36, -2), which lies partly outside, to (0, 0).
extern "C" __global__ void shift(const __grid_constant__ CUtensorMap Map) {
#if __CUDA_ARCH__ >= 900
  namespace ptx = cuda::ptx;
  extern __shared__ __align__(1024) char Memory[];
  auto *Gate = reinterpret_cast<Barrier *>(Memory + 1024);
  if (threadIdx.x == 0)
    init(Gate, blockDim.x);
  __syncthreads();
  const int From[] = {36, -2}, To[] = {0, 0};
  if (threadIdx.x == 0) {
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, Memory,
                              &Map, From,
                              cuda::device::barrier_native_handle(*Gate));
    cuda::device::barrier_expect_tx(*Gate, 4 * BoxWidth * BoxHeight);
  }
  Gate->arrive_and_wait();
  if (threadIdx.x == 0) {
    ptx::cp_async_bulk_tensor(ptx::space_global, ptx::space_shared, &Map, To,
                              Memory);
    ptx::cp_async_bulk_commit_group();
    ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
  }
#endif
}

struct Arguments {
  void *Address;
  unsigned Type = CU_TENSOR_MAP_DATA_TYPE_INT32, Rank = 2, Interleave = 0;
  unsigned Swizzle = CU_TENSOR_MAP_SWIZZLE_64B, Fill = 0;
  cuuint64_t Sizes[2] = {Width, Height}, Stride = 4 * Width;
  cuuint32_t Box[2] = {BoxWidth, BoxHeight}, Steps[2] = {1, 1};

  template <typename Fn> auto encode(Fn *Encoder, CUtensorMap &Map) const {
    return Encoder(&Map, CUtensorMapDataType(Type), Rank, Address, Sizes,
                   &Stride, Box, Steps, CUtensorMapInterleave(Interleave),
                   CUtensorMapSwizzle(Swizzle), CU_TENSOR_MAP_L2_PROMOTION_NONE,
                   CUtensorMapFloatOOBfill(Fill));
  }
};

static void check(const CUtensorMap &Map, int *Matrix, size_t SharedBytes) {
  std::iota(Matrix, Matrix + Width * Height, 1);
  shift<<<1, 64, SharedBytes>>>(Map);
  SUCCEEDS(cudaGetLastError());
  SUCCEEDS(cudaDeviceSynchronize());
  for (int I = 0; I < Width * Height; ++I) {
    int X = I % Width, Y = I / Width;
    int Moved = X + 36 < Width && Y >= 2 ? I + 1 + 36 - 2 * Width : 0;
    CHECK(Matrix[I] == (X < BoxWidth && Y < BoxHeight ? Moved : I + 1));
  }
}

static void makeMistakes(int *Matrix) {
  CUtensorMap Map = {};
#define REFUSED(Change)                                                        \
  if (Arguments A{Matrix}; Change, true)                                       \
  CHECK(A.encode(cuTensorMapEncodeTiled, Map) == CUDA_ERROR_INVALID_VALUE)
  REFUSED(A.Rank = 0);
  REFUSED(A.Address = Matrix + 1);
  REFUSED(A.Stride += 4);
  REFUSED(A.Sizes[1] = 0);
  REFUSED(A.Steps[1] = 9);
  REFUSED(A.Box[0] = 6);
  REFUSED(A.Box[0] = 32);
  REFUSED(A.Fill = 1);
  REFUSED((A.Type = CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B, A.Stride = 192));
  REFUSED(A.Interleave = 1);
  CHECK(cuTensorMapReplaceAddress(&Map, Matrix) == CUDA_ERROR_INVALID_VALUE);
  CHECK(cudaFuncSetAttribute(shift, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             118 << 10) == cudaErrorInvalidValue);
  std::puts("the mistakes are refused");
}

int main(int Argc, char **) {
  int *Matrix = allocate<int>(Width * Height);
  if (Argc > 1)
    return makeMistakes(Matrix), 0;
  CUtensorMap Linked;
#ifdef OWN_MAPS
  SUCCEEDS(Arguments{Matrix}.encode(nvptx_ext::encodeTensorMap, Linked));
  check(Linked, Matrix, 2048);
#else
  SUCCEEDS(Arguments{Matrix}.encode(cuTensorMapEncodeTiled, Linked));
  // Without asking, a launch may have this much, whatever we add.
  check(Linked, Matrix, 48 << 10);

  // TransformerEngine even looks up the look-up.
  auto *LookUp = reinterpret_cast<decltype(&cudaGetDriverEntryPointByVersion)>(
      dlsym(RTLD_DEFAULT, "cudaGetDriverEntryPointByVersion"));
  void *Found;
  SUCCEEDS(LookUp("cuTensorMapEncodeTiled", &Found, 12000, cudaEnableDefault,
                  nullptr));
  CUtensorMap LookedUp;
  SUCCEEDS(Arguments{allocate<int>(4)}.encode(
      reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(Found), LookedUp));
  SUCCEEDS(cuTensorMapReplaceAddress(&LookedUp, Matrix));
  check(LookedUp, Matrix, 2048);
#endif
  std::puts("the copies are right");
}
