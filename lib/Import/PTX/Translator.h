//===- Translator.h - From a statement of PTX to IR -------------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_TRANSLATOR_H
#define NVPTX_EXT_IMPORT_PTX_TRANSLATOR_H

#include "IR/Options.h"
#include "Import/PTX/RegisterFile.h"

namespace nvptx_ext {

/// Whether translateStatement takes \p S although it is not missing. As IR,
/// such a statement can be optimized together with its neighbours.
bool isWorthTranslating(const PTXStatement &S, PTXReader &Scope);

/// For a statement that is translated.
inline bool isProduct(const PTXStatement &S) {
  return S.getStem() == "mma" || S.getStem() == "wmma";
}

/// Whether \p S has a guard that translateStatement leaves to its caller. Only
/// a warp's product cannot be computed where its guard is false.
inline bool isBranchedAround(const PTXStatement &S) {
  return !S.Guard.empty() && isProduct(S);
}

/// Builds IR for the instruction that \p Scope has just read. A cvt that has a
/// form becomes a call of our intrinsic, a dense product is built or emulated,
/// and moves and cvts of integers become IR.
///
/// The error completes "cannot be emulated, because".
llvm::Error translateStatement(llvm::IRBuilderBase &B, const PTXStatement &S,
                               PTXReader &Scope, RegisterFile &Registers,
                               const Options &Opts);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_TRANSLATOR_H
