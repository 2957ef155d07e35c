//===- DeviceLibrary.h - The functions of lib/Device ------------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_DEVICELIBRARY_H
#define NVPTX_EXT_IMPORT_PTX_DEVICELIBRARY_H

#include "Import/PTX/BlockSupport.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace nvptx_ext {

/// Copies functions of the library into one module. All their calls must be
/// inlined before this is destroyed, which erases the copies. The helpers that
/// they call stay.
class DeviceLibrary {
public:
  /// \p SourceSM is as in Options.
  DeviceLibrary(llvm::Module &M, unsigned SourceSM)
      : M(M), SourceSM(SourceSM) {}
  ~DeviceLibrary();

  /// The function of \p Record, as it emulates \p Opcode. Its instructions of
  /// PTX are inline asm.
  llvm::Function &getFunction(const Emulation &Record, llvm::StringRef Opcode,
                              const BlockSupport &Support);
  /// A helper that was copied since the last call. Null if there is none.
  llvm::Function *takeNewHelper() {
    return NewHelpers.empty() ? nullptr : NewHelpers.pop_back_val();
  }

private:
  /// A copy of \p F in the module, with its instructions of PTX as inline asm.
  llvm::Function *import(llvm::Function &F, const OpcodeParts &Parts);
  llvm::GlobalValue *getHelper(llvm::GlobalValue &InLibrary);

  llvm::Module &M;
  unsigned SourceSM;
  /// Read when it is first needed.
  std::unique_ptr<llvm::Module> Library;
  llvm::StringMap<llvm::Function *> Copies;
  llvm::MapVector<llvm::GlobalValue *, llvm::GlobalValue *> Helpers;
  llvm::SmallVector<llvm::Function *> NewHelpers;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_DEVICELIBRARY_H
