//===- Retarget.cpp - PTX for one target from that for another ------------===//

#include "Retarget/Retarget.h"
#include "Import/PTX/Translator.h"
#include "Retarget/Lifter.h"
#include "Retarget/Obstacles.h"
#include "Retarget/Snippets.h"
#include "Retarget/Traps.h"
#include "Target/Products.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

/// Compiles the code that a plan asks for, and puts it in place.
class Emulator {
public:
  Emulator(StringRef Input, RetargetPlan &Plan, const Options &Opts,
           LLVMContext &Ctx)
      : Plan(Plan), Ctx(Ctx), Compiler(Input, Opts), Emulations(Compiler, Ctx),
        Lifted(Plan.InFunctions.size()) {}

  /// A statement that fails becomes an obstacle of the plan.
  Error compileAll();
  void splice(size_t Function, EditedText &Output);
  StringRef getHelpers() const { return Compiler.getHelpers(); }

private:
  std::string branchAround(const PTXStatement &S, StringRef Code) const;
  std::string getEmulation(const PTXStatement &S, const Rewrite &How,
                           size_t Function) const;

  RetargetPlan &Plan;
  LLVMContext &Ctx;
  Backend Compiler;
  Snippets Emulations;
  std::vector<LiftedCode> Lifted;
};

} // namespace

Error Emulator::compileAll() {
  std::vector<const MissingStatement *> Obstacles = Plan.findObstacles();
  for (auto [Index, Statements] : enumerate(Plan.InFunctions)) {
    if (Obstacles[Index] || Statements.empty())
      continue;
    if (Error E = Compiler.start())
      return E;
    for (MissingStatement &Each : Statements)
      if (Each.How && Each.How->Kind == Rewrite::Emulated)
        Each.Failure =
            toString(Emulations.request(*Each.How, Plan.Supports[Index]));
    Lifted[Index] =
        liftFunction(Plan.Module.Functions[Index], Statements, Compiler, Ctx);
  }
  Emulations.compileAll();
  return Error::success();
}

std::string Emulator::branchAround(const PTXStatement &S,
                                   StringRef Code) const {
  if (S.Guard.empty())
    return Code.str();
  std::string Label = Compiler.getFreeName("skip");
  return (Twine("{\n\t") + (S.IsGuardNegated ? "@" : "@!") + S.Guard + " bra " +
          Label + ";\n\t" + Code + "\n\t" + Label + ":\n\t}")
      .str();
}

std::string Emulator::getEmulation(const PTXStatement &S, const Rewrite &How,
                                   size_t Function) const {
  std::string Code = branchAround(
      S, How.addFences(Emulations.getCode(How, Plan.Supports[Function])));
  bool IsHook = S.Text.empty();
  return IsHook ? "\n\t" + Code + "\n\t" : Code;
}

void Emulator::splice(size_t Function, EditedText &Output) {
  // This frees the code as the output grows.
  LiftedCode Code = std::move(Lifted[Function]);
  // The header is one statement, and the brace another.
  StringRef Body = Plan.Module.Functions[Function].Text;
  PTXStatement::take(Body);
  PTXStatement::take(Body);
  auto NextLifted = Code.Statements.begin();
  for (const MissingStatement &Each : Plan.InFunctions[Function]) {
    const PTXStatement &S = Each.Statement;
    if (!Code.Declarations.empty() && S.Text.begin() >= Body.begin())
      Output.replace(Body.take_front(0), std::exchange(Code.Declarations, ""));
    if (!Each.How)
      llvm_unreachable("a function with an obstacle traps");
    const Rewrite &How = *Each.How;
    if (How.Kind == Rewrite::Emulated)
      Output.replace(S.Text, getEmulation(S, How, Function));
    else if (How.Kind != Rewrite::Translated)
      Output.replace(S.Text, How.spell(S));
    else if (isBranchedAround(S))
      Output.replace(S.Text, branchAround(S, *NextLifted++));
    else
      Output.replace(S.Text, *NextLifted++);
  }
}

/// Products are emulated with instructions that LLVM's default versions lack.
static PTXVersion chooseVersionForProducts(StringRef Input,
                                           const PTXHeader &Header,
                                           OffloadArch Arch) {
  PTXVersion Version = chooseVersion(Header, Arch);
  PTXTarget Target = getKnownTarget(Arch, Version);
  unsigned SourceSM = OffloadArch::parse(Header.Target).value_or(Arch).getSM();
  std::optional<PTXVersion> Needed = findVersionForEmulation(Target);
  return Needed && *Needed > Version &&
                 Catalogue(Target, SourceSM).findSMOfProducts(Input) != 0
             ? *Needed
             : Version;
}

/// Empty after errors that have gone to \p Report.
static Expected<std::string>
retargetOrFail(StringRef Input, OffloadArch Arch, const RetargetOptions &Given,
               LLVMContext &Ctx, function_ref<void(CompileDiagnostic)> Report) {
  Expected<PTXHeader> Header = readHeader(Input);
  if (!Header)
    return Header.takeError();
  PTXVersion Version = Given.PTX != 0
                           ? Given.PTX
                           : chooseVersionForProducts(Input, *Header, Arch);
  if (Error E =
          Given.PTX != 0 ? checkPTXVersion(Version, Arch) : Error::success())
    return E;
  Options Opts;
  Opts.SumsInPlace = Given.SumsInPlace;
  Opts.setTarget(getKnownTarget(Arch, Version));

  RetargetPlan Plan(Input, *Header, Opts.Target, Given.IsWholeProgram);
  Opts.SourceSM = Plan.SourceSM;
  ObstacleReporter Reporter(Input, Opts.Target, Report);
  if (Reporter.reportErrors(Plan, Given.SkipsUnsupported))
    return "";
  Emulator Code(Input, Plan, Opts, Ctx);
  if (Error E = Code.compileAll())
    return E;
  if (Reporter.reportErrors(Plan, Given.SkipsUnsupported))
    return "";

  EditedText Output(Input);
  if (Version != parsePTXVersion(Header->Version))
    Output.replace(Header->Version, formatPTXVersion(Version));
  Output.replace(Header->Target, Arch.getName());
  if (!Code.getHelpers().empty())
    Output.replace(Plan.Module.Functions.front().Text.take_front(0),
                   Code.getHelpers());
  for (auto [Index, Obstacle] : enumerate(Plan.findObstacles())) {
    const PTXFunction &F = Plan.Module.Functions[Index];
    if (!Obstacle) {
      Code.splice(Index, Output);
      continue;
    }
    if (Plan.IsCallable[Index])
      Reporter.warnOfTrap(F, *Obstacle);
    replaceWithTrap(Output, F, Reporter.describe(*Obstacle));
  }
  return std::move(Output.finish());
}

std::string
nvptx_ext::retargetText(StringRef Input, OffloadArch Arch,
                        const RetargetOptions &Given, LLVMContext &Ctx,
                        function_ref<void(CompileDiagnostic)> Report) {
  // ptxas takes no byte order mark, and libNVVM's buffers end in a NUL.
  Input.consume_front("\xEF\xBB\xBF");
  Expected<std::string> Output =
      retargetOrFail(Input.rtrim('\0'), Arch, Given, Ctx, Report);
  if (Output)
    return std::move(*Output);
  CompileDiagnostic Entry;
  Entry.Message = toString(Output.takeError());
  Report(std::move(Entry));
  return "";
}
