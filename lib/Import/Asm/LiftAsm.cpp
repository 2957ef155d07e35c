//===- LiftAsm.cpp - Inline asm that the target lacks ---------------------===//

#include "Import/Asm/LiftAsm.h"
#include "IR/Asm.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "IR/ErrorCall.h"
#include "Import/Asm/AsmRegisters.h"
#include "Import/Asm/AsmToIR.h"
#include "Import/Asm/ClusterSpace.h"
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

static const Missing *findFirstMissing(StringRef Text, Catalogue &Records) {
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

Expected<std::string>
AsmLifter::applyRespellings(const CallInst &Call, Catalogue &Known,
                            const FunctionSupport &Support) {
  std::string Given = getCanonicalText(Call), Text;
  const char *Copied = Given.data();
  PTXReader Reader(Given);
  declareOperands(Call, Reader);
  while (const PTXStatement *S = Reader.next()) {
    const Missing *Lack = Known.findMissing(*S);
    if (!Lack)
      continue;
    std::optional<Rewrite> New =
        Known.findRewrite(*S, readOperands(*S, Reader));
    if (!New)
      return refuse(*Lack, "",
                    !S->IsComplete             ? "it ends too early"
                    : Lack->Emulations.empty() ? ""
                                               : "its operands do not fit");
    if (New->IsForOneBlock && Support.HasLargeClusters)
      return refuse(*Lack, "", "its kernel has clusters of several blocks");
    if (Error E = Support.check(*Lack))
      return refuse(*Lack, "", toString(std::move(E)));
    Text.append(Copied, S->Text.begin()).append(New->spell(*S));
    Copied = S->Text.end();
  }
  return Text + Given.substr(Copied - Given.data());
}

Expected<Value *> AsmLifter::lift(CallInst &Call, bool IsAllowed,
                                  Catalogue &Known,
                                  const FunctionSupport &Support) {
  const Missing *First = findFirstMissing(getAsm(Call).getAsmString(), Known);
  if (!First)
    return nullptr;
  // What the target has is replaced only for the sake of other statements.
  const Missing *Forbidden =
      IsAllowed ? nullptr
                : findFirstMissing(getAsm(Call).getAsmString(), Records);
  if (Forbidden)
    First = Forbidden;
  Expected<std::string> Text = applyRespellings(Call, Known, Support);
  if (!Text)
    return Text.takeError();
  Function *Body = nullptr;
  if (findFirstMissing(*Text, Known)) {
    Body = Bodies.emplace_back(Function::Create(
        Call.getFunctionType(), GlobalValue::PrivateLinkage, "", M));
    Error E = translateAsm(*Body, Call, *Text, Known, Library, Support, Opts);
    if (!E)
      E = inlineEmulations(*Body);
    if (E) {
      Body->dropAllReferences();
      return refuse(*First, "", toString(std::move(E)));
    }
  }
  if (Forbidden)
    return refuse(*First, Opts.Target.Words->Emulation);
  IRBuilder<> B(&Call);
  if (!Body)
    return respell(B, Call, *Text);
  return B.CreateCall(Body, SmallVector<Value *>(Call.args()));
}

Error AsmLifter::inlineEmulations(Function &F) {
  auto IsDefined = [](CallInst &Call) {
    const Function *Callee = Call.getCalledFunction();
    return Callee && !Callee->isDeclaration() && !isHelper(Callee->getName());
  };
  inlineCalls(findCalls(F, IsDefined));
  for (CallInst *Call : findCalls(F, std::mem_fn(&CallInst::isInlineAsm))) {
    // The builders' own asm may rely on a PTX version that is yet to be raised.
    if (Call->hasFnAttr(EmulateOption))
      continue;
    Expected<Value *> Result = lift(*Call, /*IsAllowed=*/true, Records, {});
    if (!Result)
      return Result.takeError();
    replaceWithResult(*Call, *Result);
  }
  inlineCalls(findCalls(F, IsDefined));
  while (Function *Helper = Library.takeNewHelper())
    if (Error E = inlineEmulations(*Helper))
      return E;
  return Error::success();
}

/// The text of its record, with what only the call can tell.
static std::string spellIntrinsic(const CallInst &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  auto [Opcode, Operands] = findIntrinsicAsPTX(Name).split(' ');
  std::string Text = Opcode.str();
  // Such a load ends in its CTA group.
  if (Name.contains("tensor.g2s"))
    if (auto *Group = dyn_cast<ConstantInt>(Call.arg_end()[-1]);
        Group && Group->equalsInt(2))
      Text += ".cta_group::2";
  // Pointers to shared memory may be short.
  if (Call.getType()->isPointerTy() &&
      Call.getDataLayout().getTypeSizeInBits(Call.getType()) == 32)
    Text = (Opcode.rsplit('.').first + ".u32").str();
  return Operands.empty() ? Text : (Text + " " + Operands).str();
}

/// Replaces a call of an intrinsic by the same statement as inline asm, if that
/// is missing. Returns the asm, or null.
CallInst *AsmLifter::spellAsAsm(CallInst &Call,
                                const FunctionSupport &Support) {
  StringRef Name = Call.getCalledFunction()->getName();
  StringRef Text = findIntrinsicAsPTX(Name);
  if (!findFirstMissing(Text, getRecords(Support)) ||
      (findFirstMissing(Text, Records) && !isEmulationAllowed(Call, Opts)) ||
      !canEmulateIntrinsic(Name, Opts.Target))
    return nullptr;
  SmallVector<Value *> Operands;
  SmallVector<std::string> Constraints;
  for (Value *Operand : Call.args()) {
    // No text uses the answer of a try_cancel, which needs a register of its
    // own.
    if (Operand->getType()->isIntegerTy(128))
      continue;
    Operands.push_back(Operand);
    Constraints.emplace_back(isa<ConstantInt>(Operand) ? "n" : "");
  }
  IRBuilder<> B(&Call);
  AsmCall Made =
      callAsm(B, Call.doesNotAccessMemory() ? AsmKind::Pure : AsmKind::Ordered,
              spellIntrinsic(Call), getResultTypes(Call.getType()), Operands,
              Constraints);
  allowEmulation(*Made.Call);
  replaceWithResult(Call, Made.Results.empty()
                              ? Made.Call
                              : gatherResults(B, Call.getType(), Made.Results));
  return Made.Call;
}

bool AsmLifter::liftAll(Function &F, const FunctionSupport &Support) {
  bool Changed = addHooks(F, Support);
  Changed |= replaceClusterSpace(F, Support, Opts);
  SmallVector<CallInst *> ToInline;
  for (CallInst *Call : findCalls(F, [](CallInst &Call) {
         const Function *Callee = Call.getCalledFunction();
         return Callee ? Callee->isIntrinsic() : Call.isInlineAsm();
       })) {
    if (!Call->isInlineAsm())
      Call = spellAsAsm(*Call, Support);
    if (!Call)
      continue;
    Expected<Value *> Result = lift(*Call, isEmulationAllowed(*Call, Opts),
                                    getRecords(Support), Support);
    if (Result && *Result) {
      if (const Missing *Lack =
              findFirstMissing(getAsm(*Call).getAsmString(), Records))
        remarkOnAsm(*Call, Lack->Name);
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

/// The most that \p Find says of an asm or an intrinsic that may be emulated.
static unsigned findHighestSM(Module &M, const Options &Opts,
                              unsigned (Catalogue::*Find)(StringRef)) {
  Catalogue Records(Opts.Target);
  unsigned Highest = 0;
  auto Note = [&](StringRef Text, const User *U) {
    if (const auto *Call = dyn_cast<CallInst>(U);
        Call && isEmulationAllowed(*Call, Opts))
      Highest = std::max(Highest, (Records.*Find)(Text));
  };
  for (const CallInst *Call : findInlineAsm(M))
    Note(getAsm(*Call).getAsmString(), Call);
  for (const Function &F : M) {
    const Product *P = findProduct(F.getName());
    StringRef Text =
        P ? StringRef(P->Mnemonic) : findIntrinsicAsPTX(F.getName());
    if (!Text.empty())
      for (const User *U : F.users())
        Note(Text, U);
  }
  return Highest;
}

bool nvptx_ext::hasEmulatedProducts(Module &M, const Options &Opts) {
  return findHighestSM(M, Opts, &Catalogue::findSMOfProducts) != 0;
}

bool nvptx_ext::liftInlineAsm(Module &M, const Options &Given) {
  Options Opts = Given;
  Opts.SourceSM = findHighestSM(M, Given, &Catalogue::findSourceSM);
  bool Changed = false;
  AsmLifter Lifter(M, Opts);
  for (const auto &[F, Support] : planKernelSupport(M, Opts))
    Changed |= Lifter.liftAll(*F, Support);
  return Changed;
}
