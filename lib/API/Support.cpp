//===- Support.cpp - What a target can do ---------------------------------===//

#include "nvptx-ext/Support.h"
#include "API/DiagnosticLog.h"
#include "API/FatalErrors.h"
#include "API/Internal.h"
#include "IR/Intrinsics.h"
#include "IR/Loading.h"
#include "IR/NVVMChecker.h"
#include "IR/NVVMIntrinsics.h"
#include "Target/Legality.h"
#include "Target/Spellings.h"
#include "Target/Vocabulary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace nvptx_ext;

static Support refuse(Error E) {
  return {Support::Unsupported, toString(std::move(E))};
}

static Support query(Expected<Operation> Op, const PTXTarget &Target) {
  if (!Op)
    return refuse(Op.takeError());
  if (Error E = checkTarget(*Op, Target))
    return {Support::Emulated, toString(std::move(E))};
  return {Support::Native, ""};
}

Support nvptx_ext::querySupport(const ConversionSpec &Spec,
                                const TargetSpec &Target, ConversionKind Kind) {
  if (!is_contained({ConversionKind::Plain, ConversionKind::Scaled,
                     ConversionKind::Stochastic},
                    Kind))
    return {Support::Unsupported,
            itostr(to_underlying(Kind)) + " is no kind of conversion"};
  ScopedVocabulary Words(CxxVocabulary);
  FamilyID Family = Kind == ConversionKind::Scaled       ? Scaled
                    : Kind == ConversionKind::Stochastic ? Stochastic
                                                         : Conversion;
  return query(toOperation(Spec, Family), toPTXTarget(Target));
}

static Support queryNVVM(const CallBase &Call, const PTXTarget &Target) {
  if (Error E = checkNVVMDeclaration(*Call.getCalledFunction()))
    return refuse(std::move(E));
  if (Error E = checkNVVMOperands(Call))
    return refuse(std::move(E));
  const Spelling *Ours = findNVVMSpelling(Call.getCalledFunction()->getName());
  if (Ours && isNative(Ours->Op, Target))
    return {Support::Native, ""};
  if (Error E = NVVMChecker(Target).check(Call))
    return {Ours ? Support::Emulated : Support::Unsupported,
            toString(std::move(E))};
  return {Support::Native, ""};
}

Support nvptx_ext::querySupport(const CallBase &Call,
                                const TargetSpec &Target) {
  ScopedVocabulary Words(CxxVocabulary);
  const Function *Callee = Call.getCalledFunction();
  if (Callee && isNVVMIntrinsic(*Callee))
    return queryNVVM(Call, toPTXTarget(Target));
  if (!Callee || !isOurDeclaration(*Callee))
    return {Support::Unsupported, "this is no call of an NVVM intrinsic"};
  Expected<const IntrinsicInfo &> Info = checkDeclaration(*Callee);
  return Info ? query(checkCall(Call, *Info), toPTXTarget(Target))
              : refuse(Info.takeError());
}

static Support queryCalls(MemoryBufferRef Input, const TargetSpec &Target) {
  // Without a handler, the reader would print its warnings.
  DiagnosticLog Ignored;
  LLVMContext Ctx;
  Ignored.listenTo(Ctx);
  Expected<std::unique_ptr<Module>> M = parseUnverified(
      Input, Ctx, [](StringRef, StringRef) { return std::nullopt; });
  if (!M)
    return refuse(M.takeError());
  Support Worst = {Support::Native, ""};
  for (const Function &F : **M) {
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee || !(isNVVMIntrinsic(*Callee) || isOurDeclaration(*Callee)))
        continue;
      if (Support Answer = querySupport(*Call, Target);
          Answer.Level > Worst.Level)
        Worst = std::move(Answer);
    }
  }
  return Worst;
}

Support nvptx_ext::queryModuleSupport(MemoryBufferRef Input,
                                      const TargetSpec &Target) {
  ScopedVocabulary Words(CxxVocabulary);
  Support Answer = {Support::Unsupported, ""};
  if (Error E = catchFatalErrors([&] { Answer = queryCalls(Input, Target); }))
    return refuse(std::move(E));
  return Answer;
}
