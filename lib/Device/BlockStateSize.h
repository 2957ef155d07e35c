//===- BlockStateSize.h - How much shared memory we add ---------*- C++ -*-===//

#ifndef NVPTX_EXT_DEVICE_BLOCKSTATESIZE_H
#define NVPTX_EXT_DEVICE_BLOCKSTATESIZE_H

namespace nvptx_ext {

/// Kernels count on dynamic shared memory to start at a multiple of 1024,
/// though they declare less. Any other size would move it.
constexpr unsigned BlockStateBytes = 1024;

} // namespace nvptx_ext

#endif // NVPTX_EXT_DEVICE_BLOCKSTATESIZE_H
