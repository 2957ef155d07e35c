/*===- NVPTXExt.h - The C interface of nvptx-ext ------------------*- C -*-===*\
|*                                                                            *|
|* Each group of functions wraps the C++ header that it names, which has the  *|
|* details. Free each string that you get with NVPTXExtDisposeMessage. Each   *|
|* char ** parameter may be null. A null handle or an unknown enum value is   *|
|* an error like any other, and a function without a result then does nothing.*|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef NVPTX_EXT_C_NVPTXEXT_H
#define NVPTX_EXT_C_NVPTXEXT_H

#include "nvptx-ext/Flags.h"
#include "llvm-c/ExternC.h"
#include "llvm-c/Types.h"
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN
#pragma GCC visibility push(default)

void NVPTXExtDisposeMessage(char *Message);

/*--- TargetSpec.h -----------------------------------------------------------*/

typedef struct NVPTXExtOpaqueTarget *NVPTXExtTargetRef;

/** PTXVersion is 78 for PTX 7.8, or 0 for the lowest. Null after an error. */
NVPTXExtTargetRef NVPTXExtCreateTarget(const char *Arch, unsigned PTXVersion,
                                       char **OutError);
void NVPTXExtSetEmulation(NVPTXExtTargetRef Target, LLVMBool IsAllowed);
void NVPTXExtDisposeTarget(NVPTXExtTargetRef Target);

/*--- Compile.h --------------------------------------------------------------*/

/** Name stands for the input in messages. Returns 0 and sets *OutPTX, or else
 * returns 1 and sets it to null. *OutDiagnostics is always set. */
LLVMBool NVPTXExtCompile(NVPTXExtTargetRef Target, const char *Input,
                         size_t InputSize, const char *Name, unsigned OptLevel,
                         char **OutPTX, char **OutDiagnostics);

/** Like libNVVM's nvvmProgram: modules to link, and the results of its last
 * compile, which live until the next. One thread may use it at a time. */
typedef struct NVPTXExtOpaqueProgram *NVPTXExtProgramRef;

NVPTXExtProgramRef NVPTXExtCreateProgram(void);
void NVPTXExtDisposeProgram(NVPTXExtProgramRef Program);
/** These copy Input. Of a library, only what the modules use is linked. Each
 * returns 1 for a null. */
LLVMBool NVPTXExtAddModule(NVPTXExtProgramRef Program, const char *Input,
                           size_t InputSize, const char *Name);
LLVMBool NVPTXExtAddLibrary(NVPTXExtProgramRef Program, const char *Input,
                            size_t InputSize, const char *Name);
/** Options are strings such as "-ftz=1". Returns 1 after an error. */
LLVMBool NVPTXExtCompileProgram(NVPTXExtProgramRef Program,
                                NVPTXExtTargetRef Target, size_t NumOptions,
                                const char *const *Options);
/** Kills the ptxas of Program, now and in later compiles, which then fail. Any
 * thread, and a signal handler, may call this. */
void NVPTXExtCancelProgram(NVPTXExtProgramRef Program);
/** In the place of NVPTXExtCompileProgram, for a program whose one module is
 * PTX: rewrites that for Target. */
LLVMBool NVPTXExtRetargetProgram(NVPTXExtProgramRef Program,
                                 NVPTXExtTargetRef Target);
/** The same, with the strings of RetargetOptions in nvptx-ext/Compile.h. */
LLVMBool NVPTXExtRetargetProgramWithOptions(NVPTXExtProgramRef Program,
                                            NVPTXExtTargetRef Target,
                                            size_t NumOptions,
                                            const char *const *Options);
/** These three belong to Program. The first two are null if there is none. */
const char *NVPTXExtGetPTX(NVPTXExtProgramRef Program);
const char *NVPTXExtGetCubin(NVPTXExtProgramRef Program, size_t *OutSize);
const char *NVPTXExtGetLog(NVPTXExtProgramRef Program);

enum NVPTXExtSeverity { NVPTX_EXT_ERROR, NVPTX_EXT_WARNING, NVPTX_EXT_NOTE };

typedef struct {
  enum NVPTXExtSeverity Severity;
  const char *File;
  unsigned Line, Column;
  const char *Function, *Message;
} NVPTXExtDiagnostic;

/** The entries of the log, from Index 0 on. Returns 1 after the last. The
 * strings belong to Program. */
LLVMBool NVPTXExtGetDiagnostic(NVPTXExtProgramRef Program, size_t Index,
                               NVPTXExtDiagnostic *Out);

/*--- Extension.h ------------------------------------------------------------*/

/** Returns 1 if this LLVM's backend cannot be extended. Then call
 * NVPTXExtLowerModule on each module instead. */
LLVMBool NVPTXExtExtendBackend(void);
/** Returns 1 if an error was reported in Context since the last call. Ask after
 * LLVMTargetMachineEmitToMemoryBuffer, which does not tell. */
LLVMBool NVPTXExtTakeErrorFlag(LLVMContextRef Context);
/** Call this before LLVMRunPasses. */
void NVPTXExtPrepareModule(LLVMModuleRef M);
/** Returns 1 if it reported an error to the context's diagnostic handler. */
LLVMBool NVPTXExtLowerModule(LLVMModuleRef M, NVPTXExtTargetRef Target);

/*--- Builder.h: each returns null after an error ----------------------------*/

LLVMTypeRef NVPTXExtGetStorageType(LLVMContextRef Context,
                                   enum NVPTXExtNumberFormat Format);
LLVMValueRef NVPTXExtBuildConversion(LLVMBuilderRef Builder, LLVMValueRef X,
                                     enum NVPTXExtNumberFormat From,
                                     enum NVPTXExtNumberFormat To,
                                     enum NVPTXExtFPRoundingMode Rounding,
                                     enum NVPTXExtSaturationMode Saturation,
                                     LLVMBool Relu, char **OutError);
LLVMValueRef NVPTXExtBuildScaledConversion(
    LLVMBuilderRef Builder, LLVMValueRef X, LLVMValueRef Scales,
    enum NVPTXExtNumberFormat From, enum NVPTXExtNumberFormat To,
    enum NVPTXExtFPRoundingMode Rounding,
    enum NVPTXExtSaturationMode Saturation, LLVMBool Relu, char **OutError);
LLVMValueRef NVPTXExtBuildStochasticConversion(
    LLVMBuilderRef Builder, LLVMValueRef X, LLVMValueRef Random,
    enum NVPTXExtNumberFormat To, enum NVPTXExtSaturationMode Saturation,
    LLVMBool Relu, char **OutError);
LLVMValueRef NVPTXExtBuildFloatToTF32(LLVMBuilderRef Builder, LLVMValueRef X,
                                      enum NVPTXExtFPRoundingMode Rounding,
                                      enum NVPTXExtSaturationMode Saturation,
                                      LLVMBool Relu, char **OutError);
LLVMValueRef NVPTXExtBuildFMod(LLVMBuilderRef Builder, LLVMValueRef X,
                               LLVMValueRef Y,
                               enum NVPTXExtFPRoundingMode QuotientRounding,
                               char **OutError);

/*--- Support.h: *OutReason is always set, and empty for what is native ------*/

enum NVPTXExtSupport {
  NVPTX_EXT_NATIVE,
  NVPTX_EXT_EMULATED,
  NVPTX_EXT_UNSUPPORTED
};

enum NVPTXExtConversionKind {
  NVPTX_EXT_PLAIN,
  NVPTX_EXT_SCALED,
  NVPTX_EXT_STOCHASTIC
};

enum NVPTXExtSupport NVPTXExtQueryConversion(
    NVPTXExtTargetRef Target, enum NVPTXExtConversionKind Kind,
    enum NVPTXExtNumberFormat From, enum NVPTXExtNumberFormat To,
    enum NVPTXExtFPRoundingMode Rounding,
    enum NVPTXExtSaturationMode Saturation, LLVMBool Relu, char **OutReason);
enum NVPTXExtSupport NVPTXExtQueryCall(NVPTXExtTargetRef Target,
                                       LLVMValueRef Call, char **OutReason);
enum NVPTXExtSupport NVPTXExtQueryModule(NVPTXExtTargetRef Target,
                                         const char *Input, size_t InputSize,
                                         char **OutReason);

#pragma GCC visibility pop
LLVM_C_EXTERN_C_END

#endif /* NVPTX_EXT_C_NVPTXEXT_H */
