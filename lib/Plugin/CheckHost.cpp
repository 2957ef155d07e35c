//===- CheckHost.cpp - Refusing an LLVM of another release ----------------===//
//
// The plugin refers to LLVM's symbols weakly, so that it gets this far in a
// host that lacks some.
//
//===----------------------------------------------------------------------===//

#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>

/// A host that links LLVM statically may not have it.
extern "C" __attribute__((weak, visibility("default"))) void
LLVMGetVersion(unsigned *Major, unsigned *Minor, unsigned *Patch);

/// Before any other constructor, since those would already crash.
__attribute__((constructor(101))) static void checkHost() {
  unsigned Major = LLVM_VERSION_MAJOR;
  if (LLVMGetVersion)
    LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "error: this nvptx-ext plugin was built for LLVM %d, but the "
               "host has LLVM %u; use a build for the host's LLVM\n",
               LLVM_VERSION_MAJOR, Major);
  std::_Exit(1);
}
