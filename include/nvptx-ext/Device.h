//===- Device.h - The nvptx-ext intrinsics for CUDA code --------*- C++ -*-===//
//
// For Clang 22 with -fpass-plugin=NVPTXExt.so. It needs no CUDA header.
//
//   using namespace nvptx_ext::device;
//   Narrow<NumberFormat::E4M3, 4> Q = convert<NumberFormat::E4M3>(Four);
//   Vector<float, 4> Back = convert<NumberFormat::Float>(Q);
//   __nv_fp8x4_e4m3 Theirs = convert<__nv_fp8x4_e4m3>(make_float4(1, 2, 3, 4));
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_H
#define NVPTX_EXT_DEVICE_H

#include "nvptx-ext/Flags.h"

// Without debug info of its own, a function's errors point at its caller.
#define NVPTX_EXT_INLINE inline __attribute__((device, always_inline, nodebug))

// CUDA's types, each as TYPE(name, format, number of elements).
#define NVPTX_EXT_CUDA_FAMILY(TYPE, Stem, Suffix, Format)                      \
  TYPE(Stem##_##Suffix, Format, 1)                                             \
  TYPE(Stem##x2_##Suffix, Format, 2)                                           \
  TYPE(Stem##x4_##Suffix, Format, 4)
#define NVPTX_EXT_CUDA_TYPES(TYPE)                                             \
  TYPE(double2, Double, 2)                                                     \
  TYPE(float2, Float, 2)                                                       \
  TYPE(float4, Float, 4)                                                       \
  TYPE(__half, Half, 1)                                                        \
  TYPE(__half2, Half, 2)                                                       \
  TYPE(__nv_bfloat16, BFloat, 1)                                               \
  TYPE(__nv_bfloat162, BFloat, 2)                                              \
  NVPTX_EXT_CUDA_FAMILY(TYPE, __nv_fp8, e4m3, E4M3)                            \
  NVPTX_EXT_CUDA_FAMILY(TYPE, __nv_fp8, e5m2, E5M2)                            \
  NVPTX_EXT_CUDA_FAMILY(TYPE, __nv_fp8, e8m0, UE8M0)                           \
  NVPTX_EXT_CUDA_FAMILY(TYPE, __nv_fp8, ue5m3, UE5M3)                          \
  NVPTX_EXT_CUDA_FAMILY(TYPE, __nv_fp6, e2m3, E2M3)                            \
  NVPTX_EXT_CUDA_FAMILY(TYPE, __nv_fp6, e3m2, E3M2)                            \
  NVPTX_EXT_CUDA_FAMILY(TYPE, __nv_fp4, e2m1, E2M1)

// So CUDA's headers may come before this one, after it, or not at all.
#define NVPTX_EXT_DECLARE_TYPE(Name, Format, N) struct Name;
NVPTX_EXT_CUDA_TYPES(NVPTX_EXT_DECLARE_TYPE)
#undef NVPTX_EXT_DECLARE_TYPE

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

/// \p N is 1, 2, 4, 8, 16 or 32. With 1 this is \p T itself.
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

/// An array that a function can return, as Block<__half2, 16>. It is copied
/// with the widest loads and stores that its size allows.
template <typename T, int N>
struct alignas(sizeof(T) * N < 16 ? sizeof(T) * N : 16) Block {
  /// As an array of T, a T with a copy constructor would be copied one by one.
  unsigned char Bytes[sizeof(T) * N];

  __attribute__((host, device)) T &operator[](int I) {
    return reinterpret_cast<T *>(Bytes)[I];
  }
  __attribute__((host, device)) const T &operator[](int I) const {
    return reinterpret_cast<const T *>(Bytes)[I];
  }
};

namespace detail {

template <NumberFormat F, int N> struct Shape {
  static constexpr NumberFormat Format = F;
  static constexpr int Length = N;
  /// Whether the type is Numbers<F, N> itself, and not just of the same bytes.
  static constexpr bool IsOurs = true;
};
template <NumberFormat F, int N> struct ForeignShape : Shape<F, N> {
  static constexpr bool IsOurs = false;
};
/// The format and the length of a type that holds numbers.
template <typename T> struct ShapeOf;
template <> struct ShapeOf<double> : Shape<NumberFormat::Double, 1> {};
template <> struct ShapeOf<float> : Shape<NumberFormat::Float, 1> {};
template <> struct ShapeOf<_Float16> : Shape<NumberFormat::Half, 1> {};
template <> struct ShapeOf<__bf16> : Shape<NumberFormat::BFloat, 1> {};
template <typename T, int N>
struct ShapeOf<T __attribute__((ext_vector_type(N)))>
    : Shape<ShapeOf<T>::Format, N> {};
template <NumberFormat F, int N> struct ShapeOf<Narrow<F, N>> : Shape<F, N> {};

template <typename T> struct ShapeOf<volatile T> : ShapeOf<T> {};
template <typename T, int N>
struct ShapeOf<T[N]>
    : ForeignShape<ShapeOf<T>::Format, ShapeOf<T>::Length * N> {};
template <typename T, int N> struct ShapeOf<Block<T, N>> : ShapeOf<T[N]> {};
#define NVPTX_EXT_DEFINE_SHAPE(Name, Format, N)                                \
  template <> struct ShapeOf<::Name> : ForeignShape<NumberFormat::Format, N> {};
NVPTX_EXT_CUDA_TYPES(NVPTX_EXT_DEFINE_SHAPE)
#undef NVPTX_EXT_DEFINE_SHAPE

/// Some of CUDA's types have a copy constructor, which __builtin_bit_cast
/// refuses.
template <typename To, typename From>
NVPTX_EXT_INLINE To copyBytes(const From &X) {
  static_assert(sizeof(To) == sizeof(From),
                "an array of single e2m1 codes is not packed; use an array of "
                "__nv_fp4x2_e2m1, or Narrow<NumberFormat::E2M1, N>");
  To Result;
  __builtin_memcpy(static_cast<void *>(&Result), &X, sizeof X);
  return Result;
}

template <typename T, typename S = ShapeOf<T>>
NVPTX_EXT_INLINE Raw<S::Format, S::Length> unpack(const T &X) {
  if constexpr (!S::IsOurs) {
    return unpack(copyBytes<Numbers<S::Format, S::Length>>(X));
  } else if constexpr (!Element<S::Format>::IsNarrow) {
    return X;
  } else if constexpr (S::Format != NumberFormat::E2M1 || S::Length == 1) {
    return X.Bits;
  } else {
    // Clang reserves a byte for each nibble of a vector, so __builtin_bit_cast
    // refuses it. But it stores the nibbles side by side.
    union {
      Vector<Byte, S::Length / 2> Bytes;
      Raw<S::Format, S::Length> Nibbles;
    } Both = {X.Bits};
    return Both.Nibbles;
  }
}

/// \p X as the type \p To, which has its shape.
template <typename To, typename S = ShapeOf<To>>
NVPTX_EXT_INLINE To pack(Raw<S::Format, S::Length> X) {
  if constexpr (!S::IsOurs) {
    return copyBytes<To>(pack<Numbers<S::Format, S::Length>>(X));
  } else if constexpr (!Element<S::Format>::IsNarrow) {
    return X;
  } else if constexpr (S::Format != NumberFormat::E2M1 || S::Length == 1) {
    return {X};
  } else {
    union {
      Raw<S::Format, S::Length> Nibbles;
      Vector<Byte, S::Length / 2> Bytes;
    } Both = {X};
    return {Both.Bytes};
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
    block(In, Byte, Byte, Byte,                                                \
          bool) asm("llvm.nvvm.cvt.scaled." Name ".block" #N);                 \
    __attribute__((device)) static Out                                         \
    rs(In, unsigned, Byte, bool) asm("llvm.nvvm.cvt.rs." Name ".v" #N);        \
  };
#define NVPTX_EXT_DECLARE_PAIR(From, To, Name)                                 \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 1)                                  \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 2)                                  \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 4)                                  \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 8)                                  \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 16)                                 \
  NVPTX_EXT_DECLARE_LENGTH(From, To, Name, 32)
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
  NVPTX_EXT_DECLARE_PAIR(From, S2F6, Name ".to.s2f6")                          \
  NVPTX_EXT_DECLARE_PAIR(From, UE5M3, Name ".to.ue5m3")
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
  NVPTX_EXT_DECLARE_LENGTH(T, 8)                                               \
  NVPTX_EXT_DECLARE_LENGTH(T, 16)                                              \
  NVPTX_EXT_DECLARE_LENGTH(T, 32)
NVPTX_EXT_DECLARE_FMOD(double)
NVPTX_EXT_DECLARE_FMOD(float)
NVPTX_EXT_DECLARE_FMOD(_Float16)
NVPTX_EXT_DECLARE_FMOD(__bf16)
#undef NVPTX_EXT_DECLARE_FMOD
#undef NVPTX_EXT_DECLARE_LENGTH

/// PTX converts to a format of 8 bits or fewer only with saturation. ue8m0 is
/// an exception. So is ue5m3, but CUDA's type for it saturates.
template <NumberFormat To>
constexpr SaturationMode UsualSaturation =
    sizeof(typename Element<To>::Type) == 1 && To != NumberFormat::UE8M0
        ? SaturationMode::SATFINITE
        : SaturationMode::NONE;

/// The intrinsics from the type \p From to the type \p To.
template <typename From, typename To>
struct Between : Intrinsics<ShapeOf<From>::Format, ShapeOf<To>::Format,
                            ShapeOf<From>::Length> {
  static_assert(ShapeOf<From>::Length == ShapeOf<To>::Length,
                "the operand and the result must have as many elements");
};

} // namespace detail

// Each function takes a Numbers<F, N>, one of CUDA's types, or an array or a
// Block of those. Its first template argument is the type of the result, or
// else a NumberFormat for a Numbers of that format.

/// llvm.nvvm.cvt.<from>.to.<to>
template <typename To, FPRoundingMode Rounding = FPRoundingMode::ROUND_RN,
          SaturationMode Saturation =
              detail::UsualSaturation<detail::ShapeOf<To>::Format>,
          bool Relu = false, typename T>
NVPTX_EXT_INLINE To convert(const T &X) {
  return detail::pack<To>(
      detail::Between<T, To>::cvt(detail::unpack(X), detail::Byte(Rounding),
                                  detail::Byte(Saturation), Relu));
}
template <NumberFormat To, FPRoundingMode Rounding = FPRoundingMode::ROUND_RN,
          SaturationMode Saturation = detail::UsualSaturation<To>,
          bool Relu = false, typename T, typename S = detail::ShapeOf<T>>
NVPTX_EXT_INLINE Numbers<To, S::Length> convert(const T &X) {
  return convert<Numbers<To, S::Length>, Rounding, Saturation, Relu>(X);
}

/// llvm.nvvm.cvt.scaled.<from>.to.<to>. \p Scales holds one ue8m0 for all
/// elements, or one for each.
template <
    typename To,
    SaturationMode Saturation =
        detail::UsualSaturation<detail::ShapeOf<To>::Format>,
    bool Relu = false, typename T,
    typename Scale = Narrow<NumberFormat::UE8M0, detail::ShapeOf<T>::Length>>
NVPTX_EXT_INLINE To convertScaled(const T &X, const Scale &Scales) {
  using S = detail::ShapeOf<Scale>;
  static_assert(S::Format == NumberFormat::UE8M0 &&
                    (S::Length == 1 || S::Length == detail::ShapeOf<T>::Length),
                "pass one ue8m0 scale, or one for each element");
  constexpr auto Rounding = detail::Byte(FPRoundingMode::ROUND_RN);
  if constexpr (S::Length == 1)
    return detail::pack<To>(detail::Between<T, To>::block(
        detail::unpack(X), detail::unpack(Scales), Rounding,
        detail::Byte(Saturation), Relu));
  else
    return detail::pack<To>(detail::Between<T, To>::scaled(
        detail::unpack(X), detail::unpack(Scales), Rounding,
        detail::Byte(Saturation), Relu));
}
template <NumberFormat To,
          SaturationMode Saturation = detail::UsualSaturation<To>,
          bool Relu = false, typename T, typename S = detail::ShapeOf<T>,
          typename Scale = Narrow<NumberFormat::UE8M0, S::Length>>
NVPTX_EXT_INLINE Numbers<To, S::Length> convertScaled(const T &X,
                                                      const Scale &Scales) {
  return convertScaled<Numbers<To, S::Length>, Saturation, Relu>(X, Scales);
}

/// llvm.nvvm.cvt.rs.float.to.<to>, for two floats to 16 bits or four to fewer.
template <typename To,
          SaturationMode Saturation =
              detail::UsualSaturation<detail::ShapeOf<To>::Format>,
          bool Relu = false, typename T>
NVPTX_EXT_INLINE To convertStochastically(const T &X, unsigned Random) {
  return detail::pack<To>(detail::Between<T, To>::rs(
      detail::unpack(X), Random, detail::Byte(Saturation), Relu));
}
template <NumberFormat To,
          SaturationMode Saturation = detail::UsualSaturation<To>,
          bool Relu = false, typename T, typename S = detail::ShapeOf<T>>
NVPTX_EXT_INLINE Numbers<To, S::Length> convertStochastically(const T &X,
                                                              unsigned Random) {
  return convertStochastically<Numbers<To, S::Length>, Saturation, Relu>(
      X, Random);
}

/// llvm.nvvm.fmod, for numbers of double, float, half or bfloat.
template <FPRoundingMode QuotientRounding = FPRoundingMode::ROUND_RZ,
          typename T>
NVPTX_EXT_INLINE T exactRemainder(T X, T Y) {
  if constexpr (__is_class(T))
    return detail::pack<T>(
        exactRemainder<QuotientRounding>(detail::unpack(X), detail::unpack(Y)));
  else
    return detail::fmod(X, Y, detail::Byte(QuotientRounding));
}

} // namespace nvptx_ext::device

#undef NVPTX_EXT_CUDA_FAMILY
#undef NVPTX_EXT_CUDA_TYPES
#undef NVPTX_EXT_INLINE

#endif // NVPTX_EXT_DEVICE_H
