//===- CopyCases.h - Random maps, boxes and pipelines -----------*- C++ -*-===//

#ifndef COPY_CHECK_COPYCASES_H
#define COPY_CHECK_COPYCASES_H

#include "Job.h"

namespace ptx {

/// One launch of a kernel of kernels.cu.
struct CopyCase {
  /// Without \p HasBlackwell, it has only what an H100 can do.
  CopyCase(unsigned Seed, bool HasBlackwell);

  /// Empty if the two outputs agree. Otherwise it says where they differ.
  std::string compare(const Buffer &Native, const Buffer &Emulated) const;

  Job Work;
  std::string Description;
};

} // namespace ptx

#endif // COPY_CHECK_COPYCASES_H
