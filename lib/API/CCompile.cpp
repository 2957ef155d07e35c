//===- CCompile.cpp - The C interface of Compile.h ------------------------===//

#include "API/CInternal.h"
#include "nvptx-ext/Compile.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace nvptx_ext;

using Buffers = std::vector<std::unique_ptr<MemoryBuffer>>;

struct NVPTXExtOpaqueProgram {
  Buffers Modules, Libraries;
  CompiledProgram Result;
  std::string Log;
  std::atomic<bool> IsCancelled = false;
};

static StringRef getInputName(const char *Name) {
  return Name ? Name : "input";
}

static CompiledProgram toFailure(Error E) {
  return {"",
          "",
          {{CompileDiagnostic::Error, "", 0, 0, "", toString(std::move(E))}}};
}

LLVMBool NVPTXExtCompile(NVPTXExtTargetRef Target, const char *Input,
                         size_t InputSize, const char *Name, unsigned OptLevel,
                         char **OutPTX, char **OutDiagnostics) {
  // An empty module may come without a buffer.
  Error E = checkHandles(
      {{"Target", Target}, {"Input", InputSize == 0 ? "" : Input}});
  Compilation Result = E ? Compilation{"", toFailure(std::move(E)).getLog()}
                         : compile({{Input, InputSize}, getInputName(Name)},
                                   *unwrap(Target), OptLevel);
  giveOut(Result.Diagnostics, OutDiagnostics);
  if (OutPTX)
    *OutPTX = Result.PTX.empty() ? nullptr : strdup(Result.PTX.c_str());
  return Result.PTX.empty();
}

NVPTXExtProgramRef NVPTXExtCreateProgram() { return new NVPTXExtOpaqueProgram; }

void NVPTXExtDisposeProgram(NVPTXExtProgramRef Program) { delete Program; }

static bool addCopy(Buffers &To, const char *Input, size_t InputSize,
                    const char *Name) {
  if (Input)
    To.push_back(
        MemoryBuffer::getMemBufferCopy({Input, InputSize}, getInputName(Name)));
  return Input != nullptr;
}

LLVMBool NVPTXExtAddModule(NVPTXExtProgramRef Program, const char *Input,
                           size_t InputSize, const char *Name) {
  return !Program || !addCopy(Program->Modules, Input, InputSize, Name);
}

LLVMBool NVPTXExtAddLibrary(NVPTXExtProgramRef Program, const char *Input,
                            size_t InputSize, const char *Name) {
  return !Program || !addCopy(Program->Libraries, Input, InputSize, Name);
}

static std::vector<MemoryBufferRef> getReferences(const Buffers &Inputs) {
  std::vector<MemoryBufferRef> References;
  for (const std::unique_ptr<MemoryBuffer> &Input : Inputs)
    References.emplace_back(*Input);
  return References;
}

template <typename OptionsT>
static Error setOptions(OptionsT &Options, size_t NumOptions,
                        const char *const *Strings) {
  for (size_t I : seq(NumOptions)) {
    const char *Option = Strings ? Strings[I] : nullptr;
    if (Error E =
            Option ? Options.set(Option) : checkHandles({{"Options", Option}}))
      return E;
  }
  return Error::success();
}

static CompiledProgram compileWithStrings(const NVPTXExtOpaqueProgram &Program,
                                          NVPTXExtTargetRef Target,
                                          size_t NumOptions,
                                          const char *const *Strings) {
  if (Error E = checkHandles({{"Target", Target}}))
    return toFailure(std::move(E));
  CompileOptions Options;
  if (Error E = setOptions(Options, NumOptions, Strings))
    return toFailure(std::move(E));
  Options.Libraries = getReferences(Program.Libraries);
  Options.IsCancelled = &Program.IsCancelled;
  return compileProgram(getReferences(Program.Modules), *unwrap(Target),
                        Options);
}

LLVMBool NVPTXExtCompileProgram(NVPTXExtProgramRef Program,
                                NVPTXExtTargetRef Target, size_t NumOptions,
                                const char *const *Options) {
  if (!Program)
    return true;
  Program->Result = compileWithStrings(*Program, Target, NumOptions, Options);
  Program->Log = Program->Result.getLog();
  return Program->Result.PTX.empty();
}

void NVPTXExtCancelProgram(NVPTXExtProgramRef Program) {
  if (Program)
    Program->IsCancelled = true;
}

LLVMBool NVPTXExtRetargetProgram(NVPTXExtProgramRef Program,
                                 NVPTXExtTargetRef Target) {
  return NVPTXExtRetargetProgramWithOptions(Program, Target, 0, nullptr);
}

LLVMBool NVPTXExtRetargetProgramWithOptions(NVPTXExtProgramRef Program,
                                            NVPTXExtTargetRef Target,
                                            size_t NumOptions,
                                            const char *const *Strings) {
  if (!Program)
    return true;
  RetargetOptions Options;
  Options.Assembly.IsCancelled = &Program->IsCancelled;
  Error E = joinErrors(checkHandles({{"Target", Target}}),
                       setOptions(Options, NumOptions, Strings));
  if (!E && Program->Modules.size() != 1)
    E = makeError("the program has {0} modules; retarget one at a time",
                  Program->Modules.size());
  Program->Result =
      E ? toFailure(std::move(E))
        : retarget(*Program->Modules[0], *unwrap(Target), Options);
  Program->Log = Program->Result.getLog();
  return Program->Result.PTX.empty();
}

const char *NVPTXExtGetPTX(NVPTXExtProgramRef Program) {
  return Program && !Program->Result.PTX.empty() ? Program->Result.PTX.c_str()
                                                 : nullptr;
}

const char *NVPTXExtGetCubin(NVPTXExtProgramRef Program, size_t *OutSize) {
  size_t Size = Program ? Program->Result.Cubin.size() : 0;
  if (OutSize)
    *OutSize = Size;
  return Size == 0 ? nullptr : Program->Result.Cubin.data();
}

const char *NVPTXExtGetLog(NVPTXExtProgramRef Program) {
  return Program ? Program->Log.c_str()
                 : "error: the argument Program is null\n";
}

LLVMBool NVPTXExtGetDiagnostic(NVPTXExtProgramRef Program, size_t Index,
                               NVPTXExtDiagnostic *Out) {
  if (!Program || !Out || Index >= Program->Result.Diagnostics.size())
    return true;
  const CompileDiagnostic &Entry = Program->Result.Diagnostics[Index];
  *Out = {static_cast<NVPTXExtSeverity>(Entry.Severity),
          Entry.File.c_str(),
          Entry.Line,
          Entry.Column,
          Entry.Function.c_str(),
          Entry.Message.c_str()};
  return false;
}
