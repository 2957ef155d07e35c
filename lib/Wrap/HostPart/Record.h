//===- Record.h - What a file knows of its code -----------------*- C++ -*-===//
//
// wrap writes this text, and a record, into the host code of each file. It must
// compile as C++11. A chip is its SM number, and each list ends in a zero.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_WRAP_HOSTPART_RECORD_H
#define NVPTX_EXT_WRAP_HOSTPART_RECORD_H

extern "C" {

/// What one chip gets from a file.
struct NVPTXExtView {
  int GPU;
  /// The chip that host code must see, or 0 for the real one.
  int Believed;
  /// The architecture that its code was compiled for.
  int Source;
  /// Whether --arch has named the chip.
  int IsNamed;
};

struct NVPTXExtFile {
  const char *Name;
  /// Those that nvcc has compiled the file for.
  const int *Architectures;
  /// For the chips whose code we have changed.
  const NVPTXExtView *Views;
};

__attribute__((visibility("hidden"))) void
NVPTXExtAddFile(const NVPTXExtFile *File);
/// The kernel that is registered next belongs to \p File.
__attribute__((visibility("hidden"))) void
NVPTXExtExpectKernel(const NVPTXExtFile *File);
}

#endif // NVPTX_EXT_WRAP_HOSTPART_RECORD_H
