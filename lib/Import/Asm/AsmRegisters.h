//===- AsmRegisters.h - The operands and registers of an asm ----*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_ASM_ASMREGISTERS_H
#define NVPTX_EXT_IMPORT_ASM_ASMREGISTERS_H

#include "Import/PTX/RegisterFile.h"

namespace nvptx_ext {

/// The text of the asm \p Call, in which each operand is $N, or a number if it
/// is an immediate. An input that is tied to an output has that one's number.
std::string getCanonicalText(const llvm::CallInst &Call);

/// Lets \p Reader know the operands $N of the asm \p Call.
void declareOperands(const llvm::CallInst &Call, PTXReader &Reader);

/// The operands, and the registers that an asm declares in braces, live in the
/// stack of the function that is built for it. One that is declared outside of
/// braces keeps its name, since another asm may use it.
class AsmRegisters final : public RegisterFile {
public:
  AsmRegisters(llvm::IRBuilderBase &B, PTXReader &Reader)
      : RegisterFile(B), Reader(Reader) {}

  /// The inputs of \p Call are the arguments of the function.
  llvm::Error bindInputs(const llvm::CallInst &Call);
  /// Returns the outputs, and promotes the stack to values.
  void finish();

  llvm::Value *read(const PTXValue &Register) override;
  bool write(const PTXValue &Register, llvm::Value *V) override;
  /// Whether \p Register lives in the stack.
  bool holds(const PTXValue &Register);
  bool isInput(const PTXValue &Register) const;

private:
  llvm::AllocaInst &getSlot(const PTXValue &Register);

  PTXReader &Reader;
  unsigned NumOutputs = 0;
  bool ClobbersMemory = false;
  /// What each slot is known to hold, and in which block. A builder can then
  /// see that an operand is a constant.
  llvm::DenseMap<llvm::AllocaInst *,
                 std::pair<llvm::Value *, llvm::BasicBlock *>>
      Known;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_ASM_ASMREGISTERS_H
