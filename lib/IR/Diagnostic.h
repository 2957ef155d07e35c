//===- Diagnostic.h - Reporting a user's mistake ----------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_DIAGNOSTIC_H
#define NVPTX_EXT_IR_DIAGNOSTIC_H

namespace llvm {
class DebugLoc;
class Function;
class Module;
class Twine;
} // namespace llvm

namespace nvptx_ext {

/// Reports "file:line:column: in function F: Message" to the host's handler.
void reportError(const llvm::Function &F, const llvm::DebugLoc &Loc,
                 const llvm::Twine &Message);

/// Reports "file: Message", for a mistake outside any code.
void reportError(const llvm::Module &M, const llvm::Twine &Message);

/// Errors that no handler takes are printed. A tool such as opt counts on LLVM
/// to exit then, so the plugin does, once all are out. The library never does.
void letUnhandledErrorsExit();
void exitIfErrorsWereUnhandled();

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_DIAGNOSTIC_H
