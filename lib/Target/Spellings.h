//===- Spellings.h - Others' names for our operations -----------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_SPELLINGS_H
#define NVPTX_EXT_TARGET_SPELLINGS_H

#include "Target/Forms.h"

namespace nvptx_ext {

enum class SpellingOrigin {
  /// An instruction of LLVM IR.
  Instruction,
  /// A target-independent intrinsic of LLVM, named without its type suffixes.
  Intrinsic,
  /// One of LLVM's llvm.nvvm.* intrinsics.
  NVVM,
  CLibrary,
  LibDevice,
  /// A static function of NVIDIA's headers, by its mangled name.
  Header,
};

/// A record of Spellings.td: Name computes Op.
struct Spelling {
  llvm::StringLiteral Name;
  SpellingOrigin Origin;
  Operation Op;
  /// How many elements an NVVM intrinsic or a header's function packs into its
  /// operands.
  unsigned Length;
  /// The further arguments with which a header's function computes Op.
  std::array<uint8_t, 2> Modes;
};
llvm::ArrayRef<Spelling> getSpellings();

/// The records for \p Name: one for each element type or mode that it takes.
llvm::ArrayRef<const Spelling *> findSpellings(llvm::StringRef Name);

/// The record for the NVVM intrinsic \p Name, or null if it has none.
const Spelling *findNVVMSpelling(llvm::StringRef Name);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_SPELLINGS_H
