// C = A * transposed B, for f16, fp8 and NVFP4. It is written for sm_120a, and
// with emulation it runs on any GPU from sm_70 up.
//
//   clang++ -fpass-plugin=NVPTXExt.so -mllvm -nvptx-ext-emulate -O2
//   --offload-arch=sm_80 -c gemm.cu
//
// A has M rows and B has N, each of K elements. A row is a multiple of 16
// bytes, and for NVFP4 of 32. Launch 128 threads for each 128 x 128 of C.

using Byte = unsigned char;
enum class Element { F16, E4M3, NVFP4 };

// Each mma takes 32 bytes of a row, whatever the type, and 4 bytes of scales.
constexpr int TileRows = 128, StepBytes = 32, StepsPerTile = 2;

struct Operand {
  const Byte *Codes, *Scales;
  int Rows;
};

struct Tile {
  // The padding keeps the rows that ldmatrix reads in different banks.
  alignas(16) Byte Codes[TileRows][StepsPerTile * StepBytes + 16];
  unsigned Scales[StepsPerTile][TileRows];
};

static __device__ unsigned getSharedAddress(const void *Pointer) {
  return __cvta_generic_to_shared(Pointer);
}

// Starts to copy a T, or to write zeros.
template <typename T>
static __device__ void fetch(void *To, const Byte *From, size_t Offset,
                             bool IsInside) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(
                   getSharedAddress(To)),
               "l"(From + (IsInside ? Offset : 0)), "n"(sizeof(T)),
               "r"(IsInside ? int(sizeof(T)) : 0)
               : "memory");
#else
  *static_cast<T *>(To) =
      IsInside ? *reinterpret_cast<const T *>(From + Offset) : T();
#endif
}

static __device__ void waitForTiles() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
  __syncthreads();
}

template <Element Type>
static __device__ void fetchTile(Tile &To, Operand From, int FirstRow,
                                 int FirstByte, int RowBytes) {
#pragma unroll
  for (int Pass = 0; Pass < 4; ++Pass) {
    int Row = 32 * Pass + threadIdx.x / 4, Column = threadIdx.x % 4 * 16;
    fetch<uint4>(&To.Codes[Row][Column], From.Codes,
                 size_t(FirstRow + Row) * RowBytes + FirstByte + Column,
                 FirstRow + Row < From.Rows && FirstByte + Column < RowBytes);
  }
  if constexpr (Type == Element::NVFP4) {
#pragma unroll
    for (int Step = 0; Step < StepsPerTile; ++Step) {
      int Row = FirstRow + threadIdx.x, Column = FirstByte + Step * StepBytes;
      fetch<unsigned>(&To.Scales[Step][threadIdx.x], From.Scales,
                      (size_t(Row) * RowBytes + Column) / 8,
                      Row < From.Rows && Column < RowBytes);
    }
  }
}

static __device__ uint4 loadMatrices(const Byte *Row) {
  uint4 R;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(R.x), "=r"(R.y), "=r"(R.z), "=r"(R.w)
               : "r"(getSharedAddress(Row))
               : "memory");
  return R;
}

struct Scales {
  unsigned Word;
  // Which lanes of each four have the scales for this product.
  int Lanes;
};

template <Element Type>
static __device__ void multiply(float (&C)[4], uint4 A, uint2 B, Scales OfA,
                                Scales OfB) {
#define MMA(Modifiers, ScaleOperands)                                          \
  asm volatile("mma.sync.aligned." Modifiers " {%0,%1,%2,%3}, {%4,%5,%6,%7},"  \
               " {%8,%9}, {%0,%1,%2,%3}" ScaleOperands ";"                     \
               : "+f"(C[0]), "+f"(C[1]), "+f"(C[2]), "+f"(C[3])                \
               : "r"(A.x), "r"(A.y), "r"(A.z), "r"(A.w), "r"(B.x), "r"(B.y),   \
                 "r"(OfA.Word), "h"(short(OfA.Lanes)), "r"(OfB.Word),          \
                 "h"(short(OfB.Lanes)))
  if constexpr (Type == Element::F16)
    MMA("m16n8k16.row.col.f32.f16.f16.f32", "");
  else if constexpr (Type == Element::E4M3)
    MMA("m16n8k32.row.col.f32.e4m3.e4m3.f32", "");
  else
    MMA("m16n8k64.row.col.kind::mxf4nvf4.block_scale.scale_vec::4X"
        ".f32.e2m1.e2m1.f32.ue4m3",
        ", %10, {0, %11}, %12, {0, %13}");
}

// Each warp has 64 x 64 results: four fragments of A by eight of B.
template <Element Type>
static __device__ void gemm(Operand A, Operand B, float *C, int RowBytes) {
  __shared__ Tile TilesOfA[2], TilesOfB[2];
  int Lane = threadIdx.x % 32, Warp = threadIdx.x / 32;
  int Top = Warp / 2 * 64, Left = Warp % 2 * 64;
  auto FetchTiles = [&](int Stage, int FirstByte) {
    fetchTile<Type>(TilesOfA[Stage], A, blockIdx.y * TileRows, FirstByte,
                    RowBytes);
    fetchTile<Type>(TilesOfB[Stage], B, blockIdx.x * TileRows, FirstByte,
                    RowBytes);
  };

  float Sums[4][8][4] = {};
  FetchTiles(0, 0);
  for (int Done = 0, Stage = 0; Done < RowBytes; Stage ^= 1) {
    waitForTiles();
    Done += StepsPerTile * StepBytes;
    if (Done < RowBytes)
      FetchTiles(Stage ^ 1, Done);
    const Tile &OfA = TilesOfA[Stage], &OfB = TilesOfB[Stage];
#pragma unroll 1
    for (int Step = 0; Step < StepsPerTile; ++Step) {
      // A word of each lane has the scales of 32 rows.
      unsigned ScalesOfA[2] = {}, ScalesOfB[2] = {};
      for (int I = 0; Type == Element::NVFP4 && I < 2; ++I) {
        int Row = 32 * I + Lane % 4 * 8 + Lane / 4;
        ScalesOfA[I] = OfA.Scales[Step][Top + Row];
        ScalesOfB[I] = OfB.Scales[Step][Left + Row];
      }
      uint4 Rows[4], Columns[4];
#pragma unroll
      for (int I = 0; I < 4; ++I) {
        Rows[I] = loadMatrices(&OfA.Codes[Top + 16 * I + Lane % 16]
                                         [Step * StepBytes + Lane / 16 * 16]);
        Columns[I] =
            loadMatrices(&OfB.Codes[Left + 16 * I + Lane / 16 * 8 + Lane % 8]
                                   [Step * StepBytes + Lane / 8 % 2 * 16]);
      }
#pragma unroll
      for (int J = 0; J < 8; ++J) {
        uint4 Two = Columns[J / 2];
#pragma unroll
        for (int I = 0; I < 4; ++I)
          multiply<Type>(Sums[I][J], Rows[I],
                         J % 2 ? uint2{Two.z, Two.w} : uint2{Two.x, Two.y},
                         {ScalesOfA[I / 2], I % 2}, {ScalesOfB[J / 4], J % 4});
      }
    }
  }

#pragma unroll
  for (int Each = 0; Each < 4 * 8 * 4; ++Each) {
    int I = Each / 32, J = Each / 4 % 8, N = Each % 4;
    int Row = blockIdx.y * TileRows + Top + 16 * I + N / 2 * 8 + Lane / 4;
    int Column = blockIdx.x * TileRows + Left + 8 * J + Lane % 4 * 2 + N % 2;
    if (Row < A.Rows && Column < B.Rows)
      C[size_t(Row) * B.Rows + Column] = Sums[I][J][N];
  }
}

extern "C" __global__ void gemm_f16(const Byte *A, const Byte *B, float *C,
                                    int M, int N, int K) {
  gemm<Element::F16>({A, nullptr, M}, {B, nullptr, N}, C, 2 * K);
}

extern "C" __global__ void gemm_e4m3(const Byte *A, const Byte *B, float *C,
                                     int M, int N, int K) {
  gemm<Element::E4M3>({A, nullptr, M}, {B, nullptr, N}, C, K);
}

// Each 16 elements of a row have a scale, which is an e4m3.
extern "C" __global__ void gemm_nvfp4(const Byte *A, const Byte *B,
                                      const Byte *ScalesOfA,
                                      const Byte *ScalesOfB, float *C, int M,
                                      int N, int K) {
  gemm<Element::NVFP4>({A, ScalesOfA, M}, {B, ScalesOfB, N}, C, K / 2);
}
