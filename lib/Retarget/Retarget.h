//===- Retarget.h - PTX for one target from that for another ----*- C++ -*-===//
//
// There are four steps:
//
//   read     the functions of the file, and their calls      Module.h
//   plan     what replaces each missing statement, and
//            which kernels reach one that nothing replaces   Plan.h
//   emulate  compile the code of each statement by itself    Snippets.h
//            or together with that of its neighbours         Lifter.h
//   splice   put it in place, and copy all other bytes       Edits.h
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
