//===- AsmToIR.h - A whole inline asm as IR ---------------------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_ASM_ASMTOIR_H
#define NVPTX_EXT_IMPORT_ASM_ASMTOIR_H

#include "IR/Options.h"
#include "Import/PTX/Catalogue.h"
#include "Import/PTX/DeviceLibrary.h"
#include "llvm/IR/Instructions.h"

namespace nvptx_ext {

/// Fills the empty function \p Body, which has the type of \p Call, with what
/// that asm would do if its text were \p Text. Labels become blocks, missing
/// statements are translated or become calls into \p Library, and each other
/// statement becomes an asm of its own.
///
/// The error completes "cannot be emulated, because".
llvm::Error translateAsm(llvm::Function &Body, const llvm::CallInst &Call,
                         llvm::StringRef Text, Catalogue &Records,
                         DeviceLibrary &Library, const BlockSupport &Support,
                         const Options &Opts);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_ASM_ASMTOIR_H
