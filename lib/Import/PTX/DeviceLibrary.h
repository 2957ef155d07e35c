//===- DeviceLibrary.h - The functions of lib/Device ------------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_DEVICELIBRARY_H
#define NVPTX_EXT_IMPORT_PTX_DEVICELIBRARY_H

#include "Target/Statements.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace nvptx_ext {

/// Copies functions of the library into one module. All their calls must be
/// inlined before this is destroyed, which erases the copies.
class DeviceLibrary {
public:
  explicit DeviceLibrary(llvm::Module &M) : M(M) {}
  ~DeviceLibrary();

  /// The function of \p Record, as it emulates \p Opcode. Its instructions of
  /// PTX are inline asm.
  llvm::Function &getFunction(const Emulation &Record, llvm::StringRef Opcode);

private:
  llvm::Module &M;
  /// Read when it is first needed.
  std::unique_ptr<llvm::Module> Library;
  llvm::StringMap<llvm::Function *> Copies;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_DEVICELIBRARY_H
