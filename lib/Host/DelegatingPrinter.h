//===- DelegatingPrinter.h - A printer in front of NVPTX's ------*- C++ -*-===//

#ifndef NVPTX_EXT_HOST_DELEGATINGPRINTER_H
#define NVPTX_EXT_HOST_DELEGATINGPRINTER_H

namespace llvm {
class Target;
} // namespace llvm

namespace nvptx_ext {

/// Has \p NVPTX print our instructions too. Any thread may call this, any time.
void installPrinter(const llvm::Target &NVPTX);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOST_DELEGATINGPRINTER_H
