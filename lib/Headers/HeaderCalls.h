//===- HeaderCalls.h - Replacing NVIDIA's conversions -----------*- C++ -*-===//
//
// A function of Headers.td can only be recognised before it is inlined, but its
// modes may only be constants afterwards. So each call first goes to a wrapper,
// which holds the header's code and is not inlined. Later, a call with the
// modes of a record becomes our conversion if the optimized wrapper gives its
// bits, and the other calls get the wrapper's code.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_HEADERS_HEADERCALLS_H
#define NVPTX_EXT_HEADERS_HEADERCALLS_H

namespace llvm {
class Module;
} // namespace llvm

namespace nvptx_ext {

/// Run this at the start of an optimizing pipeline.
bool wrapHeaderCalls(llvm::Module &M);

/// Run this after the inliner. No wrapper is left.
bool replaceWrappedCalls(llvm::Module &M);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HEADERS_HEADERCALLS_H
