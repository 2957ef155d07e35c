//===- Support.cpp - What a target can do ---------------------------------===//

#include "nvptx-ext/Support.h"
#include "API/DiagnosticLog.h"
#include "API/FatalErrors.h"
#include "API/Internal.h"
#include "IR/Intrinsics.h"
#include "IR/Loading.h"
#include "Ops/Registry.h"
#include "Target/Products.h"
#include "Target/Statements.h"
#include "Verify/Checks.h"
#include "Verify/NVVMChecker.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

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
  const Operation *Ours = findNVVMSynonym(Call.getCalledFunction()->getName());
  if (Ours && getFamily(*Ours).isNative(*Ours, Target))
    return {Support::Native, ""};
  const Product *P = findProduct(Call.getCalledFunction()->getName());
  if (P && P->Needs.isMetBy(Target))
    return {Support::Native, ""};
  if (Error E = NVVMChecker(Target).check(Call))
    return {
        Ours || (P && canEmulateProducts(Target)) ||
                canEmulateIntrinsic(Call.getCalledFunction()->getName(), Target)
            ? Support::Emulated
            : Support::Unsupported,
        toString(std::move(E))};
  return {Support::Native, ""};
}

Support nvptx_ext::querySupport(const CallBase &Call,
                                const TargetSpec &Target) {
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

/// The first error of `compile`, if there is one.
static std::optional<std::string>
findFirstError(MemoryBufferRef Input, const TargetSpec &Target, bool Emulates) {
  Options Opts = toOptions(Target);
  Opts.Emulates = Emulates;
  for (const CompileDiagnostic &Each :
       compileWithOptions(Input, Opts).Diagnostics)
    if (Each.Severity == CompileDiagnostic::Error)
      return Each.Message;
  return std::nullopt;
}

/// Only a compile sees asm, and all other mistakes. It would not do alone,
/// because the module's attributes may allow emulation.
Support nvptx_ext::queryModuleSupport(MemoryBufferRef Input,
                                      const TargetSpec &Target) {
  Support Answer = {Support::Unsupported, ""};
  if (Error E = catchFatalErrors([&] { Answer = queryCalls(Input, Target); }))
    return refuse(std::move(E));
  if (Answer.Level == Support::Native)
    if (std::optional<std::string> Reason =
            findFirstError(Input, Target, /*Emulates=*/false))
      Answer = {Support::Emulated, *Reason};
  if (Answer.Level == Support::Emulated)
    if (std::optional<std::string> Reason =
            findFirstError(Input, Target, /*Emulates=*/true))
      Answer = {Support::Unsupported, *Reason};
  return Answer;
}
