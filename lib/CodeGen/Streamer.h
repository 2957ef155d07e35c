//===- Streamer.h - Our asm streamer for NVPTX ------------------*- C++ -*-===//
//
// The streamer puts our printer in front of NVPTX's, and rewrites .version and
// .target. Every pipeline that prints PTX has one, so it is also where we
// notice a pipeline that was built without our codegen hook.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_CODEGEN_STREAMER_H
#define NVPTX_EXT_CODEGEN_STREAMER_H

#include "Target/PTXTarget.h"
#include <memory>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace nvptx_ext {

/// What our passes and the streamer of one pipeline tell each other.
struct StreamerLink {
  /// The .version to print in the place of LLVM's, or 0.
  PTXVersion Version = 0;
  /// The .target to print with that version, if it may not be LLVM's.
  std::optional<OffloadArch> Arch;
  /// Whether Version is set, or may be once the module is known.
  bool MaySetVersion = false;
  /// False for a pipeline that prints no PTX.
  bool HasStreamer = false;
  /// Set each time that the streamer has replaced a .version.
  bool HasReplacedVersion = false;
};

/// Gives the NVPTX targets our streamer, if the host has them. Any thread may
/// call this, any time.
void installStreamer();

/// Says that the pipeline which this thread is building for \p TM has our
/// passes. Its streamer, which LLVM creates next, gets \p Link.
void linkNextStreamer(const llvm::TargetMachine &TM,
                      const std::shared_ptr<StreamerLink> &Link);

} // namespace nvptx_ext

#endif // NVPTX_EXT_CODEGEN_STREAMER_H
