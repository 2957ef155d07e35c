//===- MathFamily.h - The descriptor of math functions ----------*- C++ -*-===//

#ifndef NVPTX_EXT_MATH_MATHFAMILY_H
#define NVPTX_EXT_MATH_MATHFAMILY_H

#include "Target/Family.h"

namespace nvptx_ext {

const FamilyDescriptor &getLibraryMathFamily();

} // namespace nvptx_ext

#endif // NVPTX_EXT_MATH_MATHFAMILY_H
