//===- CUDA.h - What the host part knows of CUDA ----------------*- C++ -*-===//
//
// These layouts and numbers are the same in CUDA 12 and 13. With them, the host
// part needs no header of a toolkit.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_WRAP_HOSTPART_CUDA_H
#define NVPTX_EXT_WRAP_HOSTPART_CUDA_H

#include <stddef.h>
#include <stdint.h>

namespace nvptx_ext_host {

constexpr int CUDA12 = 12000;
/// The runtime and the driver agree on these.
constexpr int Success = 0, InvalidValue = 1, OutOfResources = 701;
constexpr int MajorAttribute = 75, MinorAttribute = 76,
              MostSharedAttribute = 97;
/// Of CUfunction_attribute. The runtime has the same numbers for those that can
/// be set.
constexpr int PTXVersionAttribute = 5, BinaryVersionAttribute = 6;
constexpr int DynamicSharedAttribute = 8, ClusterWidthAttribute = 11,
              ClusterDepthAttribute = 13, LargeClustersAttribute = 14,
              ClusterPolicyAttribute = 15;
/// What a block may have without asking.
constexpr int DefaultSharedBytes = 48 << 10;
constexpr int Hopper = 90;
/// Of the flags of a look-up.
constexpr uint64_t PerThreadFlag = 2;
inline void *getStreamOfThread() {
  return reinterpret_cast<void *>(2); // NOLINT(performance-no-int-to-ptr)
}

/// cudaDeviceProp. That of CUDA 12 is longer, by reserved bytes.
struct Properties {
  alignas(8) char Before[360];
  int Major, Minor;
  char After[640];
};

/// cudaFuncAttributes.
struct KernelAttributes {
  size_t SharedBytes, ConstantBytes, LocalBytes;
  int MaxThreads, NumRegisters, PTXVersion, BinaryVersion, CacheMode,
      MaxDynamicSharedBytes;
  /// With room for a later release.
  int After[128];
};

struct Extent {
  unsigned X, Y, Z;
  unsigned getVolume() const { return X * Y * Z; }
};

/// cudaLaunchAttribute and CUlaunchAttribute.
struct LaunchAttribute {
  enum : int {
    Ignore = 0,
    ClusterSize = 4,
    ClusterPolicy = 5,
    DependentLaunch = 6,
    DependentEvent = 7,
    PreferredClusterSize = 11
  } Kind;
  union {
    Extent Size;
    void *Event;
    char Bytes[64];
  };
};

/// cudaLaunchConfig_t and CUlaunchConfig.
template <typename SharedT> struct Launch {
  Extent Grid, Block;
  SharedT SharedBytes;
  void *Stream;
  LaunchAttribute *Attributes;
  unsigned NumAttributes;
};
using RuntimeLaunch = Launch<size_t>;
using DriverLaunch = Launch<unsigned>;

struct FatbinHeader {
  uint32_t Magic;
  uint16_t Version, HeaderSize;
  uint64_t Size;
};
/// In a fatbin, this header precedes each image.
struct ImageHeader {
  uint16_t Kind, Version;
  uint32_t HeaderSize;
  uint64_t Size;
  uint32_t Unused[3], SM;
};
struct FatbinWrapper {
  int Magic, Version;
  const FatbinHeader *Header;
};

} // namespace nvptx_ext_host

#endif // NVPTX_EXT_WRAP_HOSTPART_CUDA_H
