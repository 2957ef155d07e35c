//===- Compile.h - From IR to PTX in one call -------------------*- C++ -*-===//

#ifndef NVPTX_EXT_COMPILE_H
#define NVPTX_EXT_COMPILE_H

#include "nvptx-ext/TargetSpec.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <atomic>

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

/// A bool that UsesFastMath changes only if it has never been assigned.
class FastMathSwitch {
public:
  FastMathSwitch(bool Value, bool IsAssigned = true)
      : Value(Value), IsAssigned(IsAssigned) {}
  static FastMathSwitch byDefault(bool Value) { return {Value, false}; }

  operator bool() const { return Value; }
  void setDefault(bool Default) { Value = IsAssigned ? Value : Default; }

private:
  bool Value, IsAssigned;
};

/// How IR becomes PTX. The comments name the strings that CompileOptions::set
/// takes, most of which are libNVVM's. Unlike there, the defaults change no
/// result of the IR.
struct CodeOptions {
  /// -opt=0 to -opt=3
  unsigned OptLevel = 2;
  /// -fma=1: a product and a sum may be fused.
  FastMathSwitch ContractsFMA = FastMathSwitch::byDefault(false);
  /// -ftz=1: arithmetic on floats flushes subnormals to zero.
  FastMathSwitch FlushesSubnormals = FastMathSwitch::byDefault(false);
  /// -prec-div=0 and -prec-sqrt=0 allow approximations, for floats.
  FastMathSwitch HasPreciseDivision = FastMathSwitch::byDefault(true);
  FastMathSwitch HasPreciseSqrt = FastMathSwitch::byDefault(true);
  /// -use-fast-math: those of the four above that are not given, and afn on the
  /// math intrinsics of floats.
  bool UsesFastMath = false;
  /// -generate-line-info: of the modules' debug info, keep only the lines, in a
  /// form that lets ptxas optimize. Otherwise, or with -g, all is kept.
  bool KeepsOnlyLineTables = false;
  /// -short-ptr: 32-bit pointers to shared, constant and local memory.
  bool UsesShortPointers = false;
  /// -libdevice=PATH, as -nvptx-ext-libdevice: a path, "auto" or "none".
  std::string LibDevice;
  /// Modules of which only what the program uses is read and linked, as
  /// internal. The first to define a name wins.
  std::vector<llvm::MemoryBufferRef> Libraries;
  /// -keep-libcalls: leave fmod, remainder and the conversions of NVIDIA's
  /// headers alone.
  bool KeepsLibCalls = false;
  /// -upgrade-conversions: treat LLVM's NVVM conversion intrinsics as ours also
  /// where LLVM can compile them.
  bool UpgradesConversions = false;
};

/// How PTX becomes a cubin.
struct AssemblyOptions {
  /// -cubin: also run ptxas.
  bool Assembles = false;
  /// -ptxas=PATH. By default it is looked for where libdevice is.
  std::string Assembler;
  /// -Xptxas=ARGUMENT, once for each.
  std::vector<std::string> AssemblerArguments;
  /// If this becomes true, on any thread, ptxas is killed and the compile
  /// fails.
  const std::atomic<bool> *IsCancelled = nullptr;
};

struct CompileOptions : CodeOptions, AssemblyOptions {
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

/// The comments name the strings that `set` takes.
struct RetargetOptions {
  /// -ptx=8.0, here 80: write this PTX version, and replace what it lacks. By
  /// default the version is that of the file.
  unsigned PTX = 0;
  /// -skip-unsupported: a kernel that cannot be retargeted keeps its name, and
  /// traps with a message. Each one gets a warning.
  bool SkipsUnsupported = false;
  /// -sum-in-place: an emulated product of bytes adds to its sums within the
  /// tensor core. That needs fewer registers, but does not give a B200's bits.
  bool SumsInPlace = false;
  /// -cubin, -ptxas=PATH and -Xptxas=ARGUMENT.
  AssemblyOptions Assembly = {};
  /// -whole-program: no other file is linked with this one, so a .visible
  /// function matters only if a kernel uses it.
  bool IsWholeProgram = false;

  llvm::Error set(llvm::StringRef Option);
};

/// Rewrites PTX for the chip of \p Target. Each statement that the chip lacks
/// is emulated, and all other text is kept.
CompiledProgram retarget(llvm::MemoryBufferRef PTX, const TargetSpec &Target,
                         const RetargetOptions &Options = {});

} // namespace nvptx_ext

#endif // NVPTX_EXT_COMPILE_H
