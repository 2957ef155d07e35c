//===- ConstantFold.h - Our operations on constants -------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_CONSTANTFOLD_H
#define NVPTX_EXT_IR_CONSTANTFOLD_H

#include "Target/Family.h"

namespace llvm {
class Constant;
} // namespace llvm

namespace nvptx_ext {

/// The result of \p S. Null unless each element of its sources is a number, and
/// its family folds each element of the result.
llvm::Constant *foldOperation(const Site &S);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_CONSTANTFOLD_H
