//===- InstPrinter.h - The MC printer ---------------------------*- C++ -*-===//
//
// Opcodes here are those of the enum in llvm::NVPTXExt, not the backend's.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_MC_INSTPRINTER_H
#define NVPTX_EXT_MC_INSTPRINTER_H

#include "Target/Family.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCRegister.h"

namespace nvptx_ext {

void printInstruction(const llvm::MCInst &MI, RegisterPrinter PrintRegister,
                      llvm::raw_ostream &OS);
std::pair<const char *, uint64_t> getMnemonic(const llvm::MCInst &MI);

/// The text of REPORTED_ERROR, which keeps PTX from assembling.
std::string getErrorMarker();

} // namespace nvptx_ext

#endif // NVPTX_EXT_MC_INSTPRINTER_H
