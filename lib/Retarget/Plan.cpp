//===- Plan.cpp - What retargeting will do to each function ---------------===//

#include "Retarget/Plan.h"

using namespace llvm;
using namespace nvptx_ext;

RetargetPlan::RetargetPlan(StringRef Text, const PTXTarget &Target,
                           bool IsWholeProgram)
    : Records(Target), Module(Text,
                              [this](const PTXStatement &S, PTXReader &Scope,
                                     std::optional<size_t> Function) {
                                note(S, Scope, Function);
                              }),
      IsCallable(Module.findCallable(IsWholeProgram)) {
  InFunctions.resize(Module.Functions.size());
}

void RetargetPlan::note(const PTXStatement &S, PTXReader &Scope,
                        std::optional<size_t> Function) {
  const Missing *Lack = Records.findMissing(S);
  if (!Lack)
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
  RetargetPlan Plan(Text, getKnownTarget(Arch, chooseVersion(Header, Arch)),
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
