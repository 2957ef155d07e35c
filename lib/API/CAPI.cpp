//===- CAPI.cpp - The C interface -----------------------------------------===//

#include "nvptx-ext-c/NVPTXExt.h"
#include "nvptx-ext/Compile.h"
#include "nvptx-ext/Extension.h"
#include "nvptx-ext/Support.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

DEFINE_SIMPLE_CONVERSION_FUNCTIONS(TargetSpec, NVPTXExtTargetRef)

static void giveOut(const std::string &Text, char **Out) {
  if (Out)
    *Out = strdup(Text.c_str());
}

/// The C++ enums have 8 bits. A larger value becomes 255, which is just as
/// invalid, and does not wrap around to a valid one.
template <typename Enum> static Enum toEnum(unsigned Value) {
  return static_cast<Enum>(std::min(Value, 255U));
}

static ConversionSpec toSpec(unsigned From, unsigned To, unsigned Rounding,
                             unsigned Saturation, LLVMBool Relu) {
  return {toEnum<NumberFormat>(From), toEnum<NumberFormat>(To),
          toEnum<FPRoundingMode>(Rounding), toEnum<SaturationMode>(Saturation),
          Relu != 0};
}

static LLVMValueRef giveOut(Expected<Value *> Built, char **OutError) {
  if (Built)
    return wrap(*Built);
  giveOut(toString(Built.takeError()), OutError);
  return nullptr;
}

static NVPTXExtSupport giveOut(const Support &Answer, char **OutReason) {
  giveOut(Answer.Reason, OutReason);
  return Answer.Level == Support::Native     ? NVPTX_EXT_NATIVE
         : Answer.Level == Support::Emulated ? NVPTX_EXT_EMULATED
                                             : NVPTX_EXT_UNSUPPORTED;
}

void NVPTXExtDisposeMessage(char *Message) { free(Message); }

NVPTXExtTargetRef NVPTXExtCreateTarget(const char *Arch, unsigned PTXVersion,
                                       char **OutError) {
  Expected<TargetSpec> Target = TargetSpec::create(Arch, PTXVersion);
  if (Target)
    return wrap(new TargetSpec(*Target));
  giveOut(toString(Target.takeError()), OutError);
  return nullptr;
}

void NVPTXExtSetEmulation(NVPTXExtTargetRef Target, LLVMBool IsAllowed) {
  unwrap(Target)->setEmulation(IsAllowed);
}

void NVPTXExtDisposeTarget(NVPTXExtTargetRef Target) { delete unwrap(Target); }

LLVMBool NVPTXExtCompile(NVPTXExtTargetRef Target, const char *Input,
                         size_t InputSize, const char *Name, unsigned OptLevel,
                         char **OutPTX, char **OutDiagnostics) {
  Compilation Result =
      compile({{Input, InputSize}, Name}, *unwrap(Target), OptLevel);
  giveOut(Result.Diagnostics, OutDiagnostics);
  if (OutPTX)
    *OutPTX = Result.PTX.empty() ? nullptr : strdup(Result.PTX.c_str());
  return Result.PTX.empty();
}

LLVMBool NVPTXExtExtendBackend() {
  extendBackend();
  return !canExtendBackend();
}

void NVPTXExtPrepareModule(LLVMModuleRef M) { prepareModule(*unwrap(M)); }

LLVMBool NVPTXExtLowerModule(LLVMModuleRef M, NVPTXExtTargetRef Target) {
  return !lowerModule(*unwrap(M), *unwrap(Target));
}

LLVMTypeRef NVPTXExtGetStorageType(LLVMContextRef Context,
                                   NVPTXExtNumberFormat Format) {
  return wrap(getStorageType(toEnum<NumberFormat>(Format), *unwrap(Context)));
}

LLVMValueRef NVPTXExtBuildConversion(LLVMBuilderRef Builder, LLVMValueRef X,
                                     NVPTXExtNumberFormat From,
                                     NVPTXExtNumberFormat To,
                                     NVPTXExtFPRoundingMode Rounding,
                                     NVPTXExtSaturationMode Saturation,
                                     LLVMBool Relu, char **OutError) {
  return giveOut(createConversion(*unwrap(Builder),
                                  toSpec(From, To, Rounding, Saturation, Relu),
                                  unwrap(X)),
                 OutError);
}

LLVMValueRef NVPTXExtBuildScaledConversion(LLVMBuilderRef Builder,
                                           LLVMValueRef X, LLVMValueRef Scales,
                                           NVPTXExtNumberFormat From,
                                           NVPTXExtNumberFormat To,
                                           NVPTXExtFPRoundingMode Rounding,
                                           NVPTXExtSaturationMode Saturation,
                                           LLVMBool Relu, char **OutError) {
  return giveOut(
      createScaledConversion(*unwrap(Builder),
                             toSpec(From, To, Rounding, Saturation, Relu),
                             unwrap(X), unwrap(Scales)),
      OutError);
}

LLVMValueRef
NVPTXExtBuildStochasticConversion(LLVMBuilderRef Builder, LLVMValueRef X,
                                  LLVMValueRef Random, NVPTXExtNumberFormat To,
                                  NVPTXExtSaturationMode Saturation,
                                  LLVMBool Relu, char **OutError) {
  return giveOut(
      createStochasticConversion(
          *unwrap(Builder),
          toSpec(NVPTX_EXT_FLOAT, To, NVPTX_EXT_ROUND_NONE, Saturation, Relu),
          unwrap(X), unwrap(Random)),
      OutError);
}

LLVMValueRef NVPTXExtBuildFloatToTF32(LLVMBuilderRef Builder, LLVMValueRef X,
                                      NVPTXExtFPRoundingMode Rounding,
                                      NVPTXExtSaturationMode Saturation,
                                      LLVMBool Relu, char **OutError) {
  return NVPTXExtBuildConversion(Builder, X, NVPTX_EXT_FLOAT, NVPTX_EXT_TF32,
                                 Rounding, Saturation, Relu, OutError);
}

LLVMValueRef NVPTXExtBuildFMod(LLVMBuilderRef Builder, LLVMValueRef X,
                               LLVMValueRef Y,
                               NVPTXExtFPRoundingMode QuotientRounding,
                               char **OutError) {
  return giveOut(createFMod(*unwrap(Builder), unwrap(X), unwrap(Y),
                            toEnum<FPRoundingMode>(QuotientRounding)),
                 OutError);
}

NVPTXExtSupport NVPTXExtQueryConversion(NVPTXExtTargetRef Target,
                                        NVPTXExtConversionKind Kind,
                                        NVPTXExtNumberFormat From,
                                        NVPTXExtNumberFormat To,
                                        NVPTXExtFPRoundingMode Rounding,
                                        NVPTXExtSaturationMode Saturation,
                                        LLVMBool Relu, char **OutReason) {
  return giveOut(querySupport(toSpec(From, To, Rounding, Saturation, Relu),
                              *unwrap(Target),
                              static_cast<ConversionKind>(Kind)),
                 OutReason);
}

NVPTXExtSupport NVPTXExtQueryCall(NVPTXExtTargetRef Target, LLVMValueRef Call,
                                  char **OutReason) {
  const auto *Base = dyn_cast<CallBase>(unwrap(Call));
  return giveOut(Base ? querySupport(*Base, *unwrap(Target))
                      : Support{Support::Unsupported, "this is no call"},
                 OutReason);
}
