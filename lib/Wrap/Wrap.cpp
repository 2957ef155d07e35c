//===- Wrap.cpp - A launcher in front of a compiler -----------------------===//

#include "Wrap/Wrap.h"
#include "Wrap/Compilers.h"

using namespace llvm;
using namespace nvptx_ext;

Arguments WrapOptions::getCommand(StringRef Command) const {
  Arguments Words = Own;
  Words.emplace_back(Command);
  for (OffloadArch GPU : GPUs)
    Words.push_back("--arch=" + GPU.getName());
  if (As)
    Words.push_back("--as=" + As->getName());
  if (SkipsUnsupported)
    Words.emplace_back("--skip-unsupported");
  Words.emplace_back("--");
  return Words;
}

Error nvptx_ext::wrapCompiler(const WrapOptions &Options,
                              const Arguments &Compiler) {
  return withTemporaryFolder([&](StringRef Folder) -> Error {
    if (isCcache(Compiler[0]))
      return runThroughCcache(Options, Folder, Compiler);
    Expected<Arguments> Real = bypassSccache(Compiler);
    if (!Real)
      return Real.takeError();
    // A script may hide a cache, whose keys would lack our options.
    setVariable("CCACHE_DISABLE", "1");
    // GCC and Clang know this option, and nvcc does not.
    Expected<SubprocessResult> Probe = runQuietly({(*Real)[0], "-dumpmachine"});
    if (!Probe)
      return Probe.takeError();
    return hasSucceeded(*Probe) && StringRef(Probe->Messages).contains("linux")
               ? runCxxCompiler(Options, Folder, *Real)
               : runNVCC(Options, Folder, *Real);
  });
}
