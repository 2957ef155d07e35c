//===- Retarget.h - PTX for one target from that for another ----*- C++ -*-===//
//
// The text is read twice. The first pass applies Replacements.td, and finds
// what nothing can replace. The second has our backend compile each cvt and mma
// that the target lacks, and splices that code in. Both copy all other bytes.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_RETARGET_RETARGET_H
#define NVPTX_EXT_RETARGET_RETARGET_H

#include "IR/Options.h"
#include "llvm/IR/LLVMContext.h"

namespace nvptx_ext {

/// \p Input as PTX for \p Arch. Empty after errors. Diagnostics go to \p
/// Report, and lack only the file's name. \p Ctx is for the backend.
std::string retargetText(llvm::StringRef Input, OffloadArch Arch,
                         const RetargetOptions &Given, llvm::LLVMContext &Ctx,
                         llvm::function_ref<void(CompileDiagnostic)> Report);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_RETARGET_H
