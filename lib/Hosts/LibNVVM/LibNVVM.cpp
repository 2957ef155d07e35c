//===- LibNVVM.cpp - The C functions of libNVVM ---------------------------===//
//
// Callers use NVIDIA's header nvvm.h, which documents them.
//
//===----------------------------------------------------------------------===//

#include "Hosts/LibNVVM/Program.h"
#include "nvptx-ext/TargetSpec.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;
using namespace nvptx_ext;

static void setIfWanted(int *Out, int Value) {
  if (Out)
    *Out = Value;
}

static NVVMResult addInput(NVVMProgram *Program, const char *Input, size_t Size,
                           const char *Name, bool IsLibrary) {
  if (!Program)
    return NVVMResult::InvalidProgram;
  if (!Input)
    return NVVMResult::InvalidInput;
  (IsLibrary ? Program->Libraries : Program->Modules)
      .push_back(MemoryBuffer::getMemBufferCopy({Input, Size},
                                                Name ? Name : "<unnamed>"));
  return NVVMResult::Success;
}

static NVVMResult buildProgram(NVVMProgram *Program, int NumOptions,
                               const char **Options, bool OnlyVerifies) {
  if (!Program)
    return NVVMResult::InvalidProgram;
  if (NumOptions < 0 || (NumOptions > 0 && !Options))
    return NVVMResult::InvalidOption;
  ArrayRef<const char *> Strings(Options, NumOptions);
  return is_contained(Strings, nullptr) ? NVVMResult::InvalidOption
                                        : Program->build(Strings, OnlyVerifies);
}

/// The size of a text includes its final null.
static NVVMResult getTextSize(NVVMProgram *Program,
                              std::string NVVMProgram::*Text, size_t *Out) {
  if (!Program)
    return NVVMResult::InvalidProgram;
  if (Out)
    *Out = (Program->*Text).size() + 1;
  return NVVMResult::Success;
}

static NVVMResult getText(NVVMProgram *Program, std::string NVVMProgram::*Text,
                          char *Out) {
  if (!Program)
    return NVVMResult::InvalidProgram;
  if (Out)
    std::memcpy(Out, (Program->*Text).c_str(), (Program->*Text).size() + 1);
  return NVVMResult::Success;
}

#pragma GCC visibility push(default)
extern "C" {

const char *nvvmGetErrorString(NVVMResult Result) {
  static constexpr const char *Names[] = {"NVVM_SUCCESS",
                                          "NVVM_ERROR_OUT_OF_MEMORY",
                                          "NVVM_ERROR_PROGRAM_CREATION_FAILURE",
                                          "NVVM_ERROR_IR_VERSION_MISMATCH",
                                          "NVVM_ERROR_INVALID_INPUT",
                                          "NVVM_ERROR_INVALID_PROGRAM",
                                          "NVVM_ERROR_INVALID_IR",
                                          "NVVM_ERROR_INVALID_OPTION",
                                          "NVVM_ERROR_NO_MODULE_IN_PROGRAM",
                                          "NVVM_ERROR_COMPILATION",
                                          "NVVM_ERROR_CANCELLED"};
  auto Index = static_cast<size_t>(Result);
  return Index < std::size(Names) ? Names[Index] : "unknown nvvmResult";
}

NVVMResult nvvmVersion(int *Major, int *Minor) {
  // As in CUDA 12 and 13.
  setIfWanted(Major, 2);
  setIfWanted(Minor, 0);
  return NVVMResult::Success;
}

NVVMResult nvvmIRVersion(int *Major, int *Minor, int *DebugMajor,
                         int *DebugMinor) {
  setIfWanted(Major, NVVMIRVersion[0]);
  setIfWanted(Minor, NVVMIRVersion[1]);
  setIfWanted(DebugMajor, NVVMDebugVersion[0]);
  setIfWanted(DebugMinor, NVVMDebugVersion[1]);
  return NVVMResult::Success;
}

NVVMResult nvvmLLVMVersion(const char *Arch, int *Major) {
  if (!Arch || errorToBool(TargetSpec::create(Arch).takeError()))
    return NVVMResult::InvalidInput;
  setIfWanted(Major, LLVM_VERSION_MAJOR);
  return NVVMResult::Success;
}

NVVMResult nvvmCreateProgram(NVVMProgram **Program) {
  if (!Program)
    return NVVMResult::InvalidProgram;
  *Program = new NVVMProgram;
  return NVVMResult::Success;
}

NVVMResult nvvmDestroyProgram(NVVMProgram **Program) {
  if (!Program || !*Program)
    return NVVMResult::InvalidProgram;
  delete std::exchange(*Program, nullptr);
  return NVVMResult::Success;
}

NVVMResult nvvmAddModuleToProgram(NVVMProgram *Program, const char *Input,
                                  size_t Size, const char *Name) {
  return addInput(Program, Input, Size, Name, /*IsLibrary=*/false);
}

NVVMResult nvvmLazyAddModuleToProgram(NVVMProgram *Program, const char *Input,
                                      size_t Size, const char *Name) {
  return addInput(Program, Input, Size, Name, /*IsLibrary=*/true);
}

NVVMResult nvvmCompileProgram(NVVMProgram *Program, int NumOptions,
                              const char **Options) {
  return buildProgram(Program, NumOptions, Options, /*OnlyVerifies=*/false);
}

NVVMResult nvvmVerifyProgram(NVVMProgram *Program, int NumOptions,
                             const char **Options) {
  return buildProgram(Program, NumOptions, Options, /*OnlyVerifies=*/true);
}

NVVMResult nvvmGetCompiledResultSize(NVVMProgram *Program, size_t *Size) {
  return getTextSize(Program, &NVVMProgram::PTX, Size);
}

NVVMResult nvvmGetCompiledResult(NVVMProgram *Program, char *Buffer) {
  return getText(Program, &NVVMProgram::PTX, Buffer);
}

NVVMResult nvvmGetProgramLogSize(NVVMProgram *Program, size_t *Size) {
  return getTextSize(Program, &NVVMProgram::Log, Size);
}

NVVMResult nvvmGetProgramLog(NVVMProgram *Program, char *Buffer) {
  return getText(Program, &NVVMProgram::Log, Buffer);
}
}
#pragma GCC visibility pop
