//===- LiftAsm.cpp - Inline asm that the target lacks ---------------------===//

#include "Import/Asm/LiftAsm.h"
#include "IR/Asm.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "IR/ErrorCall.h"
#include "Import/Asm/AsmRegisters.h"
#include "Import/Asm/AsmToIR.h"
#include "Ops/Matrix/BuildProduct.h"
#include "Target/Wording.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvptx_ext;

#define DEBUG_TYPE "nvptx-ext-lift-asm"
STATISTIC(NumLifted, "Calls of inline asm that became IR or other asm");

static const InlineAsm &getAsm(const CallInst &Call) {
  return *cast<InlineAsm>(Call.getCalledOperand());
}

static bool anyStatement(const CallInst &Call,
                         function_ref<bool(const PTXStatement &)> Holds) {
  StringRef Rest = getAsm(Call).getAsmString();
  while (std::optional<PTXStatement> S = PTXStatement::take(Rest))
    if (Holds(*S))
      return true;
  return false;
}

/// The same call with another text.
static Value *respell(IRBuilderBase &B, CallInst &Call, StringRef Text) {
  const InlineAsm &Old = getAsm(Call);
  auto *New = cast<CallInst>(B.Insert(Call.clone()));
  New->setCalledOperand(InlineAsm::get(Old.getFunctionType(), Text,
                                       Old.getConstraintString(),
                                       Old.hasSideEffects()));
  return New;
}

static void remarkOnAsm(const CallInst &Call, StringRef Name) {
  ++NumLifted;
  if (const Product *P = findProduct(Name))
    remarkOnEmulation(Call, *P);
  else
    remark(Call, "ReplacedAsm",
           [&] { return ("replaced inline asm that holds " + Name).str(); });
}

static SmallVector<CallInst *> findCalls(Function &F,
                                         function_ref<bool(CallInst &)> Holds) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Holds(*Call))
      Calls.push_back(Call);
  return Calls;
}

/// Inlining splits a block, and moves all that follows the call. Going backward
/// keeps that linear.
static void inlineCalls(ArrayRef<CallInst *> Calls) {
  InlineFunctionInfo Info;
  for (CallInst *Call : reverse(Calls))
    InlineFunction(*Call, Info);
}

AsmLifter::~AsmLifter() {
  for (Function *Body : Bodies)
    Body->eraseFromParent();
}

const Missing *AsmLifter::findFirstMissing(StringRef Text) {
  while (std::optional<PTXStatement> S = PTXStatement::take(Text))
    if (const Missing *Lack = Records.findMissing(*S))
      return Lack;
  return nullptr;
}

Error AsmLifter::refuse(const Missing &Lack, StringRef Advice,
                        StringRef Reason) const {
  return makeError(
      "{0} {1}{2}{3}", escape(Lack.Name),
      Lack.Needs.explain(Opts.Target, Advice),
      Reason.empty() ? "" : "; this inline asm cannot be emulated, because ",
      Reason);
}

Expected<std::string> AsmLifter::applyRespellings(const CallInst &Call) {
  std::string Given = getCanonicalText(Call), Text;
  const char *Copied = Given.data();
  PTXReader Reader(Given);
  declareOperands(Call, Reader);
  while (const PTXStatement *S = Reader.next()) {
    const Missing *Lack = Records.findMissing(*S);
    if (!Lack)
      continue;
    std::optional<Rewrite> New =
        Records.findRewrite(*S, readOperands(*S, Reader));
    if (!New)
      return refuse(*Lack, "",
                    !S->IsComplete             ? "it ends too early"
                    : Lack->Emulations.empty() ? ""
                                               : "its operands do not fit");
    Text.append(Copied, S->Text.begin()).append(New->spell(*S));
    Copied = S->Text.end();
  }
  return Text + Given.substr(Copied - Given.data());
}

Expected<Value *> AsmLifter::lift(CallInst &Call, bool IsAllowed) {
  const Missing *First = findFirstMissing(getAsm(Call).getAsmString());
  if (!First)
    return nullptr;
  Expected<std::string> Text = applyRespellings(Call);
  if (!Text)
    return Text.takeError();
  Function *Body = nullptr;
  if (findFirstMissing(*Text)) {
    Body = Bodies.emplace_back(Function::Create(
        Call.getFunctionType(), GlobalValue::PrivateLinkage, "", M));
    Error E = translateAsm(*Body, Call, *Text, Records, Library, Opts);
    if (!E)
      E = inlineEmulations(*Body);
    if (E) {
      Body->dropAllReferences();
      return refuse(*First, "", toString(std::move(E)));
    }
  }
  if (!IsAllowed)
    return refuse(*First, Opts.Target.Words->Emulation);
  IRBuilder<> B(&Call);
  if (!Body)
    return respell(B, Call, *Text);
  return B.CreateCall(Body, SmallVector<Value *>(Call.args()));
}

Error AsmLifter::inlineEmulations(Function &F) {
  auto IsDefined = [](CallInst &Call) {
    const Function *Callee = Call.getCalledFunction();
    return Callee && !Callee->isDeclaration();
  };
  inlineCalls(findCalls(F, IsDefined));
  for (CallInst *Call : findCalls(F, std::mem_fn(&CallInst::isInlineAsm))) {
    // The builders' own asm may rely on a PTX version that is yet to be raised.
    if (Call->hasFnAttr(EmulateOption))
      continue;
    Expected<Value *> Result = lift(*Call, /*IsAllowed=*/true);
    if (!Result)
      return Result.takeError();
    replaceWithResult(*Call, *Result);
  }
  inlineCalls(findCalls(F, IsDefined));
  return Error::success();
}

/// Replaces a call of an intrinsic by the same statement as inline asm, if that
/// is missing. Returns the asm, or null.
CallInst *AsmLifter::spellAsAsm(CallInst &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  StringRef Text = findIntrinsicAsPTX(Name);
  if (!findFirstMissing(Text) || !isEmulationAllowed(Call, Opts) ||
      !canEmulateIntrinsic(Name, Opts.Target))
    return nullptr;
  SmallVector<std::string> Constraints;
  for (const Use &Operand : Call.args())
    Constraints.emplace_back(isa<ConstantInt>(Operand) ? "n" : "");
  IRBuilder<> B(&Call);
  AsmCall Made =
      callAsm(B, Call.doesNotAccessMemory() ? AsmKind::Pure : AsmKind::Ordered,
              Text, getResultTypes(Call.getType()),
              SmallVector<Value *>(Call.args()), Constraints);
  allowEmulation(*Made.Call);
  replaceWithResult(Call, Made.Results.empty()
                              ? Made.Call
                              : gatherResults(B, Call.getType(), Made.Results));
  return Made.Call;
}

bool AsmLifter::liftAll(Function &F) {
  bool Changed = false;
  SmallVector<CallInst *> ToInline;
  for (CallInst *Call : findCalls(F, [](CallInst &Call) {
         const Function *Callee = Call.getCalledFunction();
         return Callee ? Callee->isIntrinsic() : Call.isInlineAsm();
       })) {
    if (!Call->isInlineAsm())
      Call = spellAsAsm(*Call);
    if (!Call)
      continue;
    Expected<Value *> Result = lift(*Call, isEmulationAllowed(*Call, Opts));
    if (Result && *Result) {
      remarkOnAsm(*Call, findFirstMissing(getAsm(*Call).getAsmString())->Name);
      if (auto *New = cast<CallInst>(*Result); !New->isInlineAsm())
        ToInline.push_back(New);
    }
    Changed |= replaceWithResult(*Call, std::move(Result));
  }
  inlineCalls(ToInline);
  return Changed;
}

SmallVector<CallInst *> nvptx_ext::findInlineAsm(Module &M) {
  SmallVector<CallInst *> Calls;
  for (Function &F : M)
    append_range(Calls, findCalls(F, std::mem_fn(&CallInst::isInlineAsm)));
  return Calls;
}

bool nvptx_ext::hasLiftableAsm(Module &M) {
  Catalogue OfOldest(PTXTarget::get(OffloadArch(20), 0));
  return any_of(findInlineAsm(M), [&](const CallInst *Call) {
    return anyStatement(
        *Call, [&](const PTXStatement &S) { return OfOldest.findMissing(S); });
  });
}

bool nvptx_ext::hasEmulatedProducts(Module &M, const Options &Opts) {
  auto IsEmulated = [&](StringRef Name, const User *U) {
    const Product *P = findProduct(Name);
    return P && !P->Needs.isMetBy(Opts.Target) && isa<CallInst>(U) &&
           isEmulationAllowed(*cast<CallInst>(U), Opts);
  };
  for (const CallInst *Call : findInlineAsm(M))
    if (anyStatement(*Call, [&](const PTXStatement &S) {
          return IsEmulated(S.Opcode, Call);
        }))
      return true;
  return any_of(M, [&](const Function &F) {
    return any_of(F.users(),
                  [&](const User *U) { return IsEmulated(F.getName(), U); });
  });
}

bool nvptx_ext::liftInlineAsm(Module &M, const Options &Opts) {
  bool Changed = false;
  AsmLifter Lifter(M, Opts);
  // The lifter adds functions of its own to the module.
  for (Function *F : to_vector(make_pointer_range(M)))
    Changed |= Lifter.liftAll(*F);
  return Changed;
}
