//===- Obstacles.cpp - Messages on what cannot be retargeted --------------===//

#include "Retarget/Obstacles.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

/// Says from which PTX version or target on \p S is native or can be replaced.
static std::string adviseOn(const MissingStatement &S,
                            const PTXTarget &Target) {
  auto WorksOn = [&](OffloadArch Arch, PTXVersion Version) {
    Catalogue Records(PTXTarget::get(Arch, Version));
    return !Records.findMissing(S.Statement) ||
           Records.findRewrite(S.Statement, S.Operands);
  };
  for (PTXVersion Later = Target.PTX; Later <= getHighestPTXVersion(); ++Later)
    if (WorksOn(*Target.Arch, Later))
      return "the lowest PTX version that works is " + formatPTXVersion(Later);
  SmallVector<OffloadArch> Others = getOffloadArchs();
  // An 'a' or 'f' instruction may be on older chips alone.
  std::stable_partition(Others.begin(), Others.end(), [&](OffloadArch Other) {
    return Other.getSM() >= Target.Arch->getSM();
  });
  for (OffloadArch Other : Others)
    if (WorksOn(Other, std::max(Target.PTX, getMinPTXVersion(Other))))
      return "the lowest target that works is " + Other.getName();
  return "it needs " + S.Lack.Needs.describe();
}

void ObstacleReporter::report(CompileDiagnostic::Kind Severity,
                              const char *Place, StringRef Function,
                              const Twine &Message) {
  if (LineStarts.empty())
    for (StringRef Line : split(Input, '\n'))
      LineStarts.push_back(Line.begin() - Input.begin());
  size_t Offset = Place - Input.begin();
  size_t Line = upper_bound(LineStarts, Offset) - LineStarts.begin();
  Report({Severity, "", unsigned(Line),
          unsigned(Offset - LineStarts[Line - 1] + 1), escape(Function),
          Message.str()});
}

std::string ObstacleReporter::describe(const MissingStatement &Obstacle) const {
  std::string Name = escape(Obstacle.Lack.Name);
  if (Obstacle.How)
    return Name + " cannot be emulated, because " + Obstacle.Failure;
  if (const Respelling *Step = Obstacle.Lack.Respelled;
      Step && Step->DropsStatement && Step->IsForOneBlock)
    return Name + " asks for clusters of several blocks, which have no " +
           "replacement on " + Target.Arch->getName();
  return Name + " has no replacement on " + Target.Arch->getName() +
         (Obstacle.Lack.Emulations.empty() ? "" : " with these operands");
}

bool ObstacleReporter::reportErrors(const RetargetPlan &Plan,
                                    bool SkipsFunctions) {
  struct Kind {
    const MissingStatement *First;
    StringRef Function;
    size_t Count = 0;
  };
  MapVector<const Requirement *, Kind> Kinds;
  auto Collect = [&](ArrayRef<MissingStatement> Statements,
                     StringRef Function) {
    for (const MissingStatement &Each : Statements)
      if (Each.isObstacle())
        ++Kinds.insert({&Each.Lack.Needs, {&Each, Function}})
              .first->second.Count;
  };
  Collect(Plan.Outside, "");
  if (!SkipsFunctions)
    for (size_t Index : Plan.IsCallable.set_bits())
      Collect(Plan.InFunctions[Index], Plan.Module.Functions[Index].Name);

  for (const auto &[First, Function, Count] : make_second_range(Kinds))
    report(CompileDiagnostic::Error, First->Statement.Text.begin(), Function,
           describe(*First) +
               (First->How ? "" : "; " + adviseOn(*First, Target)) +
               (Count > 1 ? " (" + utostr(Count - 1) + " more of this kind)"
                          : ""));
  const PTXModule &Module = Plan.Module;
  if (!Module.Mistake.empty())
    report(CompileDiagnostic::Error, Module.LastStatement.begin(), "",
           "this file cannot be read, because " + Module.Mistake);
  return !Kinds.empty() || !Module.Mistake.empty();
}

void ObstacleReporter::warnOfTrap(const PTXFunction &F,
                                  const MissingStatement &Obstacle) {
  report(CompileDiagnostic::Warning, Obstacle.Statement.Text.begin(), F.Name,
         "it will trap, because " + describe(Obstacle));
}
