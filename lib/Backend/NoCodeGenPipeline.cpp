//===- NoCodeGenPipeline.cpp - For an LLVM whose backend has no hook ------===//

#include "nvptx-ext/Extension.h"

void nvptx_ext::extendBackend() {}
bool nvptx_ext::canExtendBackend() { return false; }
