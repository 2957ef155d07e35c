//===- Plan.cpp - What retargeting will do to each function ---------------===//

#include "Retarget/Plan.h"
#include "Device/BlockStateSize.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

static unsigned findSourceSM(StringRef Text, const PTXHeader &Header,
                             const PTXTarget &Target) {
  std::optional<OffloadArch> Named = OffloadArch::parse(Header.Target);
  if (!Named)
    return UINT_MAX;
  // The search takes time, and only matters to these statements before sm_80.
  if (Named->getSM() >= 80 ||
      !(Text.contains("wmma") || Text.contains("ldmatrix")))
    return Named->getSM();
  return std::max(Named->getSM(), Catalogue(Target).findSourceSM(Text));
}

RetargetPlan::RetargetPlan(StringRef Text, const PTXHeader &Header,
                           const PTXTarget &Target, bool IsWholeProgram)
    : SourceSM(findSourceSM(Text, Header, Target)),
      Records(Target, SourceSM, /*ReplacesBarriers=*/true),
      Module(
          Text,
          [this](const PTXStatement &S, PTXReader &Scope,
                 std::optional<size_t> Function) { note(S, Scope, Function); }),
      IsCallable(Module.findCallable(IsWholeProgram)) {
  InFunctions.resize(Module.Functions.size());
  Usages.resize(Module.Functions.size());
  planSupport(Header, Target, IsWholeProgram);
}

void RetargetPlan::note(const PTXStatement &S, PTXReader &Scope,
                        std::optional<size_t> Function) {
  const Missing *Lack = Records.findMissing(S);
  if (Function) {
    Usages.resize(*Function + 1);
    Usages.back().Exits |= S.Opcode == "exit";
    if (Lack)
      Usages.back().note(*Lack);
  }
  // A hook in the user's text is a mistake, which ptxas will report.
  if (!Lack || S.getStem() == "hook")
    return;
  // The translator reads the operands of its statements itself.
  PTXOperands Operands =
      Lack->IsTranslated ? PTXOperands() : readOperands(S, Scope);
  MissingStatement Found{S, *Lack, Records.findRewrite(S, Operands), {}};
  if (!Found.How)
    Found.Operands = std::move(Operands);
  if (!Function) {
    if (Found.How)
      Found.Failure = "it stands outside a function";
    return Outside.push_back(std::move(Found));
  }
  InFunctions.resize(*Function + 1);
  InFunctions.back().push_back(std::move(Found));
}

/// A kernel for sm_90a or later may have more than the target can give.
static Error checkSharedMemory(const PTXFunction &F,
                               const BlockSupport &Support,
                               const PTXTarget &Target) {
  uint64_t Added = Support.hasState() ? BlockStateBytes : 0;
  if (!Target.Arch || Target.Arch->getSM() >= 90 ||
      F.StaticSharedBytes + Added <= MaxStaticSharedBytes)
    return Error::success();
  return makeError(
      "its kernel needs {0} bytes of static shared memory, and {1} "
      "allows {2}; use dynamic shared memory",
      F.StaticSharedBytes + Added, Target.Arch->getName(),
      MaxStaticSharedBytes);
}

void RetargetPlan::planSupport(const PTXHeader &Header, const PTXTarget &Target,
                               bool IsWholeProgram) {
  for (auto [Index, F, Used] : enumerate(Module.Functions, Usages)) {
    Used.IsKernel = F.IsKernel;
    Used.MakesCalls = F.MakesCalls;
    Used.CallsOtherFiles = F.CallsUnknown && !IsWholeProgram;
    Used.IsExported = F.IsExported && !IsWholeProgram;
    Used.StaticSharedBytes = F.StaticSharedBytes;
    if (!IsCallable[Index])
      Used = {};
  }
  std::optional<OffloadArch> Source = OffloadArch::parse(Header.Target);
  Supports = planBlockSupport(Usages, Target, !Source || Source->getSM() >= 90);
  for (auto [Index, Statements] : enumerate(InFunctions)) {
    BlockSupport &Support = Supports[Index];
    if (!IsCallable[Index])
      Support = {};
    if (!Support.HasOwnBarriers) {
      std::vector<MissingStatement> Kept;
      for (MissingStatement &Each : Statements)
        if (!Each.Lack.IsNative)
          Kept.push_back(std::move(Each));
      Statements = std::move(Kept);
    }
    for (MissingStatement &Each : Statements) {
      if (!Each.How || Each.Lack.Shares == Emulation::Nothing)
        continue;
      Each.Failure = toString(Support.check(Each.Lack));
      if (Each.Failure.empty())
        Each.Failure = toString(
            checkSharedMemory(Module.Functions[Index], Support, Target));
    }
    if (Support.hasState())
      addHooks(Index);
  }
}

void RetargetPlan::addHooks(size_t Function) {
  const PTXFunction &F = Module.Functions[Function];
  std::vector<MissingStatement> Given = std::move(InFunctions[Function]), All;
  auto Next = Given.begin();
  auto TakeUpTo = [&](const char *Place) {
    for (; Next != Given.end() && Next->Statement.Text.begin() < Place; ++Next)
      All.push_back(std::move(*Next));
  };
  auto AddHook = [&](StringRef Opcode, const char *Place,
                     const PTXStatement &Guarded = {}) {
    TakeUpTo(Place);
    PTXStatement Hook;
    Hook.Text = StringRef(Place, 0);
    Hook.Guard = Guarded.Guard;
    Hook.IsGuardNegated = Guarded.IsGuardNegated;
    Hook.Opcode = Opcode;
    All.push_back(
        {Hook, *Records.findMissing(Hook), Records.findRewrite(Hook, {}), {}});
  };

  bool HasStarted = false, MayRunOffTheEnd = true;
  StringRef Rest = F.Text;
  while (std::optional<PTXStatement> S = PTXStatement::take(Rest)) {
    if (S->Kind == PTXStatement::Open && !std::exchange(HasStarted, true) &&
        F.IsKernel)
      AddHook(StartKernelHook, S->Text.end());
    MayRunOffTheEnd |= S->Kind == PTXStatement::Label;
    if (S->Kind != PTXStatement::Instruction)
      continue;
    bool Ends = S->Opcode == "exit" || (F.IsKernel && S->getStem() == "ret");
    MayRunOffTheEnd = !Ends || !S->Guard.empty();
    if (Ends)
      AddHook(EndThreadHook, S->Text.begin(), *S);
    else if (Supports[Function].HasQueue && waitsAtBlockBarrier(S->Opcode))
      AddHook(AfterBarrierHook, S->Text.end());
  }
  if (F.IsKernel && MayRunOffTheEnd)
    AddHook(EndThreadHook, F.Text.end() - 1);
  TakeUpTo(F.Text.end());
  InFunctions[Function] = std::move(All);
}

std::vector<const MissingStatement *> RetargetPlan::findObstacles() const {
  std::vector<const MissingStatement *> Own(InFunctions.size()), Reached;
  BitVector HasOwn(Own.size());
  for (auto [Index, Statements] : enumerate(InFunctions)) {
    auto First =
        find_if(Statements, std::mem_fn(&MissingStatement::isObstacle));
    HasOwn[Index] = First != Statements.end();
    Own[Index] = HasOwn[Index] ? &*First : nullptr;
  }
  for (std::optional<size_t> Callee : Module.findReached(HasOwn))
    Reached.push_back(Callee ? Own[*Callee] : nullptr);
  return Reached;
}

Survey nvptx_ext::survey(StringRef Text, const PTXHeader &Header,
                         OffloadArch Arch, bool IsWholeProgram) {
  RetargetPlan Plan(Text, Header,
                    getKnownTarget(Arch, chooseVersion(Header, Arch)),
                    IsWholeProgram);
  Survey Result{Plan.Outside.size(), Plan.Outside.size(), Arch};
  for (auto [Index, Statements] : enumerate(Plan.InFunctions)) {
    Result.NumMissing += Statements.size();
    if (!Plan.IsCallable[Index])
      continue;
    for (const MissingStatement &Each : Statements) {
      Result.NumRefused += Each.isObstacle();
      OffloadArch Native = Each.Lack.Needs.alternatives().front().Arch;
      if (Each.How && !Each.How->IsPortable &&
          Native.getSM() > Result.Portable.getSM())
        Result.Portable = Native;
    }
  }
  return Result;
}
