//===- HeaderCalls.cpp - Replacing NVIDIA's conversions -------------------===//

#include "Headers/HeaderCalls.h"
#include "Asm/AsmForms.h"
#include "Headers/Probes.h"
#include "IR/Carrier.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "Target/Legality.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvptx_ext;

/// The value of this attribute is the name of the function that is wrapped.
static constexpr StringLiteral WrapperAttribute = "nvptx-ext-wraps";
/// A wrapper with its modes built in has this attribute too. The value is the
/// position of its record among those of that name.
static constexpr StringLiteral RecordAttribute = "nvptx-ext-record";

using HeaderRecords = ArrayRef<const Spelling *>;

/// The record for the modes of \p Call. Null unless they are its constants.
static const Spelling *findRecord(HeaderRecords Records, const CallInst &Call) {
  const auto *Found = find_if(Records, [&](const Spelling *S) {
    return all_of(zip(drop_begin(Call.args()), S->Modes), [](auto Pair) {
      const auto &[Argument, Mode] = Pair;
      // The optimizer passes poison for a mode that makes no difference.
      return isa<PoisonValue>(Argument) ||
             PatternMatch::match(Argument.get(),
                                 PatternMatch::m_SpecificInt(Mode));
    });
  });
  return Found == Records.end() ? nullptr : *Found;
}

static Type *getElementsType(FormatID Format, unsigned Length,
                             LLVMContext &Ctx) {
  Type *Element = getIRType(Format, Ctx);
  return Length == 1 ? Element : FixedVectorType::get(Element, Length);
}

/// The type of a wrapper for \p F: like that of \p F, but with its operand by
/// value and its result as one integer. Null if \p F does not suit \p S.
static FunctionType *getWrapperType(const Function &F, const Spelling &S) {
  LLVMContext &Ctx = F.getContext();
  auto GetStorage = [&](FormatID Format) {
    return Type::getIntNTy(
        Ctx, std::max(8U, S.Length * getFormatInfo(Format).getStorageBits()));
  };
  Type *Operand = getElementsType(S.Op.Source, S.Length, Ctx);
  if (Operand->isIntOrIntVectorTy())
    Operand = GetStorage(S.Op.Source);
  if (F.arg_empty() || F.arg_size() > 1 + S.Modes.size())
    return nullptr;
  SmallVector<Type *> Parameters(F.arg_size(), Type::getInt32Ty(Ctx));
  Parameters[0] = F.getArg(0)->getType();
  Type *InMemory = F.getParamByValType(0), *Result = F.getReturnType();
  const DataLayout &DL = F.getDataLayout();
  bool Suits =
      F.getFunctionType()->params() == ArrayRef(Parameters) &&
      (InMemory ? DL.getTypeStoreSize(InMemory) == DL.getTypeStoreSize(Operand)
                : Parameters[0] == Operand) &&
      Result->isSized() &&
      DL.getTypeStoreSizeInBits(Result) ==
          GetStorage(S.Op.Result)->getBitWidth();
  Parameters[0] = Operand;
  return Suits ? FunctionType::get(GetStorage(S.Op.Result), Parameters, false)
               : nullptr;
}

/// A slot on the stack that holds \p V. SROA turns a load of another type from
/// it into casts, even for a struct.
static Value *spill(IRBuilderBase &B, Value *V) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  AllocaInst *Slot =
      IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(V->getType());
  Slot->setAlignment(Align(16));
  B.CreateStore(V, Slot);
  return Slot;
}

/// \p F and all that it calls.
static SmallSetVector<Function *, 8> findCallees(Function &F) {
  SmallSetVector<Function *, 8> Found;
  Found.insert(&F);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (Instruction &I : instructions(Found[Next]))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction())
        Found.insert(Call->getCalledFunction());
  return Found;
}

/// Whether the header has found an instruction for the narrow side of \p Op on
/// this target.
static bool usesInstruction(Function &F, const Operation &Op) {
  auto GetNarrow = [](const Operation &Op) {
    return isExact(Op.Source, Op.Result) ? Op.Source : Op.Result;
  };
  for (Function *Callee : findCallees(F))
    for (Instruction &I : instructions(Callee))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm())
        for (const Form *Used : findCvtForms(splitAsm(
                 cast<InlineAsm>(Call->getCalledOperand())->getAsmString())))
          if (GetNarrow(Used->Op) == GetNarrow(Op))
            return true;
  return false;
}

/// Inlines \p Call, and then the calls that it brings.
static void inlineAll(CallBase &Call) {
  // A bound against recursion. The headers need about 40.
  constexpr unsigned MaxCalls = 200;
  SmallVector<CallBase *> Calls = {&Call};
  for (unsigned Count = 0; Count < MaxCalls && !Calls.empty(); ++Count) {
    InlineFunctionInfo Info;
    if (InlineFunction(*Calls.pop_back_val(), Info).isSuccess())
      append_range(Calls, Info.InlinedCallSites);
  }
}

/// With a record \p Known, the wrapper has its modes built in. That spares the
/// callers the side effects of the header's assertions.
static Function *createWrapper(Function &F, FunctionType *Type,
                               const Spelling *Known) {
  Function *Wrapper =
      Function::Create(Type, GlobalValue::InternalLinkage,
                       "nvptx_ext" + F.getName(), F.getParent());
  Wrapper->addFnAttrs(
      AttrBuilder(F.getContext(), F.getAttributes().getFnAttrs()));
  Wrapper->removeFnAttr(Attribute::AlwaysInline);
  Wrapper->addFnAttr(Attribute::NoInline);
  Wrapper->addFnAttr(WrapperAttribute, F.getName());
  // This keeps the optimizer from changing its parameters.
  appendToCompilerUsed(*F.getParent(), Wrapper);

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", Wrapper));
  SmallVector<Value *> Arguments(make_pointer_range(Wrapper->args()));
  if (F.getParamByValType(0))
    Arguments[0] = spill(B, Arguments[0]);
  if (Known) {
    HeaderRecords Records = findSpellings(F.getName());
    Wrapper->addFnAttr(RecordAttribute,
                       itostr(find(Records, Known) - Records.begin()));
    for (auto [Argument, Mode] : zip(drop_begin(Arguments), Known->Modes))
      Argument = B.getInt32(Mode);
  }
  CallInst *Call = B.CreateCall(&F, Arguments);
  B.CreateRet(B.CreateLoad(Type->getReturnType(), spill(B, Call)));
  inlineAll(*Call);
  stripDebugInfo(*Wrapper);
  return Wrapper;
}

static void redirect(CallInst &Call, Function &Wrapper) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments(Call.args());
  if (Call.isByValArgument(0))
    Arguments[0] =
        B.CreateAlignedLoad(Wrapper.getArg(0)->getType(), Arguments[0],
                            Call.getParamAlign(0).valueOrOne());
  Value *Bits = B.CreateCall(&Wrapper, Arguments);
  Call.replaceAllUsesWith(B.CreateLoad(Call.getType(), spill(B, Bits)));
  Call.eraseFromParent();
}

static HeaderRecords findHeaderRecords(const Function &F) {
  HeaderRecords Records = findSpellings(F.getName());
  bool IsMeant = !Records.empty() &&
                 Records[0]->Origin == SpellingOrigin::Header &&
                 F.hasLocalLinkage() && getWrapperType(F, *Records[0]);
  return IsMeant ? Records : HeaderRecords();
}

static bool wrapCallsOf(Function &F, HeaderRecords Records) {
  bool IsNative = any_of(
      Records, [&](const Spelling *S) { return usesInstruction(F, S->Op); });
  SmallDenseMap<const Spelling *, Function *> Wrappers;
  for (User *U : to_vector(F.users())) {
    auto *Call = dyn_cast<CallInst>(U);
    // The calls within the headers, and so within wrappers, stay as they are.
    if (!Call || Call->getCalledFunction() != &F || Call->isMustTailCall() ||
        !findHeaderRecords(*Call->getFunction()).empty())
      continue;
    const Spelling *Known = findRecord(Records, *Call);
    // Where the header has an instruction, only what no instruction does gains.
    bool MayGain =
        IsNative
            ? Known && isFP8(Known->Op.Result) && !Known->Op.saturates()
            : Known || !all_of(drop_begin(Call->args()), IsaPred<Constant>);
    if (!MayGain)
      continue;
    Function *&Wrapper = Wrappers[Known];
    if (!Wrapper)
      Wrapper = createWrapper(F, getWrapperType(F, *Records[0]), Known);
    redirect(*Call, *Wrapper);
  }
  return !Wrappers.empty();
}

bool nvptx_ext::wrapHeaderCalls(Module &M) {
  bool Changed = false;
  for (Function *F : to_vector(make_pointer_range(M)))
    if (HeaderRecords Records = findHeaderRecords(*F); !Records.empty())
      Changed |= wrapCallsOf(*F, Records);
  return Changed;
}

static void replaceByOurs(CallInst &Call, const Spelling &S) {
  IRBuilder<> B(&Call);
  Value *X = Call.getArgOperand(0);
  Type *Elements = getElementsType(S.Op.Source, S.Length, B.getContext());
  if (X->getType()->isIntegerTy())
    X = B.CreateTrunc(X, B.getIntNTy(Elements->getPrimitiveSizeInBits()));
  CallInst *Ours = createCall(B, S.Op, B.CreateBitCast(X, Elements));
  markPure(*Ours->getCalledFunction());
  allowEmulation(*Ours);
  Type *Bits = B.getIntNTy(Ours->getType()->getPrimitiveSizeInBits());
  Call.replaceAllUsesWith(
      B.CreateZExt(B.CreateBitCast(Ours, Bits), Call.getType()));
  Call.eraseFromParent();
}

/// The name in the source for one that starts with _ZL and its length.
static StringRef getSourceName(StringRef Mangled) {
  size_t Length = 0;
  Mangled.consume_front("_ZL");
  Mangled.consumeInteger(10, Length);
  return Mangled.take_front(Length);
}

static void replaceCallsOf(Function &Wrapper) {
  StringRef Name = Wrapper.getFnAttribute(WrapperAttribute).getValueAsString();
  HeaderRecords Records = findSpellings(Name);
  if (Wrapper.hasFnAttribute(RecordAttribute))
    Records = Records.slice(
        Wrapper.getFnAttributeAsParsedInteger(RecordAttribute), 1);
  SmallDenseMap<const Spelling *, bool> Verdicts;
  for (User *U : to_vector(Wrapper.users())) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call)
      continue;
    const Spelling *S = findRecord(Records, *Call);
    if (S && !Verdicts.contains(S))
      Verdicts[S] = givesBitsOf(Wrapper, *S);
    bool IsOurs = Verdicts.lookup(S);
    remark(*Call, IsOurs ? "ReplacedCall" : "KeptCall", [&] {
      if (IsOurs)
        return ("replaced " + getSourceName(Name) + " by " + describe(S->Op))
            .str();
      return ("kept " + getSourceName(Name) + ", because " +
              (S ? "it is not seen to give the bits of " + describe(S->Op)
                 : "its modes are not constants that we have a conversion for"))
          .str();
    });
    if (InlineFunctionInfo Info; !IsOurs)
      InlineFunction(*Call, Info);
    else
      replaceByOurs(*Call, *S);
  }
}

bool nvptx_ext::replaceWrappedCalls(Module &M) {
  SmallSetVector<Constant *, 8> Wrappers;
  for (Function &F : M)
    if (F.hasFnAttribute(WrapperAttribute))
      Wrappers.insert(&F);
  if (Wrappers.empty())
    return false;
  removeFromUsedLists(M, [&](Constant *C) { return Wrappers.contains(C); });
  for (Constant *C : Wrappers) {
    auto *Wrapper = cast<Function>(C);
    replaceCallsOf(*Wrapper);
    Wrapper->removeFnAttr(WrapperAttribute);
    Wrapper->removeDeadConstantUsers();
    if (Wrapper->use_empty())
      Wrapper->eraseFromParent();
  }
  return true;
}
