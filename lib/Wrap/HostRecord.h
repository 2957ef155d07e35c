//===- HostRecord.h - What a file tells the host part -----------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_HOSTRECORD_H
#define NVPTX_EXT_WRAP_HOSTRECORD_H

#include "Wrap/HostPart/Record.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace nvptx_ext {

/// HostPart/Record.h says what the fields mean.
struct HostRecord {
  std::string Name;
  std::vector<unsigned> Architectures;
  std::vector<NVPTXExtView> Views;

  /// C++ that hands this to the host part as the program starts, and that ties
  /// the kernels which are registered further down to it.
  std::string toCxx() const;
};

/// The names and the contents of the files in HostPart.
llvm::ArrayRef<std::pair<llvm::StringRef, llvm::StringRef>> getHostPartFiles();

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_HOSTRECORD_H
