//===- Operations.h - The page on LLVM's own operations ---------*- C++ -*-===//

#ifndef REFERENCE_OPERATIONS_H
#define REFERENCE_OPERATIONS_H

namespace nvptx_ext {

void printOperations();

} // namespace nvptx_ext

#endif // REFERENCE_OPERATIONS_H
