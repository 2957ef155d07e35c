//===- Plugin.cpp - The entry points for LLVM's and MLIR's tools ----------===//

#include "Host/LLVMVersion.h"
#include "Host/LlcHooks.h"
#include "IR/Diagnostic.h"
#include "nvptx-ext/Extension.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr const char *PluginName = "NVPTXExt";

/// Loading is enough, also in a host that never asks for the plugin's info.
[[maybe_unused]] static const bool IsLoaded =
    (extendBackend(), letUnhandledErrorsExit(), true);

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return makePluginInfo(PluginName, NVPTX_EXT_VERSION, extendOptimizer,
                        hookIntoLlc());
}

/// As mlir/Tools/Plugins/PassPlugin.h has it, which is not worth needing MLIR.
struct MLIRPluginInfo {
  uint32_t APIVersion;
  const char *Name, *Version;
  void (*RegisterPasses)();
};

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT MLIRPluginInfo
mlirGetPassPluginInfo() {
  return {1, PluginName, NVPTX_EXT_VERSION, [] {}};
}
