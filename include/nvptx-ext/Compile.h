//===- Compile.h - From IR to PTX in one call -------------------*- C++ -*-===//

#ifndef NVPTX_EXT_COMPILE_H
#define NVPTX_EXT_COMPILE_H

#include "nvptx-ext/TargetSpec.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace nvptx_ext {

struct Compilation {
  /// Empty if there was an error.
  std::string PTX;
  /// Errors and warnings. Each starts on a new line.
  std::string Diagnostics;
};

/// Parses IR or bitcode, optimizes it as -O0 to -O3 do, and generates code. Any
/// number of threads may call this at once. A fatal error of LLVM becomes a
/// diagnostic, but leaks the memory of that call.
Compilation compile(llvm::MemoryBufferRef Input, const TargetSpec &Target,
                    unsigned OptLevel = 2);

/// The comments name the strings that `set` takes. Those of libNVVM mean the
/// same here. Unlike there, the defaults change no result of the IR.
struct CompileOptions {
  /// -opt=0 to -opt=3
  unsigned OptLevel = 2;
  /// -fma=1: a product and a sum may be fused.
  bool ContractsFMA = false;
  /// -ftz=1: arithmetic on floats takes subnormals for zero.
  bool FlushesSubnormals = false;
  /// -prec-div=0 and -prec-sqrt=0 allow approximations, for floats.
  bool HasPreciseDivision = true;
  bool HasPreciseSqrt = true;
  /// -use-fast-math: the four above, and afn on the math intrinsics of floats.
  bool UsesFastMath = false;
  /// -generate-line-info: of the modules' debug info, keep only the lines, in a
  /// form that lets ptxas optimize. Otherwise, or with -g, all is kept.
  bool KeepsOnlyLineTables = false;
  /// -short-ptr: 32-bit pointers to shared, constant and local memory.
  bool UsesShortPointers = false;
  /// -libdevice=PATH, as -nvptx-ext-libdevice: a path, "auto" or "none".
  std::string LibDevice;
  /// Modules of which only what the program uses is linked, as internal.
  std::vector<llvm::MemoryBufferRef> Libraries;
  /// -cubin: also run ptxas.
  bool Assembles = false;
  /// -ptxas=PATH. By default it is looked for where libdevice is.
  std::string Assembler;
  /// -Xptxas=ARGUMENT, once for each.
  std::vector<std::string> AssemblerArguments;

  llvm::Error set(llvm::StringRef Option);
};

struct CompileDiagnostic {
  enum Kind { Error, Warning, Note } Severity = Error;
  /// From the debug info, or else the name of a module.
  std::string File;
  /// 0 if unknown.
  unsigned Line = 0, Column = 0;
  /// Empty outside a function.
  std::string Function;
  std::string Message;

  /// "error: file:line:column: in function f: message"
  std::string toString() const;
};

struct CompiledProgram {
  /// Both are empty if there was an error.
  std::string PTX, Cubin;
  /// No two are equal.
  std::vector<CompileDiagnostic> Diagnostics;

  /// The diagnostics as text, each on a new line.
  std::string getLog() const;
};

/// Links \p Modules, and then does what `compile` does, with options.
CompiledProgram compileProgram(llvm::ArrayRef<llvm::MemoryBufferRef> Modules,
                               const TargetSpec &Target,
                               const CompileOptions &Options = {});

} // namespace nvptx_ext

#endif // NVPTX_EXT_COMPILE_H
