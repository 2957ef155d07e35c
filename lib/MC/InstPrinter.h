//===- InstPrinter.h - The MC printer ---------------------------*- C++ -*-===//
//
// Opcodes are those of llvm::NVPTXExt.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_MC_INSTPRINTER_H
#define NVPTX_EXT_MC_INSTPRINTER_H

#include "Target/Forms.h"
#include "llvm/MC/MCInst.h"

namespace nvptx_ext {

using RegisterPrinter =
    llvm::function_ref<void(llvm::raw_ostream &, llvm::MCRegister)>;

void printInstruction(const llvm::MCInst &MI, RegisterPrinter PrintRegister,
                      llvm::raw_ostream &OS);
std::pair<const char *, uint64_t> getMnemonic(const llvm::MCInst &MI);

/// Goes through the operands that the form of \p Op has after its results,
/// given the sources of its carrier. \p Divisor is the second, if that is a
/// constant.
void forEachOperand(const Operation &Op, unsigned Hints, size_t NumSources,
                    const llvm::APFloat *Divisor,
                    llvm::function_ref<void(size_t)> AddSource,
                    llvm::function_ref<void(uint64_t)> AddImmediate);

} // namespace nvptx_ext

#endif // NVPTX_EXT_MC_INSTPRINTER_H
