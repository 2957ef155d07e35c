// Each kind of call that cuda-run models. On a real GPU it must pass too.

#include "check.h"
#include <cassert>
#include <cooperative_groups.h>

__constant__ int Factor = 2;
__device__ int Total;
__managed__ int Shared = 5;

__global__ void scale(int *Data) { Data[threadIdx.x] *= Factor; }
__global__ void addUp(const int *Data) {
  atomicAdd(&Total, Data[threadIdx.x]);
  Shared = 6;
}
/// Its PTX leaves the roundings to ptxas.
__global__ void arithmetic(float *X, double *Y) {
  X[0] = X[1] * X[2];
  X[3] = X[4] + X[5];
  Y[0] = Y[1] - Y[2];
}
/// Instructions that the tests of our own code never meet.
__global__ void bits(int *Data, double *Root) {
  int Lane = threadIdx.x;
  unsigned Equal = __match_any_sync(__activemask(), Lane % 3), Mask, Pair;
  asm("bmsk.clamp.b32 %0, %1, 3;" : "=r"(Mask) : "r"(Lane));
  // A lane has two neighbours in a row of 8 x 8, and each holds its own index.
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;"
      : "=r"(Pair)
      : "r"(2 * Lane + ((2 * Lane + 1) << 16)));
  if (Lane != 30)
    return;
  Data[0] = __ffs(Data[0]);
  Data[1] = __dp4a(Data[1], Data[1], 1);
  Data[2] = Equal, Data[3] = Mask, Data[4] = Pair;
  *Root = rsqrt(*Root);
}
/// Two names for the same dynamic memory, and threads that end before a
/// barrier.
__global__ void reverse(int *Data) {
  extern __shared__ int Front[];
  extern __shared__ unsigned Same[];
  if (threadIdx.x >= 32)
    return;
  Front[threadIdx.x] = Data[threadIdx.x];
  __syncthreads();
  Data[threadIdx.x] = Same[31 - threadIdx.x];
}
/// Each block waits for the next one.
__global__ void rotate(int *Data) {
  int Next = Data[(blockIdx.x + 1) % gridDim.x];
  cooperative_groups::this_grid().sync();
  Data[blockIdx.x] = Next;
}
__global__ void __launch_bounds__(64) greet(int Number) {
  printf("%s %d %5.2f %lld%%\n", "hello", Number, 1.5, 1LL << 40);
  assert(Number == 7);
}

static void checkProperties() {
  cudaDeviceProp GPU;
  SUCCEEDS(cudaGetDeviceProperties(&GPU, 0));
#define AGREE(Field, Attribute)                                                \
  do {                                                                         \
    int Value = 0;                                                             \
    SUCCEEDS(cudaDeviceGetAttribute(&Value, cudaDevAttr##Attribute, 0));       \
    CHECK(size_t(Value) == size_t(GPU.Field) && Value > 0);                    \
  } while (false)
  AGREE(major, ComputeCapabilityMajor);
  AGREE(warpSize, WarpSize);
  AGREE(maxThreadsPerBlock, MaxThreadsPerBlock);
  AGREE(maxThreadsDim[2], MaxBlockDimZ);
  AGREE(maxGridSize[1], MaxGridDimY);
  AGREE(regsPerBlock, MaxRegistersPerBlock);
  AGREE(regsPerMultiprocessor, MaxRegistersPerMultiprocessor);
  AGREE(sharedMemPerBlock, MaxSharedMemoryPerBlock);
  AGREE(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin);
  AGREE(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor);
  CHECK(GPU.reservedSharedMemPerBlock ==
        (GPU.sharedMemPerMultiprocessor - GPU.sharedMemPerBlockOptin));
  AGREE(multiProcessorCount, MultiProcessorCount);
  AGREE(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor);
  AGREE(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor);
  AGREE(l2CacheSize, L2CacheSize);
  AGREE(managedMemory, ManagedMemory);
  AGREE(cooperativeLaunch, CooperativeLaunch);
  AGREE(unifiedAddressing, UnifiedAddressing);
  AGREE(memoryPoolsSupported, MemoryPoolsSupported);

  int Blocks = 0, Most = GPU.sharedMemPerBlockOptin;
  SUCCEEDS(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, scale, 256, 0));
  CHECK(Blocks == GPU.maxThreadsPerMultiProcessor / 256);
  int *Data = allocate<int>(32);
  auto Limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
  reverse<<<1, 64, Most>>>(Data);
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);
  CHECK(cudaFuncSetAttribute(reverse, Limit, Most + 1) ==
        cudaErrorInvalidValue);
  CHECK(cudaGetLastError() != cudaSuccess);
  SUCCEEDS(cudaFuncSetAttribute(reverse, Limit, Most));
  SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, reverse, 64,
                                                         Most));
  CHECK(Blocks == 1);
  reverse<<<1, 64, Most>>>(Data);
  SUCCEEDS(cudaGetLastError());
  scale<<<1, 1025>>>(Data);
  CHECK(cudaGetLastError() != cudaSuccess);
  greet<<<1, 65>>>(7);
  CHECK(cudaGetLastError() != cudaSuccess);
}

static void checkMemoryAndStreams() {
  int *Pinned, *Data, Three = 3, Sum = 0;
  cudaStream_t Stream;
  cudaEvent_t Start, End;
  SUCCEEDS(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));
  SUCCEEDS(cudaEventCreate(&Start));
  SUCCEEDS(cudaEventCreate(&End));
  SUCCEEDS(cudaMallocHost(&Pinned, 128));
  SUCCEEDS(cudaMallocAsync(&Data, 128, Stream));
  for (int I = 0; I < 32; ++I)
    Pinned[I] = I;
  CHECK(Shared == 5);
  SUCCEEDS(cudaEventRecord(Start, Stream));
  SUCCEEDS(cudaMemcpyAsync(Data, Pinned, 128, cudaMemcpyHostToDevice, Stream));
  scale<<<1, 32, 0, Stream>>>(Data);
  SUCCEEDS(
      cudaMemcpyToSymbolAsync(Factor, &Three, 4, 0, cudaMemcpyDefault, Stream));
  scale<<<1, 32, 0, Stream>>>(Data);
  addUp<<<1, 32, 0, Stream>>>(Data);
  reverse<<<1, 64, 128, Stream>>>(Data);
  SUCCEEDS(
      cudaMemcpy2DAsync(Pinned, 4, Data, 8, 4, 16, cudaMemcpyDefault, Stream));
  SUCCEEDS(cudaEventRecord(End, Stream));
  SUCCEEDS(cudaEventSynchronize(End));
  SUCCEEDS(cudaMemcpyFromSymbol(&Sum, Total, 4));
  CHECK(Sum == 6 * 496 && Shared == 6 && Pinned[1] == 6 * 29);
  float Time = -1;
  SUCCEEDS(cudaEventElapsedTime(&Time, Start, End));
  CHECK(Time >= 0);
  cudaPointerAttributes Kind;
  SUCCEEDS(cudaPointerGetAttributes(&Kind, Data + 1));
  CHECK(Kind.type == cudaMemoryTypeDevice);
  CHECK(cudaMemcpyToSymbol(Factor, Pinned, 8) == cudaErrorInvalidValue);
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);

  // A graph runs only when it is launched, and as often.
  cudaGraph_t Graph;
  cudaGraphExec_t Instance;
  Pinned[0] = 1;
  SUCCEEDS(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
  scale<<<1, 1, 0, Stream>>>(Pinned);
  SUCCEEDS(cudaLaunchHostFunc(
      Stream, [](void *At) { ++*static_cast<int *>(At); }, Pinned));
  SUCCEEDS(cudaStreamEndCapture(Stream, &Graph));
  SUCCEEDS(cudaGraphInstantiate(&Instance, Graph));
  CHECK(Pinned[0] == 1);
  SUCCEEDS(cudaGraphLaunch(Instance, Stream));
  SUCCEEDS(cudaGraphLaunch(Instance, Stream));
  SUCCEEDS(cudaFreeAsync(Data, Stream));
  SUCCEEDS(cudaStreamSynchronize(Stream));
  CHECK(Pinned[0] == 13);
}

static void checkLaunches() {
  int *Data = allocate<int>(3);
  Data[0] = 1, Data[1] = 2, Data[2] = 3;
  void *Arguments[] = {&Data};
  SUCCEEDS(cudaLaunchCooperativeKernel(rotate, 3, 1, Arguments));
  SUCCEEDS(cudaLaunchKernel(scale, 1, 1, Arguments));
  cudaLaunchConfig_t Shape = {1, 2};
  SUCCEEDS(cudaLaunchKernelEx(&Shape, scale, Data));
  SUCCEEDS(cudaDeviceSynchronize());
  CHECK(Data[0] == 18 && Data[1] == 9 && Data[2] == 1);
  CHECK(cudaLaunchCooperativeKernel(rotate, 100000, 1, Arguments) ==
        cudaErrorCooperativeLaunchTooLarge);
  CHECK(cudaGetLastError() != cudaSuccess);

  float *X = allocate<float>(6);
  double *Y = allocate<double>(3);
  X[1] = X[4] = Y[1] = 3, X[2] = X[5] = Y[2] = 0.5;
  arithmetic<<<1, 1>>>(X, Y);
  int *Words = allocate<int>(5);
  Words[0] = 40, Words[1] = 0x02FD0001;
  bits<<<1, 32>>>(Words, Y + 2);
  greet<<<1, 1>>>(7);
  SUCCEEDS(cudaDeviceSynchronize());
  CHECK(X[0] == 1.5 && X[3] == 3.5 && Y[0] == 2.5);
  CHECK(Words[0] == 4 && Words[1] == 15 && Words[2] == 0x49249249);
  CHECK(Words[3] == int(0xC0000000) && Words[4] == (47 << 16 | 39));
  CHECK(Y[2] > 1.414213 && Y[2] < 1.414214);
}

int main() {
  checkProperties();
  checkMemoryAndStreams();
  checkLaunches();
  std::puts("all calls are right");
}
