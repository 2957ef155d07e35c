//===- Reader.h - Statements, with the names in scope -----------*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_READER_H
#define NVPTX_EXT_IMPORT_PTX_READER_H

#include "Import/PTX/Statement.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Value;
} // namespace llvm

namespace nvptx_ext {

/// The width of a PTX type, given as "b32" or "pred". 0 for any other word.
unsigned getPTXTypeBits(llvm::StringRef Type);

struct PTXRegister {
  /// 0 for a type that is not understood, such as a vector.
  unsigned Bits = 0;
  /// For a vector.
  unsigned ElementBits = 0;
  /// How many braces were open at its declaration.
  unsigned Depth = 0;
  /// A place in the text. The reader sets it to the declaration, and its client
  /// may move it on.
  const char *Since = nullptr;
  /// For the client: what it holds from there on, or null.
  llvm::Value *Contents = nullptr;
};

/// Reads a module or an inline asm. The text must outlive it.
class PTXReader {
public:
  explicit PTXReader(llvm::StringRef Text) : Rest(Text), Scopes(1) {}

  /// The next statement. Null at the end, and after a mistake in the braces.
  const PTXStatement *next();
  /// Why the statements ended. It completes "cannot be read, because".
  llvm::Error finish() const;

  /// How many braces are open.
  size_t getDepth() const { return Scopes.size() - 1; }
  /// Null if no register of that name is declared.
  PTXRegister *findRegister(llvm::StringRef Name);
  /// Whether the text is part of a larger one, which may declare more names.
  bool IsFragment = false;
  /// Declares a register that the text takes for granted.
  void addRegister(llvm::StringRef Name, unsigned Bits) {
    Scopes.front().Registers[Name].Bits = Bits;
  }
  /// The state space of a variable, as "shared". Empty if none has that name.
  llvm::StringRef findSpace(llvm::StringRef Name) const;
  /// Whether an inner register may hide an outer one.
  bool hidesRegisters() const { return Scopes.back().Hides; }

private:
  struct Range {
    uint64_t Count;
    PTXRegister Each;
  };
  struct Scope {
    llvm::StringMap<PTXRegister> Registers;
    /// For each r<N>. Its registers are made as they are used, since N may be
    /// huge.
    llvm::StringMap<Range> Ranges;
    llvm::StringMap<llvm::StringRef> SpacesOfVariables;
    /// The names of all registers, without the digits at their ends.
    llvm::StringSet<> Stems;
    bool Hides = false;
  };
  void declareRegisters();
  void declareVariables();

  llvm::StringRef Rest;
  std::optional<PTXStatement> Current;
  llvm::SmallVector<Scope, 3> Scopes;
  std::string Mistake;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_READER_H
