//===- AddressSpaces.h - NVPTX's address spaces -----------------*- C++ -*-===//

#ifndef NVPTX_EXT_CHECK_ADDRESSSPACES_H
#define NVPTX_EXT_CHECK_ADDRESSSPACES_H

namespace nvptx_ext {

/// LLVM installs a header with these only from release 20 on.
enum AddressSpace : unsigned {
  GenericSpace = 0,
  GlobalSpace = 1,
  SharedSpace = 3,
  ConstantSpace = 4,
  LocalSpace = 5,
  TensorSpace = 6,
  ClusterSpace = 7,
  ParameterSpace = 101,
};

inline constexpr const char *AddressSpaceAdvice =
    "use 1 for global, 3 for shared or 4 for constant memory";

} // namespace nvptx_ext

#endif // NVPTX_EXT_CHECK_ADDRESSSPACES_H
