//===- RegisterFile.h - The registers of PTX, as values of IR ---*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_REGISTERFILE_H
#define NVPTX_EXT_IMPORT_PTX_REGISTERFILE_H

#include "Import/PTX/Operands.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// A register holds an integer of its width. This class reaches it by its name,
/// through asm, so the register must be declared where that asm ends up.
class RegisterFile {
public:
  explicit RegisterFile(llvm::IRBuilderBase &B) : B(B) {}
  virtual ~RegisterFile() = default;

  virtual llvm::Value *read(const PTXValue &Register);
  /// False if the register must not be written.
  virtual bool write(const PTXValue &Register, llvm::Value *V);

protected:
  llvm::IRBuilderBase &B;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_REGISTERFILE_H
