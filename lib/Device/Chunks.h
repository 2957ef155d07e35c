//===- Chunks.h - Copying 16 bytes that need more than a move ---*- C++ -*-===//

#ifndef NVPTX_EXT_DEVICE_CHUNKS_H
#define NVPTX_EXT_DEVICE_CHUNKS_H

#include "Plane.h"

/// 16 bytes of shared memory, and their place in the tensor.
struct Chunk {
  /// With its swizzle. If that swaps the halves, this is the second.
  SharedAddress Shared;
  Address Global;
  /// How many bytes from Global on lie within the tensor.
  U32 Inside;

  SharedAddress at(U32 Offset) const { return Shared ^ Offset; }
};

/// To nearest, with ties to even. An infinity or a NaN keeps its bits.
inline U32 roundToTF32(U32 Bits) {
  constexpr U32 Exponent = 0x7F800000, Dropped = 0x1FFF;
  if ((Bits & Exponent) == Exponent)
    return Bits;
  return (Bits + Dropped / 2 + (Bits >> 13 & 1)) & ~Dropped;
}

inline void loadByWords(Chunk C, U32 Type, bool FillsWithNaN) {
  // The NaN of each type is this half, repeated.
  constexpr U32 NaNs = 0x7FF77FF7;
#pragma nounroll
  for (U32 Offset = 0; Offset < getChunkBytes(Type); Offset += 4) {
    U32 Inside = getMin(getMax(C.Inside, Offset) - Offset, 4U);
    Address From = C.Global + Offset;
    if (Inside == 4 && isTF32(Type))
      access<void>("st.shared.b32", C.at(Offset),
                   roundToTF32(access<U32>("ld.global.b32", From)));
    else if (Inside == 4 || !FillsWithNaN)
      access<void>("cp.async.ca.shared.global [$0], [$1], 4, $2", C.at(Offset),
                   From, Inside);
    else
      access<void>(
          "st.shared.b32", C.at(Offset),
          Inside == 0 ? NaNs : NaNs << 16 | access<U32>("ld.global.u16", From));
  }
}

/// In shared memory, a store has each element of 6 bits in a byte of its own.
inline void storeByBytes(Chunk C, U32 Type, U32 SkippedBytes) {
  auto Load = [&](U32 Offset) {
    return access<U32>("ld.shared.u8", C.at(Offset));
  };
#pragma nounroll
  for (U32 Offset = 0; Offset < C.Inside; ++Offset) {
    if (SkippedBytes >> Offset & 1)
      continue;
    U32 Byte;
    if (Type == TensorMap::Padded6) {
      U32 First = 8 * Offset / 6;
      Byte = ((Load(First) & 63) | Load(First + 1) << 6) >> 8 * Offset % 6;
    } else {
      Byte = Load(Offset);
    }
    access<void>("st.global.u8", C.Global + Offset, Byte);
  }
}

inline void reduceHalf(Address To, U16 X, U32 Operator, bool IsBFloat) {
  if (Operator == Add)
    return IsBFloat ? access<void>("red.global.add.noftz.bf16", To, X)
                    : access<void>("red.global.add.noftz.f16", To, X);
  trapIf(Operator != Min && Operator != Max);
  auto Choose = [=](U16 Old) {
    if (IsBFloat)
      return Operator == Min ? compute<U16>("min.bf16", Old, X)
                             : compute<U16>("max.bf16", Old, X);
    return Operator == Min ? compute<U16>("min.f16", Old, X)
                           : compute<U16>("max.f16", Old, X);
  };
  updateBySwaps("atom.global.cas.b16", To,
                access<U16>("ld.relaxed.gpu.global.b16", To), Choose);
}

/// red.add.f32 flushes subnormals. From 2^-100 on, that makes no difference: a
/// subnormal is then lost in the rounding, and the sum cannot be one.
inline void addFloat(Address To, U32 X, bool Flushes) {
  if (Flushes || (X & 0x7FFFFFFF) >= (127 - 100) << 23)
    return access<void>("red.global.add.f32", To, X);
  updateBySwaps("atom.global.cas.b32", To,
                access<U32>("ld.relaxed.gpu.global.b32", To),
                [=](U32 Old) { return compute<U32>("add.rn.f32", Old, X); });
}

template <typename T>
void reduceInteger(Address To, T X, U32 Operator, bool IsSigned) {
#define REDUCE(Name)                                                           \
  access<void>(sizeof(T) == 4 ? "red.global." Name "32"                        \
                              : "red.global." Name "64",                       \
               To, X)
  switch (Operator) {
  case Add:
    return REDUCE("add.u");
  case Min:
    return IsSigned ? REDUCE("min.s") : REDUCE("min.u");
  case Max:
    return IsSigned ? REDUCE("max.s") : REDUCE("max.u");
  case And:
    return REDUCE("and.b");
  case Or:
    return REDUCE("or.b");
  case Xor:
    return REDUCE("xor.b");
  default:
    trapIf(sizeof(T) != 4 || IsSigned);
    if constexpr (sizeof(T) == 4)
      Operator == Inc ? REDUCE("inc.u") : REDUCE("dec.u");
  }
#undef REDUCE
}

/// Traps if PTX has no such reduction of this type.
inline void reduceByElements(Chunk C, U32 Type, U32 Operator) {
  U32 Size = TensorMap::getElementBits(Type) / 8;
#pragma nounroll
  for (U32 Offset = 0; Offset < C.Inside; Offset += Size) {
    Address To = C.Global + Offset;
    SharedAddress From = C.at(Offset);
    if (Type == TensorMap::F16 || Type == TensorMap::BF16) {
      reduceHalf(To, access<U16>("ld.shared.b16", From), Operator,
                 Type == TensorMap::BF16);
    } else if (Type == TensorMap::U32 || Type == TensorMap::S32) {
      reduceInteger(To, access<U32>("ld.shared.b32", From), Operator,
                    Type == TensorMap::S32);
    } else if (Type == TensorMap::U64 || Type == TensorMap::S64) {
      reduceInteger(To, access<U64>("ld.shared.b64", From), Operator,
                    Type == TensorMap::S64);
    } else if (Type == TensorMap::F64 && Operator == Add) {
      access<void>("red.global.add.f64", To,
                   access<U64>("ld.shared.b64", From));
    } else {
      trapIf(Operator != Add ||
             (Type != TensorMap::F32 && Type != TensorMap::F32FTZ));
      addFloat(To, access<U32>("ld.shared.b32", From),
               Type == TensorMap::F32FTZ);
    }
  }
}

#endif // NVPTX_EXT_DEVICE_CHUNKS_H
