//===- Device.h - The nvptx-ext intrinsics for CUDA code --------*- C++ -*-===//
//
// For Clang 22 with -fpass-plugin=NVPTXExt.so. It needs no CUDA header.
//
//   using namespace nvptx_ext::device;
//   Narrow<NumberFormat::E4M3, 4> Q = convert<NumberFormat::E4M3>(Four);
//   Vector<float, 4> Back = convert<NumberFormat::Float>(Q);
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_H
#define NVPTX_EXT_DEVICE_H

#include "nvptx-ext/Flags.h"

// Without debug info of its own, a function's errors point at its caller.
#define NVPTX_EXT_INLINE inline __attribute__((device, always_inline, nodebug))

namespace nvptx_ext::device {

using nvptx_ext::FPRoundingMode;
using nvptx_ext::NumberFormat;
using nvptx_ext::SaturationMode;

namespace detail {
template <typename T, int N> struct VectorOf {
  using Type = T __attribute__((ext_vector_type(N)));
};
template <typename T> struct VectorOf<T, 1> {
  using Type = T;
};
} // namespace detail

/// \p N is 1, 2, 4 or 8. With 1 this is \p T itself.
template <typename T, int N>
using Vector = typename detail::VectorOf<T, N>::Type;

namespace detail {

using Byte = unsigned char;
using Nibble = unsigned _BitInt(4);

/// One number as the intrinsics take it.
template <NumberFormat F> struct Element {
  using Type = Byte;
  static constexpr bool IsNarrow = true;
};
#define NVPTX_EXT_ELEMENT(Format, T, Narrow)                                   \
  template <> struct Element<NumberFormat::Format> {                           \
    using Type = T;                                                            \
    static constexpr bool IsNarrow = Narrow;                                   \
  };
NVPTX_EXT_ELEMENT(Double, double, false)
NVPTX_EXT_ELEMENT(Float, float, false)
NVPTX_EXT_ELEMENT(Half, _Float16, false)
NVPTX_EXT_ELEMENT(BFloat, __bf16, false)
NVPTX_EXT_ELEMENT(TF32, unsigned, true)
NVPTX_EXT_ELEMENT(E2M1, Nibble, true)
#undef NVPTX_EXT_ELEMENT

template <NumberFormat F, int N>
using Raw = Vector<typename Element<F>::Type, N>;

template <bool Condition, typename A, typename B> struct Choose {
  using Type = A;
};
template <typename A, typename B> struct Choose<false, A, B> {
  using Type = B;
};

} // namespace detail

/// \p N numbers of a format that C++ has no type for. Bits is a Vector of their
/// codes. For e2m1 each byte holds two codes, the first in its low half.
template <NumberFormat F, int N = 1> struct Narrow {
  typename detail::Choose<F == NumberFormat::E2M1,
                          Vector<detail::Byte, (N + 1) / 2>,
                          detail::Raw<F, N>>::Type Bits;
};

/// A Narrow, or a Vector of double, float, _Float16 or __bf16.
template <NumberFormat F, int N = 1>
using Numbers = typename detail::Choose<detail::Element<F>::IsNarrow,
                                        Narrow<F, N>, detail::Raw<F, N>>::Type;

namespace detail {

template <NumberFormat F, int N> struct Shape {
  static constexpr NumberFormat Format = F;
  static constexpr int Length = N;
};
/// The format and the length of a type that Numbers gives.
template <typename T> struct ShapeOf;
template <> struct ShapeOf<double> : Shape<NumberFormat::Double, 1> {};
template <> struct ShapeOf<float> : Shape<NumberFormat::Float, 1> {};
template <> struct ShapeOf<_Float16> : Shape<NumberFormat::Half, 1> {};
template <> struct ShapeOf<__bf16> : Shape<NumberFormat::BFloat, 1> {};
template <typename T, int N>
struct ShapeOf<T __attribute__((ext_vector_type(N)))>
    : Shape<ShapeOf<T>::Format, N> {};
template <NumberFormat F, int N> struct ShapeOf<Narrow<F, N>> : Shape<F, N> {};

template <typename T, typename S = ShapeOf<T>>
NVPTX_EXT_INLINE Raw<S::Format, S::Length> unpack(T X) {
  if constexpr (!Element<S::Format>::IsNarrow) {
    return X;
  } else if constexpr (S::Format != NumberFormat::E2M1 || S::Length == 1) {
    return X.Bits;
  } else {
    auto Word = __builtin_bit_cast(unsigned _BitInt(4 * S::Length), X.Bits);
    Raw<S::Format, S::Length> Nibbles;
#pragma unroll
    for (int I = 0; I < S::Length; ++I)
      Nibbles[I] = Nibble(Word >> 4 * I);
    return Nibbles;
  }
}

template <NumberFormat F, int N>
NVPTX_EXT_INLINE Numbers<F, N> pack(Raw<F, N> X) {
  if constexpr (!Element<F>::IsNarrow) {
    return X;
  } else if constexpr (F != NumberFormat::E2M1 || N == 1) {
    return {X};
  } else {
    using Word = unsigned _BitInt(4 * N);
    Word All = 0;
#pragma unroll
    for (int I = 0; I < N; ++I)
      All |= Word(X[I]) << 4 * I;
    return __builtin_bit_cast(Narrow<F, N>, All);
  }
}

/// The name in asm("...") must be a literal, so macros declare each intrinsic.
template <NumberFormat From, NumberFormat To, int N> struct Intrinsics;

#define NVPTX_EXT_DECLARE_LENGTH(From, To, Name, N)                            \
  template <> struct Intrinsics<NumberFormat::From, NumberFormat::To, N> {     \
    using In = Raw<NumberFormat::From, N>;                                     \
    using Out = Raw<NumberFormat::To, N>;                                      \
    __attribute__((device)) static Out                                         \
    cvt(In, Byte, Byte, bool) asm("llvm.nvvm.cvt." Name ".v" #N);              \
    __attribute__((device)) static Out                                         \
    scaled(In, Vector<Byte, N>, Byte, Byte,                                    \
           bool) asm("llvm.nvvm.cvt.scaled." Name ".v" #N);                    \
    __attribute__((device)) static Out                                         \
    rs(In, unsigned, Byte, bool) asm("llvm.nvvm.cvt.rs." Name ".v" #N);        \
  };
#define NVPTX_EXT_DECLARE_PAIR(From, To, Name)                                 \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 1)                                  \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 2)                                  \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 4)                                  \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 8)
// The preprocessor cannot expand NVPTX_EXT_NUMBER_FORMATS within itself, so the
// result formats are listed again.
#define NVPTX_EXT_DECLARE_FROM(From, CName, Value, Name)                       \
  NVPTX_EXT_DECLARE_PAIR(From, Double, Name ".to.double")                      \
  NVPTX_EXT_DECLARE_PAIR(From, Float, Name ".to.float")                        \
  NVPTX_EXT_DECLARE_PAIR(From, Half, Name ".to.half")                          \
  NVPTX_EXT_DECLARE_PAIR(From, BFloat, Name ".to.bfloat")                      \
  NVPTX_EXT_DECLARE_PAIR(From, TF32, Name ".to.tf32")                          \
  NVPTX_EXT_DECLARE_PAIR(From, E4M3, Name ".to.e4m3")                          \
  NVPTX_EXT_DECLARE_PAIR(From, E5M2, Name ".to.e5m2")                          \
  NVPTX_EXT_DECLARE_PAIR(From, E2M3, Name ".to.e2m3")                          \
  NVPTX_EXT_DECLARE_PAIR(From, E3M2, Name ".to.e3m2")                          \
  NVPTX_EXT_DECLARE_PAIR(From, E2M1, Name ".to.e2m1")                          \
  NVPTX_EXT_DECLARE_PAIR(From, UE8M0, Name ".to.ue8m0")                        \
  NVPTX_EXT_DECLARE_PAIR(From, S2F6, Name ".to.s2f6")
NVPTX_EXT_NUMBER_FORMATS(NVPTX_EXT_DECLARE_FROM)
#undef NVPTX_EXT_DECLARE_FROM
#undef NVPTX_EXT_DECLARE_PAIR
#undef NVPTX_EXT_DECLARE_LENGTH

#define NVPTX_EXT_DECLARE_LENGTH(T, N)                                         \
  __attribute__((device)) Vector<T, N> fmod(                                   \
      Vector<T, N>, Vector<T, N>, Byte) asm("llvm.nvvm.fmod.v" #N #T);
#define NVPTX_EXT_DECLARE_FMOD(T)                                              \
  NVPTX_EXT_DECLARE_LENGTH(T, 1)                                               \
  NVPTX_EXT_DECLARE_LENGTH(T, 2)                                               \
  NVPTX_EXT_DECLARE_LENGTH(T, 4)                                               \
  NVPTX_EXT_DECLARE_LENGTH(T, 8)
NVPTX_EXT_DECLARE_FMOD(double)
NVPTX_EXT_DECLARE_FMOD(float)
NVPTX_EXT_DECLARE_FMOD(_Float16)
NVPTX_EXT_DECLARE_FMOD(__bf16)
#undef NVPTX_EXT_DECLARE_FMOD
#undef NVPTX_EXT_DECLARE_LENGTH

/// PTX converts to a format of 8 bits or fewer only with saturation. ue8m0 is
/// the exception.
template <NumberFormat To>
constexpr SaturationMode UsualSaturation =
    sizeof(typename Element<To>::Type) == 1 && To != NumberFormat::UE8M0
        ? SaturationMode::SATFINITE
        : SaturationMode::NONE;

} // namespace detail

/// llvm.nvvm.cvt.<from>.to.<to>, for an \p X whose type is a Numbers<F, N>.
template <NumberFormat To, FPRoundingMode Rounding = FPRoundingMode::ROUND_RN,
          SaturationMode Saturation = detail::UsualSaturation<To>,
          bool Relu = false, typename T, typename S = detail::ShapeOf<T>>
NVPTX_EXT_INLINE Numbers<To, S::Length> convert(T X) {
  return detail::pack<To, S::Length>(
      detail::Intrinsics<S::Format, To, S::Length>::cvt(
          detail::unpack(X), detail::Byte(Rounding), detail::Byte(Saturation),
          Relu));
}

/// llvm.nvvm.cvt.scaled.<from>.to.<to>
template <NumberFormat To,
          SaturationMode Saturation = detail::UsualSaturation<To>,
          bool Relu = false, typename T, typename S = detail::ShapeOf<T>>
NVPTX_EXT_INLINE Numbers<To, S::Length>
convertScaled(T X, Narrow<NumberFormat::UE8M0, S::Length> Scales) {
  return detail::pack<To, S::Length>(
      detail::Intrinsics<S::Format, To, S::Length>::scaled(
          detail::unpack(X), Scales.Bits,
          detail::Byte(FPRoundingMode::ROUND_RN), detail::Byte(Saturation),
          Relu));
}

/// llvm.nvvm.cvt.rs.float.to.<to>, for two floats to 16 bits or four to fewer.
template <NumberFormat To,
          SaturationMode Saturation = detail::UsualSaturation<To>,
          bool Relu = false, typename T, typename S = detail::ShapeOf<T>>
NVPTX_EXT_INLINE Numbers<To, S::Length> convertStochastically(T X,
                                                              unsigned Random) {
  return detail::pack<To, S::Length>(
      detail::Intrinsics<S::Format, To, S::Length>::rs(
          detail::unpack(X), Random, detail::Byte(Saturation), Relu));
}

/// llvm.nvvm.fmod, for Vectors of double, float, _Float16 or __bf16.
template <FPRoundingMode QuotientRounding = FPRoundingMode::ROUND_RZ,
          typename T>
NVPTX_EXT_INLINE T exactRemainder(T X, T Y) {
  return detail::fmod(X, Y, detail::Byte(QuotientRounding));
}

} // namespace nvptx_ext::device

#undef NVPTX_EXT_INLINE

#endif // NVPTX_EXT_DEVICE_H
