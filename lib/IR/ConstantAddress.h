//===- ConstantAddress.h - A symbol plus a number ---------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_CONSTANTADDRESS_H
#define NVPTX_EXT_IR_CONSTANTADDRESS_H

#include "llvm/IR/Constants.h"

namespace nvptx_ext {

/// The only expression that an initial value of PTX can hold.
struct ConstantAddress {
  /// A variable or a function, or else plain data such as null.
  llvm::Constant *Symbol = nullptr;
  /// That of the symbol, unless it is cast to another address space.
  llvm::Type *PointerType = nullptr;
  int64_t Offset = 0;
};

/// Sees through the casts and sums of \p C, which is a pointer or an integer.
std::optional<ConstantAddress> splitAddress(llvm::Constant *C,
                                            const llvm::DataLayout &DL);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_CONSTANTADDRESS_H
