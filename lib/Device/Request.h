//===- Request.h - A copy as its statement gives it -------------*- C++ -*-===//

#ifndef NVPTX_EXT_DEVICE_REQUEST_H
#define NVPTX_EXT_DEVICE_REQUEST_H

#include "Plane.h"

/// What the opcode says.
struct CopyKind {
  U32 IsStore : 1;
  U32 Operator : 4;
  /// Of a reduction without a map, as in TensorMap.
  U32 Type : 4;
  /// 0 for a copy without a map.
  U32 Rank : 3;
  /// gather4 and scatter4. It fills the rest, so that no bit is undefined.
  U32 HasFourRows : 4;
  U32 SkippedBytes : 16;
};

struct Request {
  /// The data, or the generic address of the map.
  Address Global;
  CopyKind Kind;
  SharedAddress Shared, Barrier;
  /// Without a map, the first is the size in bytes.
  U32 Coordinates[TensorMap::MaxRank];
};

/// Sets \p Out to the plane \p Index, and returns how many there are. Traps on
/// a map that is not ours, and on those mistakes for which a GPU with TMA ends
/// the kernel too.
HELPER(U32, findPlane, const Request &R, U32 Index, Plane &Out);

#endif // NVPTX_EXT_DEVICE_REQUEST_H
