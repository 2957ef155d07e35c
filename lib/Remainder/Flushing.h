//===- Flushing.h - Which subnormals a remainder flushes --------*- C++ -*-===//

#ifndef NVPTX_EXT_REMAINDER_FLUSHING_H
#define NVPTX_EXT_REMAINDER_FLUSHING_H

#include "Target/Formats.h"
#include "llvm/IR/Function.h"

namespace nvptx_ext {

struct Flushing {
  /// What a subnormal operand counts as: IEEE, PreserveSign or PositiveZero.
  llvm::DenormalMode::DenormalModeKind Operands = llvm::DenormalMode::IEEE;
  /// Whether a subnormal result becomes a zero of its sign.
  bool Result = false;

  /// For a remainder of \p Format in \p F. As in the rest of NVPTX, only float
  /// is flushed. The LangRef leaves the flushing of a result optional, and a
  /// GPU has no instruction for "positive-zero", so that keeps its results.
  static Flushing get(FormatID Format, const llvm::Function &F) {
    using llvm::DenormalMode;
    if (Format != Float)
      return {};
    DenormalMode Mode = F.getDenormalMode(llvm::APFloat::IEEEsingle());
    return {Mode.inputsAreZero() ? Mode.Input : DenormalMode::IEEE,
            Mode.Output == DenormalMode::PreserveSign};
  }
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_REMAINDER_FLUSHING_H
