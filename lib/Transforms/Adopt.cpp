//===- Adopt.cpp - Others' spellings become our intrinsics ----------------===//
//
// The records of Spellings.td name the instructions, intrinsics and library
// functions that compute one of our operations. This step replaces them by
// calls of our intrinsics, on both routes, so that no later step needs to know
// them. A family that has no intrinsic expands its spellings itself.
//
//===----------------------------------------------------------------------===//

#include "Asm/AdoptAsm.h"
#include "Compat/LLVMVersion.h"
#include "Headers/HeaderCalls.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "IR/Intrinsics.h"
#include "IR/NVVMChecker.h"
#include "IR/Typos.h"
#include "Target/Legality.h"
#include "Target/Spellings.h"
#include "Transforms/ErrorCall.h"
#include "Transforms/NVVMOperands.h"
#include "Transforms/Transforms.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<bool> KeepLibCalls(
    "nvptx-ext-keep-libcalls",
    cl::desc(
        "Leave fmod, remainder and the conversions of NVIDIA's headers alone"));

static cl::opt<bool> UpgradeAll(
    "nvptx-ext-upgrade-conversions",
    cl::desc("Treat LLVM's NVVM conversion intrinsics as ours also where LLVM "
             "can compile them"));

/// The records of one name.
using Overloads = ArrayRef<const Spelling *>;

/// An instruction, and the record that says what it computes. Inline asm has
/// no record.
using Match = std::pair<Instruction *, const Spelling *>;

static bool isLibCall(const Spelling &S) {
  return S.Origin == SpellingOrigin::CLibrary ||
         S.Origin == SpellingOrigin::LibDevice;
}

/// Linking leaves no mark on libdevice's functions. But all are alwaysinline,
/// and those that we replace call NVVM intrinsics.
static bool isFromLibDevice(const Function &F) {
  return F.hasFnAttribute(Attribute::AlwaysInline) &&
         any_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallInst>(&I);
           const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
           return Callee && Callee->getName().starts_with("llvm.nvvm.");
         });
}

/// With -fno-builtin, the C name \p Name means the user's own function.
static bool mayBeBuiltin(const CallInst &Call, StringRef Name) {
  const Function &Caller = *Call.getFunction();
  return !Call.isNoBuiltin() && !Caller.hasFnAttribute("no-builtins") &&
         !Caller.hasFnAttribute(("no-builtin-" + Name).str());
}

/// Whether \p F takes the scalar sources of \p Op, and returns its result.
static bool hasTypeOf(const Function &F, const Operation &Op) {
  const IntrinsicInfo &Info = getIntrinsic(Op);
  FunctionType *Ours =
      getIntrinsicType(Info, getIRType(Op.Source, F.getContext()));
  return F.getFunctionType() ==
         FunctionType::get(Ours->getReturnType(),
                           Ours->params().take_front(Info.NumSources),
                           /*isVarArg=*/false);
}

/// Whether \p F is the function that \p S means, and not just a namesake.
static bool isMeantBy(const Function &F, const Spelling &S) {
  switch (S.Origin) {
  case SpellingOrigin::Instruction:
  case SpellingOrigin::Header:
    return false;
  case SpellingOrigin::Intrinsic:
    return !F.arg_empty();
  case SpellingOrigin::NVVM:
    return F.getIntrinsicID() != Intrinsic::not_intrinsic;
  case SpellingOrigin::CLibrary:
    return F.isDeclaration() && hasTypeOf(F, S.Op);
  case SpellingOrigin::LibDevice:
    return (F.isDeclaration() || isFromLibDevice(F)) && hasTypeOf(F, S.Op);
  }
  llvm_unreachable("unknown origin");
}

/// The name of \p F, for an intrinsic without the suffixes of its types.
static StringRef getSpeltName(const Function &F) {
  if (F.getIntrinsicID() != Intrinsic::not_intrinsic)
    return Intrinsic::getBaseName(F.getIntrinsicID());
  // Only a later release of LLVM knows llvm.convert.*.arbitrary.fp.
  if (F.getName().starts_with("llvm.convert."))
    return dropSuffix(F.getName(), "llvm.convert.to.arbitrary.fp");
  return F.isIntrinsic() ? "" : F.getName();
}

static Overloads findCalleeSpellings(const Function &F) {
  Overloads Found = findSpellings(getSpeltName(F));
  return !Found.empty() && isMeantBy(F, *Found[0]) ? Found : Overloads();
}

static Overloads findOpcodeSpellings(unsigned Opcode) {
  static const auto ByOpcode = [] {
    std::array<Overloads, Instruction::OtherOpsEnd> Table;
    for (unsigned Each : seq<unsigned>(1, Table.size()))
      Table[Each] = findSpellings(Instruction::getOpcodeName(Each));
    return Table;
  }();
  return ByOpcode[Opcode];
}

/// The record that has the floating-point type of \p I, or null.
static const Spelling *pickOverload(Overloads Candidates,
                                    const Instruction &I) {
  if (Candidates.empty())
    return nullptr;
  // An NVVM intrinsic has one record, and may pack elements into integers.
  if (Candidates[0]->Origin == SpellingOrigin::NVVM)
    return Candidates[0];
  Type *T = I.getOperand(0)->getType()->getScalarType();
  std::optional<FormatID> Format =
      findFloatFormat(T->isIntegerTy() ? I.getType()->getScalarType() : T);
  const auto *Found = find_if(
      Candidates, [&](const Spelling *S) { return S->Op.Source == Format; });
  return Found == Candidates.end() ? nullptr : *Found;
}

/// Each instruction of \p M that a record spells, in the order of the code.
static SmallVector<Match> findMatches(Module &M) {
  DenseMap<const Function *, Overloads> Callees;
  for (const Function &F : M)
    if (Overloads Found = findCalleeSpellings(F); !Found.empty())
      Callees[&F] = Found;

  SmallVector<Match> Matches;
  for (Function &F : M) {
    for (BasicBlock &Block : F) {
      for (Instruction &I : Block) {
        const auto *Call = dyn_cast<CallInst>(&I);
        Overloads Candidates = Call ? Callees.lookup(Call->getCalledFunction())
                                    : findOpcodeSpellings(I.getOpcode());
        if (const Spelling *S = pickOverload(Candidates, I))
          Matches.emplace_back(&I, S);
        else if (Call && mayHoldCvt(*Call))
          Matches.emplace_back(&I, nullptr);
      }
    }
  }
  return Matches;
}

/// LLVM can reason about its own operations, but not about our intrinsics. So
/// what it knows of the result of \p I becomes an attribute of \p Ours.
static void keepKnownFPClass(const Instruction &I, CallInst &Ours) {
  KnownFPClass Known =
      computeKnownFPClass(&I, I.getFastMathFlags(), fcAllFlags,
                          SimplifyQuery(I.getDataLayout(), &I));
  if (FPClassTest Never = ~Known.KnownFPClasses)
    Ours.addRetAttr(Attribute::getWithNoFPClass(I.getContext(), Never));
}

/// For a spelling whose first operands are those of our intrinsic. The rest can
/// be dropped: a masked-off element is poison, and a GPU has no exceptions.
static Value *buildInPlaceOf(Instruction &I, const Spelling &S) {
  IRBuilder<> B(&I);
  B.setFastMathFlags(I.getFastMathFlags());
  SmallVector<Value *> Operands(I.operand_values());
  Operands.resize(getIntrinsic(S.Op).NumSources);
  CallInst *Ours = createCall(B, S.Op, Operands);
  if (!isLibCall(S))
    keepKnownFPClass(I, *Ours);
  return Ours;
}

static Value *buildInPlaceOfNVVM(CallInst &Call, const Spelling &S) {
  remark(Call, "Upgraded", [&] {
    return ("upgraded " + S.Name + " to " + describe(S.Op)).str();
  });
  IRBuilder<> B(&Call);
  CallInst *Ours = createCall(B, S.Op, unpackNVVMOperands(B, Call, S));
  if (Attribute Choice = Call.getFnAttr(EmulateOption); Choice.isValid())
    Ours->addFnAttr(Choice);
  return packNVVMResult(B, Ours, Call.getType());
}

/// What to put in the place of an instruction: null to leave it, or an error.
using Adopter =
    function_ref<Expected<Value *>(Instruction &, const Spelling *)>;

static bool replaceMatches(Module &M, Adopter Adopt) {
  bool Changed = false;
  SmallSetVector<Function *, 4> LinkedCallees;
  for (auto [I, S] : findMatches(M)) {
    Value *Result = nullptr;
    if (Error E = Adopt(*I, S).moveInto(Result)) {
      replaceWithError(*I, std::move(E));
      Changed = true;
    }
    if (!Result)
      continue;
    if (S && S->Origin == SpellingOrigin::LibDevice)
      LinkedCallees.insert(cast<CallInst>(I)->getCalledFunction());
    if (isa<Instruction>(Result) && !Result->hasName())
      Result->takeName(I);
    I->replaceAllUsesWith(Result);
    I->eraseFromParent();
    Changed = true;
  }
  for (Function *F : LinkedCallees)
    if (F->use_empty() && F->hasLocalLinkage())
      F->eraseFromParent();
  return Changed;
}

static Value *adoptLibCall(Instruction &I, const Spelling &S) {
  const auto &Call = cast<CallInst>(I);
  if (KeepLibCalls || Call.isMustTailCall() ||
      (S.Origin == SpellingOrigin::CLibrary && !mayBeBuiltin(Call, S.Name)))
    return nullptr;
  remark(I, "ReplacedCall", [&] {
    return ("replaced " + S.Name + " by " + describe(S.Op)).str();
  });
  return buildInPlaceOf(I, S);
}

static Expected<Value *> adoptGeneric(Instruction &I, const Spelling &S,
                                      const PTXTarget &Target) {
  if (I.getOperand(0)->getType()->isScalableTy())
    return nullptr;
  if (!findIntrinsic(S.Op))
    return getFamily(S.Op).expand(I, S.Op, Target);
  // With afn, the user asks for LLVM's approximation.
  return I.hasApproxFunc() ? nullptr : buildInPlaceOf(I, S);
}

bool nvptx_ext::adoptLibCalls(Module &M) {
  bool Changed = false;
  return replaceMatches(M,
                        [&](Instruction &I, const Spelling *S) {
                          // The backend adopts inline asm, which may be inlined
                          // until then.
                          if (!S)
                            Changed |= copyEmulateAttribute(cast<CallInst>(I));
                          return S && isLibCall(*S) ? adoptLibCall(I, *S)
                                                    : nullptr;
                        }) ||
         Changed;
}

bool nvptx_ext::startAdoptingHeaders(Module &M) {
  return !KeepLibCalls && wrapHeaderCalls(M);
}

bool nvptx_ext::adoptOperations(Module &M, const PTXTarget &Target) {
  NVVMChecker Stock(Target);
  return replaceMatches(
      M, [&](Instruction &I, const Spelling *Record) -> Expected<Value *> {
        if (!Record)
          return adoptAsm(cast<CallInst>(I), Target);
        const Spelling &S = *Record;
        if (isLibCall(S))
          return adoptLibCall(I, S);
        if (S.Origin != SpellingOrigin::NVVM)
          return adoptGeneric(I, S, Target);
        // What we cannot compile either is reported under the name that it has.
        auto &Call = cast<CallInst>(I);
        if ((UpgradeAll || !Stock.canCompile(Call)) &&
            isNativeOrEmulated(S.Op, Call, Target))
          return buildInPlaceOfNVVM(Call, S);
        return nullptr;
      });
}

bool nvptx_ext::hasAdoptableOperations(Module &M) {
  return !findMatches(M).empty();
}
