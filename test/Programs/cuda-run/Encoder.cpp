//===- Encoder.cpp - The driver's encoder of tensor maps ------------------===//
//
// It checks only what the executor needs. A test of the other rules must not
// compare with it.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include "TensorMaps.h"
#include <algorithm>
#include <cstring>

using namespace cudarun;

API Status cuTensorMapEncodeTiled(void *Out, unsigned Type, unsigned Rank,
                                  void *Address, const uint64_t *Sizes,
                                  const uint64_t *Strides, const uint32_t *Box,
                                  const uint32_t *Steps, unsigned Interleave,
                                  unsigned Swizzle, unsigned, unsigned Fill) {
  // From CUtensorMapDataType to the numbers of tensormap.replace.
  constexpr std::array<uint8_t, 16> Types = {0, 1,  2, 3,  4,  5,  6,  7,
                                             9, 10, 8, 11, 12, 13, 14, 15};
  if (getGPU().SM < 90)
    return NotSupported;
  if (Rank < 1 || Rank > 5 || Type >= Types.size())
    return InvalidValue;
  ptx::NativeTensorMap Map;
  Map.Address = uintptr_t(Address);
  std::copy_n(Sizes, Rank, Map.Sizes.begin());
  std::copy_n(Strides, Rank - 1, Map.Strides.begin());
  std::copy_n(Box, Rank, Map.Box.begin());
  std::copy_n(Steps, Rank, Map.Steps.begin());
  Map.RankLessOne = Rank - 1;
  Map.Type = Types[Type];
  Map.Interleave = Interleave;
  Map.Swizzle = std::min(Swizzle, 3U);
  Map.Atomicity = Swizzle - Map.Swizzle;
  Map.Fill = Fill;
  std::memcpy(Out, &Map, sizeof Map);
  return Success;
}

API Status cuTensorMapReplaceAddress(ptx::NativeTensorMap *Map, void *Address) {
  if (getGPU().SM < 90)
    return NotSupported;
  Map->Address = uintptr_t(Address);
  return Success;
}
