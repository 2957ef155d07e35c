// The peers of blocks.py, in kernels of the shapes that kernels.py gives ours:
// hand-tuned widenings, or with -DNATIVE the conversions of NVIDIA's headers.

#include <stdint.h>

using Word = uint32_t;
#define DEVICE __device__ __forceinline__

template <typename T, int N>
struct alignas(sizeof(T) * N < 16 ? sizeof(T) * N : 16) Block {
  T At[N];
};

#ifdef NATIVE

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

// Expression converts the pair X.
#define LENGTH(Name, N, In, Out, Expression)                                   \
  extern "C" __global__ void size_##Name##_v##N(const Block<In, N / 2> *From,  \
                                                Block<Out, N / 2> *To) {       \
    Block<In, N / 2> Source = From[threadIdx.x];                               \
    Block<Out, N / 2> Result;                                                  \
    _Pragma("unroll") for (int I = 0; I < N / 2; ++I) {                        \
      In X = Source.At[I];                                                     \
      Result.At[I] = Expression;                                               \
    }                                                                          \
    To[threadIdx.x] = Result;                                                  \
  }
#define PEER(Name, In, Out, Expression)                                        \
  LENGTH(Name, 2, In, Out, Expression)                                         \
  LENGTH(Name, 4, In, Out, Expression)                                         \
  LENGTH(Name, 8, In, Out, Expression)                                         \
  LENGTH(Name, 16, In, Out, Expression)                                        \
  LENGTH(Name, 32, In, Out, Expression)
// The last arguments are those that a narrowing takes after its operand.
#define FORMAT(Name, Pair, Codes, Kind, ...)                                   \
  PEER(float_to_##Name##_rn_sat, float2, Codes,                                \
       __nv_cvt_float2_to_##Pair(X, __VA_ARGS__))                              \
  PEER(half_to_##Name##_rn_sat, __half2_raw, Codes,                            \
       __nv_cvt_halfraw2_to_##Pair(X, __VA_ARGS__))                            \
  PEER(bfloat_to_##Name##_rn_sat, __nv_bfloat162_raw, Codes,                   \
       __nv_cvt_bfloat16raw2_to_##Pair(X, __VA_ARGS__))                        \
  PEER(Name##_to_half_rn, Codes, __half2_raw,                                  \
       __nv_cvt_##Pair##_to_halfraw2(X, Kind))                                 \
  PEER(Name##_to_float_rn, Codes, float2,                                      \
       __half22float2(__nv_cvt_##Pair##_to_halfraw2(X, Kind)))

PEER(float_to_half_rn, float2, __half2_raw, __float22half2_rn(X))
PEER(float_to_bfloat_rn, float2, __nv_bfloat162_raw, __float22bfloat162_rn(X))
FORMAT(e4m3, fp8x2, uint16_t, __NV_E4M3, __NV_SATFINITE, __NV_E4M3)
#if __CUDA_ARCH__ >= 1000
FORMAT(e2m3, fp6x2, uint16_t, __NV_E2M3, __NV_E2M3, cudaRoundNearest)
FORMAT(e2m1, fp4x2, uint8_t, __NV_E2M1, __NV_E2M1, cudaRoundNearest)
PEER(float_to_ue8m0_rz_sat, float2, uint16_t,
     __nv_cvt_float2_to_e8m0x2(X, __NV_SATFINITE, cudaRoundZero))
PEER(ue8m0_to_bfloat_rn, uint16_t, __nv_bfloat162_raw,
     __nv_cvt_e8m0x2_to_bf162raw(X))
#endif

#else

DEVICE Word prmt(Word A, Word B, Word Selector) {
  Word R;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(R) : "r"(A), "r"(B), "r"(Selector));
  return R;
}

constexpr Word MinusZeros = 0x80008000;
template <bool IsBFloat> DEVICE Word fma2(Word A, Word B, Word C = MinusZeros) {
  Word R;
  if (IsBFloat)
    asm("fma.rn.bf16x2 %0, %1, %2, %3;" : "=r"(R) : "r"(A), "r"(B), "r"(C));
  else
    asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(R) : "r"(A), "r"(B), "r"(C));
  return R;
}

// The eight magnitudes of e2m1 index a table of eight bytes, so prmt looks up
// the four in one half of W at once.
DEVICE Word lookUp(Word W, int Half, uint64_t Table) {
  return prmt(Table, Table >> 32, (W & 0x77777777) >> 16 * Half);
}
DEVICE Word getSigns(Word W, int Half) {
  return prmt(W << 4, W, Half ? 0x7362 : 0x5140) & 0x80808080;
}

// Each of these widens one half of the word W into the words at R.
DEVICE void e2m1ToE4M3(Word W, int Half, Word *R) {
  R[0] = lookUp(W, Half, 0x4C4844403C383000) | getSigns(W, Half);
}

DEVICE void e2m1ToHalf(Word W, int Half, Word *R) {
  Word High = lookUp(W, Half, 0x464442403E3C3800) | getSigns(W, Half);
  R[0] = prmt(0, High, 0x5040);
  R[1] = prmt(0, High, 0x7060);
}

DEVICE void e2m1ToBFloat(Word W, int Half, Word *R) {
  Word Low = lookUp(W, Half, 0xC0804000C0800000);
  Word High = lookUp(W, Half, 0x404040403F3F3F00) | getSigns(W, Half);
  R[0] = prmt(Low, High, 0x5140);
  R[1] = prmt(Low, High, 0x7362);
}

DEVICE void e2m1ToScaledBFloat(Word W, int Half, Word *R, Word Scale) {
  Word Factor = Scale == 0 ? 0x40 : Scale == 255 ? 0x7FFF : Scale << 7;
  e2m1ToBFloat(W, Half, R);
  for (int I = 0; I < 2; ++I)
    R[I] = fma2<true>(R[I], Factor * 0x10001);
}

// Sign-extend each byte, move its fields into place, and multiply to mend the
// bias. A second product overflows for the NaN code alone, and Inf * 0 is a
// NaN.
template <bool IsBFloat, bool HasNaN>
DEVICE void widenE4M3(Word W, int Half, Word *R) {
  Word Wide = prmt(W, 0, Half ? 0xB3A2 : 0x9180);
  Word Placed = IsBFloat ? Wide << 4 & 0x87F087F0 : Wide << 7 & 0xBF80BF80;
  R[0] = fma2<IsBFloat>(Placed, IsBFloat ? 0x7B807B80 : 0x5C005C00);
  if (HasNaN)
    R[0] = fma2<IsBFloat>(
        fma2<IsBFloat>(R[0], IsBFloat ? 0x7B0C7B0C : 0x58605860), 0, R[0]);
}

// Name turns In words into Out words. It is also a function of its own, so that
// a test can execute it.
#define PEER(Name, In, Out, ...)                                               \
  extern "C" __device__ Block<Word, Out> Name(Block<Word, In> Source,          \
                                              uint8_t Scale) {                 \
    Block<Word, Out> Result;                                                   \
    _Pragma("unroll") for (int I = 0; I < 2 * In; ++I) {                       \
      Word W = Source.At[I / 2], *R = Result.At + I * Out / In / 2;            \
      int Half = I % 2;                                                        \
      __VA_ARGS__;                                                             \
    }                                                                          \
    return Result;                                                             \
  }                                                                            \
  extern "C" __global__ void size_##Name(const Block<Word, In> *From,          \
                                         Block<Word, Out> *To,                 \
                                         const uint8_t *Scales) {              \
    To[threadIdx.x] = Name(From[threadIdx.x], Scales[threadIdx.x]);            \
  }                                                                            \
  extern "C" __global__ void copy_##Name(const Block<Word, In> *From,          \
                                         Block<Word, Out> *To) {               \
    Block<Word, In> Source = From[threadIdx.x];                                \
    Block<Word, Out> Result;                                                   \
    _Pragma("unroll") for (int I = 0; I < Out; ++I) Result.At[I] =             \
        Source.At[I % In];                                                     \
    To[threadIdx.x] = Result;                                                  \
  }                                                                            \
  extern "C" __global__ void time_##Name(uint64_t *Xs, uint64_t *,             \
                                         uint64_t *Outs, int Count) {          \
    unsigned Thread = blockIdx.x * blockDim.x + threadIdx.x;                   \
    Word X = Xs[Thread], Sum = 0;                                              \
    for (unsigned I = 0; I < unsigned(Count); ++I) {                           \
      Block<Word, In> Source;                                                  \
      _Pragma("unroll") for (int J = 0; J < In; ++J) Source.At[J] =            \
          I * X * (2 * J + 3);                                                 \
      Block<Word, Out> Result = Name(Source, I);                               \
      _Pragma("unroll") for (int J = 0; J < Out; ++J) asm(                     \
          "add.rn.f16x2 %0, %0, %1;" : "+r"(Sum) : "r"(Result.At[J]));         \
    }                                                                          \
    Outs[Thread] = Sum;                                                        \
  }

PEER(e2m1_to_e4m3_rn_v32, 4, 8, e2m1ToE4M3(W, Half, R))
PEER(e2m1_to_half_rn_v32, 4, 16, e2m1ToHalf(W, Half, R))
PEER(e2m1_to_bfloat_rn_v32, 4, 16, e2m1ToBFloat(W, Half, R))
PEER(e2m1_to_bfloat_rn_block_v32, 4, 16, e2m1ToScaledBFloat(W, Half, R, Scale))
PEER(e4m3_to_half_rn_v32, 8, 16, widenE4M3<false, true>(W, Half, R))
PEER(e4m3_to_half_rn_nnan_v32, 8, 16, widenE4M3<false, false>(W, Half, R))
PEER(e4m3_to_bfloat_rn_v32, 8, 16, widenE4M3<true, true>(W, Half, R))
PEER(e4m3_to_bfloat_rn_nnan_v32, 8, 16, widenE4M3<true, false>(W, Half, R))

#endif
