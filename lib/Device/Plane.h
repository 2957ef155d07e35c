//===- Plane.h - Rows that a bulk copy or a tensor copy moves ---*- C++ -*-===//
//
// The thread that issues a copy cuts it into planes, usually only one. Any
// lanes of its block can then move those, without a look at the map.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_PLANE_H
#define NVPTX_EXT_DEVICE_PLANE_H

#include "Lanes.h"
#include "nvptx-ext/TensorMap.h"

using nvptx_ext::TensorMap;

/// How a store combines with what is there.
enum Reduction : U32 { Overwrite, Add, Min, Max, Inc, Dec, And, Or, Xor };

/// What happens to the data on its way.
struct Treatment {
  U32 IsStore : 1;
  U32 Operator : 4;
  /// As in TensorMap.
  U32 Type : 4;
  /// Whether each 16 bytes are just moved, and zeros fill what a load lacks.
  U32 IsPlain : 1;
  U32 FillsWithNaN : 1;
  /// The swizzle changes an address by these bits of its line of 128 bytes,
  /// in units of 16 << LogOfAtom bytes.
  U32 SwizzleBits : 2;
  U32 LogOfAtom : 2;
  U32 SwapsHalves : 1;
  /// The bytes of each 16 that .cp_mask leaves out.
  U32 SkippedBytes : 16;
};

/// What 16 bytes of shared memory, a chunk, take in global memory.
inline U32 getChunkBytes(U32 Type) {
  return Type == TensorMap::Padded4 ? 8 : Type == TensorMap::Padded6 ? 12 : 16;
}

inline bool isTF32(U32 Type) {
  return Type == TensorMap::TF32 || Type == TensorMap::TF32FTZ;
}

struct Range {
  U16 Begin, End;
};

constexpr SharedAddress NoBarrier = ~0U;

/// Rows of one stride.
struct Plane {
  /// Of its first byte, which may lie outside the tensor.
  Address Global;
  U64 Stride;
  SharedAddress Shared;
  /// NoBarrier for a store.
  SharedAddress Barrier;
  Treatment How;
  U16 NumRows;
  /// Both in chunks. The pitch leads from a row to the next in shared memory.
  unsigned char NumColumns, Pitch;
  /// What lies within the tensor: the rows, and each one's global bytes.
  Range RowsInside, BytesInside;

  U32 countBytes() const {
    return NumRows * NumColumns * getChunkBytes(How.Type);
  }
};
/// For shuffles, and for stores that must be volatile.
struct PlaneWords {
  U32 Words[sizeof(Plane) / 4];
};

/// Each lane of \p Team moves its share; they need not do so at once. A load is
/// only started, with cp.async.
HELPER(void, movePlane, const Plane &P, U32 Team);

#endif // NVPTX_EXT_DEVICE_PLANE_H
