/* A C program as it was written for the first release. Never change it.
 *
 * It declares the API of that release again. A changed signature is thus a
 * compile error, and a changed value or a missing symbol fails the test.
 *
 * Usage: test-version1 compile|backend    Prints the PTX of one function. */

#include "nvptx-ext-c/NVPTXExt.h"
#include "llvm-c/Core.h"
#include "llvm-c/Target.h"
#include "llvm-c/TargetMachine.h"
#include <stdio.h>
#include <string.h>

typedef enum NVPTXExtNumberFormat Format;
typedef enum NVPTXExtFPRoundingMode Rounding;
typedef enum NVPTXExtSaturationMode Saturation;

void NVPTXExtDisposeMessage(char *);
NVPTXExtTargetRef NVPTXExtCreateTarget(const char *, unsigned, char **);
void NVPTXExtSetEmulation(NVPTXExtTargetRef, LLVMBool);
void NVPTXExtDisposeTarget(NVPTXExtTargetRef);
LLVMBool NVPTXExtCompile(NVPTXExtTargetRef, const char *, size_t, const char *,
                         unsigned, char **, char **);
LLVMBool NVPTXExtExtendBackend(void);
void NVPTXExtPrepareModule(LLVMModuleRef);
LLVMBool NVPTXExtLowerModule(LLVMModuleRef, NVPTXExtTargetRef);
LLVMTypeRef NVPTXExtGetStorageType(LLVMContextRef, Format);
LLVMValueRef NVPTXExtBuildConversion(LLVMBuilderRef, LLVMValueRef, Format,
                                     Format, Rounding, Saturation, LLVMBool,
                                     char **);
LLVMValueRef NVPTXExtBuildScaledConversion(LLVMBuilderRef, LLVMValueRef,
                                           LLVMValueRef, Format, Format,
                                           Rounding, Saturation, LLVMBool,
                                           char **);
LLVMValueRef NVPTXExtBuildStochasticConversion(LLVMBuilderRef, LLVMValueRef,
                                               LLVMValueRef, Format, Saturation,
                                               LLVMBool, char **);
LLVMValueRef NVPTXExtBuildFloatToTF32(LLVMBuilderRef, LLVMValueRef, Rounding,
                                      Saturation, LLVMBool, char **);
LLVMValueRef NVPTXExtBuildFMod(LLVMBuilderRef, LLVMValueRef, LLVMValueRef,
                               Rounding, char **);
enum NVPTXExtSupport NVPTXExtQueryConversion(NVPTXExtTargetRef,
                                             enum NVPTXExtConversionKind,
                                             Format, Format, Rounding,
                                             Saturation, LLVMBool, char **);
enum NVPTXExtSupport NVPTXExtQueryCall(NVPTXExtTargetRef, LLVMValueRef,
                                       char **);

/* The values as a binary of that release has them. */
enum { Float = 1, BFloat = 3, E4M3 = 5, RZ = 1, RN = 2, RM = 4, SatFinite = 1 };
enum { Native = 0, Emulated = 1, Unsupported = 2, ScaledKind = 1 };

/* f(x, y) is 2 * e4m3(x mod y), by way of each builder. Returns its fmod. */
static LLVMValueRef buildFunction(LLVMModuleRef M) {
  LLVMContextRef Ctx = LLVMGetModuleContext(M);
  LLVMBuilderRef B = LLVMCreateBuilderInContext(Ctx);
  LLVMTypeRef F32 = NVPTXExtGetStorageType(Ctx, (Format)Float);
  LLVMTypeRef I32 = LLVMInt32TypeInContext(Ctx), Parameters[] = {F32, F32};
  LLVMValueRef F =
      LLVMAddFunction(M, "f", LLVMFunctionType(I32, Parameters, 2, 0));
  LLVMValueRef Zero = LLVMConstNull(I32);
  LLVMValueRef Two = LLVMConstInt(LLVMInt8TypeInContext(Ctx), 128, 0);
  LLVMPositionBuilderAtEnd(B, LLVMAppendBasicBlockInContext(Ctx, F, ""));

  LLVMValueRef Rest = NVPTXExtBuildFMod(B, LLVMGetParam(F, 0),
                                        LLVMGetParam(F, 1), (Rounding)RM, NULL);
  LLVMValueRef X =
      NVPTXExtBuildConversion(B, Rest, (Format)Float, (Format)E4M3,
                              (Rounding)RN, (Saturation)SatFinite, 0, NULL);
  X = NVPTXExtBuildScaledConversion(B, X, Two, (Format)E4M3, (Format)BFloat,
                                    (Rounding)RN, 0, 0, NULL);
  X = NVPTXExtBuildConversion(B, X, (Format)BFloat, (Format)Float, 0, 0, 0,
                              NULL);
  X = LLVMBuildInsertElement(B, LLVMConstNull(LLVMVectorType(F32, 2)), X, Zero,
                             "");
  X = NVPTXExtBuildStochasticConversion(B, X, Zero, (Format)BFloat, 0, 0, NULL);
  X = NVPTXExtBuildConversion(B, LLVMBuildExtractElement(B, X, Zero, ""),
                              (Format)BFloat, (Format)Float, 0, 0, 0, NULL);
  LLVMBuildRet(B, NVPTXExtBuildFloatToTF32(B, X, (Rounding)RZ, 0, 0, NULL));
  LLVMAddTargetDependentFunctionAttr(F, "nvptx-ext-emulate", "");
  LLVMDisposeBuilder(B);
  return Rest;
}

static int compile(LLVMModuleRef M, NVPTXExtTargetRef Target) {
  char *IR = LLVMPrintModuleToString(M), *PTX = NULL, *Diagnostics = NULL;
  if (NVPTXExtCompile(Target, IR, strlen(IR), "f.ll", 2, &PTX, &Diagnostics))
    return fputs(Diagnostics, stderr), 1;
  fputs(PTX, stdout);
  NVPTXExtDisposeMessage(PTX);
  NVPTXExtDisposeMessage(Diagnostics);
  return 0;
}

static int runOwnBackend(LLVMModuleRef M, NVPTXExtTargetRef Target) {
  const char *Triple = "nvptx64-nvidia-cuda";
  LLVMTargetRef NVPTX = NULL;
  LLVMMemoryBufferRef PTX = NULL;
  char *Error = NULL;
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  LLVMSetTarget(M, Triple);
  NVPTXExtPrepareModule(M);
  if (NVPTXExtExtendBackend() && NVPTXExtLowerModule(M, Target))
    return 1;
  if (LLVMGetTargetFromTriple(Triple, &NVPTX, &Error) ||
      LLVMTargetMachineEmitToMemoryBuffer(
          LLVMCreateTargetMachine(NVPTX, Triple, "sm_80", "",
                                  LLVMCodeGenLevelDefault, LLVMRelocDefault,
                                  LLVMCodeModelDefault),
          M, LLVMAssemblyFile, &Error, &PTX))
    return fputs(Error, stderr), 1;
  fwrite(LLVMGetBufferStart(PTX), 1, LLVMGetBufferSize(PTX), stdout);
  return 0;
}

static int query(NVPTXExtTargetRef Target, int Kind, int From, int To) {
  return NVPTXExtQueryConversion(Target, Kind, From, To, (Rounding)RN,
                                 (Saturation)SatFinite, 0, NULL);
}

int main(int Argc, char **Argv) {
  NVPTXExtTargetRef Target = NVPTXExtCreateTarget("sm_80", 0, NULL);
  LLVMModuleRef M = LLVMModuleCreateWithNameInContext("m", LLVMContextCreate());
  NVPTXExtSetEmulation(Target, 1);
  if (Argc != 2 ||
      (int)NVPTXExtQueryCall(Target, buildFunction(M), NULL) != Native ||
      query(Target, ScaledKind, E4M3, BFloat) != Emulated ||
      query(Target, 0, Float, Float) != Unsupported)
    return 1;
  int Status = strcmp(Argv[1], "compile") == 0 ? compile(M, Target)
                                               : runOwnBackend(M, Target);
  NVPTXExtDisposeTarget(Target);
  return Status;
}
