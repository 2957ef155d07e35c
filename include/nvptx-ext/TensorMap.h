//===- TensorMap.h - Tensor maps for GPUs without TMA -----------*- C++ -*-===//
//
// Before sm_90, the driver makes no tensor maps. Emulated tensor copies read
// the maps of this header instead. It needs no library. Its layout may change
// with each release, so take the header and the tool from the same one.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_TENSORMAP_H
#define NVPTX_EXT_TENSORMAP_H

#include <stdint.h>

namespace nvptx_ext {

/// It fills a CUtensorMap. Each count is stored less one, because a kernel may
/// build a map from 128 zero bytes.
struct TensorMap {
  /// These have the numbers that tensormap.replace gives them.
  enum TypeID : uint8_t {
    U8,
    U16,
    U32,
    S32,
    U64,
    S64,
    F16,
    F32,
    F32FTZ,
    F64,
    BF16,
    TF32,
    TF32FTZ,
    Dense4,
    /// In shared memory, 16 elements of these two take 16 bytes.
    Padded4,
    Padded6
  };
  enum SwizzleID : uint8_t { NoSwizzle, Span32, Span64, Span128, Span96 };
  enum AtomID : uint8_t { Atom16, Atom32, Atom32Flip8, Atom64 };

  struct Axis {
    /// In bytes. The first axis has none.
    uint64_t Stride;
    uint32_t LastInTensor;
    uint16_t LastInBox, Skipped;
  };
  enum : uint32_t { MaxRank = 5, OurMark = 0x7E450A01 };

  uint64_t Address;
  /// CUTLASS clears a bit here, to work around a fault of the driver.
  uint32_t Unused;
  uint32_t Mark;
  uint8_t Type, LastAxis, Interleave, FillsWithNaN;
  uint8_t Swizzle, Atom, Padding[26];
  Axis Axes[MaxRank];

  static uint32_t getElementBits(uint32_t Type) {
    // Half of each width, as one byte of these numbers.
    uint64_t Halves = Type < F32FTZ ? 0x1008202010100804 : 0x0302021010082010;
    return 2 * uint8_t(Halves >> Type % 8 * 8);
  }
  /// The bytes within which a swizzle moves data.
  static uint32_t getSpan(uint32_t Swizzle) {
    return Swizzle == Span96 ? 96 : 16 << Swizzle;
  }

  /// The rule of cuTensorMapEncodeTiled that the address or a stride breaks.
  /// Null if there is none.
  const char *checkAlignment() const {
    uint64_t Bits = Address;
    for (const Axis &Each : Axes)
      Bits |= Each.Stride;
    if (Bits % 16 != 0)
      return "the address and the strides must be multiples of 16";
    if (Type >= Padded4 && Bits % 32 != 0)
      return "with a padded type, the address and the strides must be "
             "multiples of 32";
    return nullptr;
  }

  /// The same for the rules on the first axis.
  const char *checkRows() const {
    uint64_t Length = Axes[0].LastInTensor + uint64_t(1);
    uint32_t Box = Axes[0].LastInBox + 1, Bits = Box * getElementBits(Type);
    if (Type >= Padded4) {
      if (Length % 128 != 0 || Box != 128)
        return "with a padded type, a row of the box must have 128 elements, "
               "and one of the tensor a multiple of that";
      bool Fits =
          Swizzle == NoSwizzle || (Swizzle == Span128 && Atom != Atom32Flip8 &&
                                   (Atom != Atom64 || Type == Padded6));
      return Fits ? nullptr : "this swizzle does not go with a padded type";
    }
    if (Type == Dense4 && Length % 2 != 0)
      return "a row of 4-bit elements must fill whole bytes";
    if (Bits % 128 != 0)
      return "a row of the box must be a multiple of 16 bytes";
    if (Swizzle != NoSwizzle && Bits > 8 * getSpan(Swizzle))
      return "a row of the box must not be wider than the swizzle";
    return nullptr;
  }
};
static_assert(sizeof(TensorMap) == 128, "it must fill a CUtensorMap");

/// Takes the arguments of cuTensorMapEncodeTiled. Returns null, or else the
/// rule that they break; \p Out then stays as it is.
inline const char *encodeTensorMap(void *Out, unsigned Type, unsigned Rank,
                                   const void *Address, const uint64_t *Sizes,
                                   const uint64_t *Strides, const uint32_t *Box,
                                   const uint32_t *ElementStrides,
                                   unsigned Interleave, unsigned Swizzle,
                                   unsigned L2Promotion, unsigned Fill) {
  if (!Out || reinterpret_cast<uintptr_t>(Out) % 64 != 0)
    return "the map must be aligned to 64 bytes";
  if (Rank < 1 || Rank > TensorMap::MaxRank)
    return "the rank must be from 1 to 5";
  if (!Sizes || !Box || !ElementStrides || (Rank > 1 && !Strides))
    return "an array is null";
  if (Type > TensorMap::Padded6 || Swizzle > 6 || L2Promotion > 3 || Fill > 1)
    return "the type, the swizzle, the L2 promotion or the fill is unknown";
  if (Interleave != 0)
    return "interleaved layouts are not emulated";

  TensorMap Map = {};
  Map.Address = reinterpret_cast<uintptr_t>(Address);
  Map.Mark = TensorMap::OurMark;
  // The driver has f64, bf16 and f32.ftz in this order.
  const uint8_t Reordered[] = {TensorMap::F64, TensorMap::BF16,
                               TensorMap::F32FTZ};
  Map.Type = uint8_t(Type >= 8 && Type <= 10 ? Reordered[Type - 8] : Type);
  Map.LastAxis = uint8_t(Rank - 1);
  Map.FillsWithNaN = uint8_t(Fill);
  // Its swizzles from 4 on are those of 128 bytes with larger atoms.
  Map.Swizzle = uint8_t(Swizzle < 3 ? Swizzle : 3);
  Map.Atom = uint8_t(Swizzle - Map.Swizzle);
  for (unsigned I = 0; I < Rank; ++I) {
    uint64_t Stride = I == 0 ? 0 : Strides[I - 1];
    if (Sizes[I] - 1 > UINT32_MAX || Stride >> 40 != 0)
      return "each size must be from 1 to 2^32, and each stride below 2^40";
    if (Box[I] - 1 >= 256 || ElementStrides[I] - 1 >= 8)
      return "each size of the box must be from 1 to 256, and each element "
             "stride from 1 to 8";
    Map.Axes[I] = {Stride, uint32_t(Sizes[I] - 1), uint16_t(Box[I] - 1),
                   uint16_t(ElementStrides[I] - 1)};
  }
  if (Fill != 0 && (Type < TensorMap::F16 || Type > TensorMap::TF32FTZ))
    return "only a floating-point type can be filled with NaN";
  if (const char *Rule = Map.checkAlignment())
    return Rule;
  if (const char *Rule = Map.checkRows())
    return Rule;
  __builtin_memcpy(Out, &Map, sizeof Map);
  return nullptr;
}

/// The same for cuTensorMapReplaceAddress.
inline const char *replaceTensorMapAddress(void *Given, const void *Address) {
  TensorMap Map = {};
  if (Given)
    __builtin_memcpy(&Map, Given, sizeof Map);
  if (Map.Mark != TensorMap::OurMark)
    return "the map was not made for this GPU";
  Map.Address = reinterpret_cast<uintptr_t>(Address);
  if (const char *Rule = Map.checkAlignment())
    return Rule;
  __builtin_memcpy(Given, &Map, sizeof Map);
  return nullptr;
}

} // namespace nvptx_ext

#endif // NVPTX_EXT_TENSORMAP_H
