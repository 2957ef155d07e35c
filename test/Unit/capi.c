/* Builds, queries, lowers and compiles through the C API alone. */

#include "nvptx-ext-c/NVPTXExt.h"
#include "llvm-c/BitWriter.h"
#include "llvm-c/Core.h"
#include <stdio.h>
#include <string.h>

static char *Message;

static void show(const char *What, int Result) {
  fprintf(stderr, "%s: %d %s\n", What, Result, Message ? Message : "");
  NVPTXExtDisposeMessage(Message);
  Message = NULL;
}

static void compileText(NVPTXExtTargetRef Target, const char *Text) {
  show("compile",
       NVPTXExtCompile(Target, Text, strlen(Text), "in.ll", 2, NULL, &Message));
}

int main(void) {
  LLVMContextRef Ctx = LLVMContextCreate();
  LLVMModuleRef M = LLVMModuleCreateWithNameInContext("built", Ctx);
  LLVMBuilderRef B = LLVMCreateBuilderInContext(Ctx);
  LLVMTypeRef Float = NVPTXExtGetStorageType(Ctx, NVPTX_EXT_FLOAT);
  LLVMTypeRef Parameters[] = {Float, Float};
  LLVMValueRef F = LLVMAddFunction(
      M, "wrap_to_tf32",
      LLVMFunctionType(LLVMInt32TypeInContext(Ctx), Parameters, 2, 0));
  LLVMValueRef X = LLVMGetParam(F, 0), Y = LLVMGetParam(F, 1);

  show("target", !!NVPTXExtCreateTarget("sm_99", 0, &Message));
  show("target", !!NVPTXExtCreateTarget("sm_90", 70, &Message));
  show("target", !!NVPTXExtCreateTarget("sm_90", 79, &Message));
  show("target", !!NVPTXExtCreateTarget("sm_90", 9, &Message));
  NVPTXExtTargetRef Old = NVPTXExtCreateTarget("SM_80", 0, NULL);
  NVPTXExtTargetRef New = NVPTXExtCreateTarget("sm_90", 80, NULL);

  show("build", !!NVPTXExtBuildFMod(B, X, Y, NVPTX_EXT_ROUND_RZ, &Message));
  LLVMPositionBuilderAtEnd(B, LLVMAppendBasicBlockInContext(Ctx, F, ""));
  show("build", !!NVPTXExtBuildFMod(B, X, Y, NVPTX_EXT_ROUND_RNA, &Message));
  show("build", !!NVPTXExtBuildFMod(B, X, F, NVPTX_EXT_ROUND_RZ, &Message));
  show("build", !!NVPTXExtBuildConversion(B, X, NVPTX_EXT_HALF, NVPTX_EXT_E4M3,
                                          NVPTX_EXT_ROUND_RN,
                                          NVPTX_EXT_SATFINITE, 0, &Message));
  show("build", !!NVPTXExtBuildConversion(B, X, NVPTX_EXT_FLOAT,
                                          NVPTX_EXT_FLOAT, NVPTX_EXT_ROUND_RN,
                                          NVPTX_EXT_SAT_NONE, 0, &Message));
  show("build",
       !!NVPTXExtBuildConversion(B, X, NVPTX_EXT_FLOAT, 257, NVPTX_EXT_ROUND_RN,
                                 NVPTX_EXT_SAT_NONE, 0, &Message));
  LLVMValueRef Rest = NVPTXExtBuildFMod(B, X, Y, NVPTX_EXT_ROUND_RM, NULL);
  LLVMValueRef TF32 = NVPTXExtBuildFloatToTF32(B, Rest, NVPTX_EXT_ROUND_RN,
                                               NVPTX_EXT_SAT_NONE, 0, NULL);
  LLVMValueRef Cluster =
      LLVMAddFunction(M, "llvm.nvvm.is_explicit_cluster",
                      LLVMFunctionType(LLVMInt1TypeInContext(Ctx), NULL, 0, 0));
  LLVMValueRef Theirs =
      LLVMBuildCall2(B, LLVMGlobalGetValueType(Cluster), Cluster, NULL, 0, "");
  LLVMValueRef Zero = LLVMConstNull(LLVMInt8TypeInContext(Ctx));
  LLVMValueRef Pair = LLVMGetUndef(LLVMVectorType(Float, 2));
  LLVMValueRef Scaled = NVPTXExtBuildScaledConversion(
      B, X, Zero, NVPTX_EXT_FLOAT, NVPTX_EXT_S2F6, NVPTX_EXT_ROUND_RN,
      NVPTX_EXT_SATFINITE, 0, NULL);
  LLVMValueRef Stochastic = NVPTXExtBuildStochasticConversion(
      B, Pair, TF32, NVPTX_EXT_BFLOAT, NVPTX_EXT_SAT_NONE, 1, NULL);
  LLVMBuildRet(B, TF32);

  show("query", NVPTXExtQueryCall(New, TF32, &Message));
  show("query", NVPTXExtQueryCall(Old, TF32, &Message));
  show("query", NVPTXExtQueryCall(Old, Rest, &Message));
  show("query", NVPTXExtQueryCall(Old, Theirs, &Message));
  show("query", NVPTXExtQueryCall(Old, Scaled, &Message));
  show("query", NVPTXExtQueryCall(Old, Stochastic, &Message));
  show("query", NVPTXExtQueryCall(Old, X, &Message));
  show("query", NVPTXExtQueryConversion(New, NVPTX_EXT_PLAIN, NVPTX_EXT_FLOAT,
                                        NVPTX_EXT_E2M1, NVPTX_EXT_ROUND_RM,
                                        NVPTX_EXT_SATFINITE, 0, &Message));
  show("query", NVPTXExtQueryConversion(
                    New, NVPTX_EXT_STOCHASTIC, NVPTX_EXT_FLOAT, NVPTX_EXT_HALF,
                    NVPTX_EXT_ROUND_NONE, NVPTX_EXT_SAT_NONE, 0, &Message));
  show("query", NVPTXExtQueryConversion(New, NVPTX_EXT_SCALED, NVPTX_EXT_FLOAT,
                                        NVPTX_EXT_HALF, NVPTX_EXT_ROUND_RN,
                                        NVPTX_EXT_SAT_NONE, 0, &Message));

  compileText(Old, "define void @f() {\r\n  nonsense\r\n}");
  compileText(Old, "target triple = \"x86_64-linux\"");
  compileText(Old, "BC\xC0\xDE!!!!");
  compileText(Old, "define i32 @f() { %a = add i32 %a, 1 ret i32 %a }"
                   "!llvm.module.flags = !{!0} !0 = !{i32 2, !\"Debug Info "
                   "Version\", i32 3}");

  LLVMMemoryBufferRef Bitcode = LLVMWriteBitcodeToMemoryBuffer(M);
  char *PTX = NULL;
  for (int Emulates = 0; Emulates < 2; ++Emulates) {
    NVPTXExtSetEmulation(Old, Emulates);
    show("compile", NVPTXExtCompile(Old, LLVMGetBufferStart(Bitcode),
                                    LLVMGetBufferSize(Bitcode), "built.bc", 0,
                                    &PTX, &Message));
  }
  fputs(PTX, stdout);

  /* This context has no handler, and still the process lives on. */
  LLVMModuleRef Copy = LLVMCloneModule(M);
  NVPTXExtSetEmulation(Old, 0);
  show("lower", NVPTXExtLowerModule(Copy, Old));
  NVPTXExtPrepareModule(M);
  show("lower", NVPTXExtLowerModule(M, New));
  LLVMDumpValue(F);
  return 0;
}
