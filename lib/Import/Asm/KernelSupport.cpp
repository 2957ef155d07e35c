//===- KernelSupport.cpp - BlockSupport.h, for a module of IR -------------===//

#include "Import/Asm/KernelSupport.h"
#include "IR/AddressSpaces.h"
#include "IR/Asm.h"
#include "IR/Emulation.h"
#include "IR/LaunchSizes.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

/// The text of an asm, or that of an intrinsic which has a record. For any
/// other intrinsic of NVVM it is the name, which starts like the opcode.
static StringRef getStatements(const CallInst &Call) {
  if (auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return Asm->getAsmString();
  const Function *Callee = Call.getCalledFunction();
  StringRef Name = Callee ? Callee->getName() : "";
  if (StringRef Text = findIntrinsicAsPTX(Name); !Text.empty())
    return Text;
  return Name.consume_front("llvm.nvvm.") &&
                 (Name == "exit" || Name.starts_with("bar"))
             ? Name
             : "";
}

static BlockUsage findUsage(Function &F, Catalogue &Records,
                            const Options &Opts) {
  BlockUsage Used;
  Used.IsKernel = isKernel(F);
  Used.IsExported = !F.hasLocalLinkage();
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    const Function *Callee = Call->getCalledFunction();
    if (!Call->isInlineAsm() &&
        !(Callee &&
          (Callee->isIntrinsic() || isSystemFunction(Callee->getName())))) {
      Used.MakesCalls = true;
      Used.CallsOtherFiles |= !Callee || Callee->isDeclaration();
    }
    StringRef Rest = getStatements(*Call);
    while (std::optional<PTXStatement> S = PTXStatement::take(Rest)) {
      Used.Exits |= S->Opcode == "exit";
      const Missing *Lack = S->IsComplete ? Records.findMissing(*S) : nullptr;
      if (Lack && (Lack->IsNative || isEmulationAllowed(*Call, Opts)))
        Used.note(*Lack);
    }
  }
  return Used;
}

/// Adds the size of each shared variable to the functions that name it.
static void addSharedVariables(Module &M,
                               MapVector<Function *, BlockUsage> &Usages) {
  for (GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() != SharedSpace || Variable.isDeclaration())
      continue;
    SmallPtrSet<const Value *, 8> Seen;
    for (SmallVector<User *> Pending(Variable.users()); !Pending.empty();) {
      User *Next = Pending.pop_back_val();
      auto *I = dyn_cast<Instruction>(Next);
      if (!Seen.insert(I ? I->getFunction() : Next).second)
        continue;
      if (I)
        Usages[I->getFunction()].StaticSharedBytes +=
            M.getDataLayout().getTypeAllocSize(Variable.getValueType());
      else
        append_range(Pending, Next->users());
    }
  }
}

std::vector<std::pair<Function *, FunctionSupport>>
nvptx_ext::planKernelSupport(Module &M, const Options &Opts) {
  Catalogue Records(Opts.Target, Opts.SourceSM, /*ReplacesBarriers=*/true);
  MapVector<Function *, BlockUsage> Usages;
  for (Function &F : M)
    if (!F.isDeclaration())
      Usages[&F] = findUsage(F, Records, Opts);
  // Only a queue needs room.
  if (any_of(make_second_range(Usages), std::mem_fn(&BlockUsage::HasCopies)))
    addSharedVariables(M, Usages);
  SmallPtrSet<Function *, 4> WithLargeClusters;
  bool CallerHasLargeClusters = false;
  visitLaunchBounds(M, [&](Function &Kernel, StringRef Bound, uint64_t Size) {
    if (Bound != "cluster_dim" || Size <= 1)
      return;
    WithLargeClusters.insert(&Kernel);
    CallerHasLargeClusters |= Usages.lookup(&Kernel).MakesCalls;
  });

  std::vector<std::pair<Function *, FunctionSupport>> Planned;
  for (auto [Each, Support] :
       zip_equal(Usages, planBlockSupport(to_vector(make_second_range(Usages)),
                                          Opts.Target,
                                          /*OtherFilesLackBarriers=*/false)))
    Planned.push_back(
        {Each.first,
         {Support, Each.second.IsKernel ? WithLargeClusters.contains(Each.first)
                                        : CallerHasLargeClusters}});
  return Planned;
}

static void addHook(StringRef Opcode, Instruction &Before) {
  IRBuilder<> B(&Before);
  callAsm(B, AsmKind::Ordered, Opcode + ";").Call->setConvergent();
}

/// An exit in an asm may have a guard, so its hook goes into the text.
static void addHooksTo(CallInst &Call, const BlockSupport &Support) {
  StringRef Given = getStatements(Call), Rest = Given;
  std::string Text;
  const char *Copied = Given.begin();
  bool Waits = false;
  while (std::optional<PTXStatement> S = PTXStatement::take(Rest)) {
    Waits |=
        S->Kind == PTXStatement::Instruction && waitsAtBlockBarrier(S->Opcode);
    if (S->Opcode != "exit")
      continue;
    Text.append(std::exchange(Copied, S->Text.begin()), S->Text.begin());
    Text += (S->spellGuard() + EndThreadHook + "; ").str();
  }
  if (Waits && Support.HasQueue)
    addHook(AfterBarrierHook, *Call.getNextNode());
  if (Text.empty())
    return;
  if (auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    Call.setCalledOperand(
        InlineAsm::get(Asm->getFunctionType(), Text.append(Copied, Given.end()),
                       Asm->getConstraintString(), /*hasSideEffects=*/true));
  else
    addHook(EndThreadHook, Call);
}

bool nvptx_ext::addHooks(Function &F, const BlockSupport &Support) {
  if (!Support.hasState())
    return false;
  bool IsKernel = isKernel(F);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Call = dyn_cast<CallInst>(&I))
      addHooksTo(*Call, Support);
    else if (IsKernel && isa<ReturnInst>(I))
      addHook(EndThreadHook, I);
  }
  if (IsKernel)
    addHook(StartKernelHook, *F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  return true;
}
