//===- Products.h - The records of Products.td ------------------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_PRODUCTS_H
#define NVPTX_EXT_TARGET_PRODUCTS_H

#include "Target/Formats.h"
#include "Target/PTXTarget.h"

namespace nvptx_ext {

/// A dense mma.sync: D = A * B + C, where A has M rows of K elements, and B has
/// 8 columns.
struct Product {
  llvm::StringLiteral Mnemonic;
  /// Empty if LLVM has none, or if we never replace it.
  llvm::StringLiteral Intrinsic;
  unsigned M, K;
  /// What an element of A or B takes in its register.
  unsigned ElementBits;
  /// Empty for integers.
  std::optional<FormatID> A, B, Sum;
  /// The scales of each row of A and each column of B. 0 if there are none.
  unsigned NumBlocks;
  /// UE8M0, or E4M3 for ue4m3.
  FormatID Scale;
  /// For integers.
  bool Saturates, IsASigned, IsBSigned;
  Requirement Needs;

  /// The registers that a lane has for one row of A, or for one column of B.
  unsigned getWordsPerRow() const { return K * ElementBits / 128; }
  /// Its registers for C, or for D.
  unsigned getSumWords() const { return M / (Sum == Half ? 8 : 4); }

  /// Registers that PTX writes between one pair of braces.
  struct OperandList {
    unsigned Size, Bits = 32;
  };
  /// D, A, B and C. With scales, a word and two selectors follow for A, and the
  /// same for B.
  llvm::SmallVector<OperandList> getOperandLists() const;
};

llvm::ArrayRef<Product> getProducts();
/// By a mnemonic, whose modifiers may be in any order, or by the name of an
/// intrinsic. Null if there is no such record.
const Product *findProduct(llvm::StringRef Name);
/// \p Rest has the types and all other modifiers, each with its dot.
const Product *findProduct(llvm::StringRef Shape, const llvm::Twine &Rest);

/// The lowest PTX version, from that of \p Target on, which has the products
/// that emulation needs. Empty if the chip has no such tensor cores.
std::optional<PTXVersion> findVersionForEmulation(const PTXTarget &Target);
inline bool canEmulateProducts(const PTXTarget &Target) {
  return findVersionForEmulation(Target).has_value();
}

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_PRODUCTS_H
