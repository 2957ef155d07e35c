//===- BlockSupport.h - What the emulations of a kernel share ---*- C++ -*-===//
//
// Most statements are replaced one by one. Those of barriers and bulk copies
// must agree with each other, in all functions that run in the same block.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_IMPORT_PTX_BLOCKSUPPORT_H
#define NVPTX_EXT_IMPORT_PTX_BLOCKSUPPORT_H

#include "Import/PTX/Catalogue.h"

namespace nvptx_ext {

/// The most static shared memory that a kernel may have before sm_90.
constexpr uint64_t MaxStaticSharedBytes = 48 << 10;

/// What one function asks for.
struct BlockUsage {
  bool IsKernel = false;
  /// Whether it calls a function that is not the driver's, and whether another
  /// file may be the callee, or its caller.
  bool MakesCalls = false, CallsOtherFiles = false, IsExported = false;
  /// Whether it has an exit statement.
  bool Exits = false;
  uint64_t StaticSharedBytes = 0;

  bool HasBarriers = false, LacksBarriers = false, HasCopies = false,
       HasClusterBarrier = false;
  /// Sets those four, for a statement of a catalogue that replaces barriers.
  void note(const Missing &Lack);
};

struct BlockSupport {
  /// Whether each mbarrier has our layout, so that all its statements are
  /// replaced.
  bool HasOwnBarriers = false;
  /// These two are parts of lib/Device/BlockState.h.
  bool HasQueue = false, HasClusterBarrier = false;

  /// If so, the function needs its hooks.
  bool hasState() const { return HasQueue || HasClusterBarrier; }
  /// Fails if \p Lack cannot do with this. The error completes "cannot be
  /// emulated, because".
  llvm::Error check(const Missing &Lack) const;
};

/// For each of a file's \p Functions. \p OtherFilesLackBarriers if the files
/// that it may be linked with were also written for sm_90 or later.
std::vector<BlockSupport> planBlockSupport(llvm::ArrayRef<BlockUsage> Functions,
                                           const PTXTarget &Target,
                                           bool OtherFilesLackBarriers);

/// Whether the driver or libdevice defines \p Name. Those know no barriers.
bool isSystemFunction(llvm::StringRef Name);

/// Opcodes of our own, for a function that has a state. lib/Device/Kernels.cpp
/// says what they do.
inline constexpr llvm::StringLiteral StartKernelHook = "hook.startKernel",
                                     AfterBarrierHook = "hook.afterBarrier",
                                     EndThreadHook = "hook.endThread";
/// Whether AfterBarrierHook follows this instruction if there is a queue. The
/// name of NVVM's intrinsic does as well.
bool waitsAtBlockBarrier(llvm::StringRef Opcode);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_BLOCKSUPPORT_H
