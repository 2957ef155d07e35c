//===- Retarget.cpp - PTX for one target from that for another ------------===//

#include "Retarget/Retarget.h"
#include "CodeGen/Machine.h"
#include "CodeGen/Pipelines.h"
#include "Compat/LLVMVersion.h"
#include "Import/PTX/Catalogue.h"
#include "Retarget/Edits.h"
#include "Retarget/Functions.h"
#include "Retarget/Header.h"
#include "Retarget/Lifter.h"
#include "Retarget/Splice.h"
#include "Retarget/Traps.h"
#include "Target/Wording.h"
#include "nvptx-ext/Extension.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace nvptx_ext;

/// Says from which PTX version or target on \p S is native or can be replaced.
static std::string adviseOn(const PTXStatement &S, const Missing &Lack,
                            PTXReader &Scopes, const PTXTarget &Target) {
  auto WorksOn = [&](OffloadArch Arch, PTXVersion Version) {
    Catalogue Records(PTXTarget::get(Arch, Version));
    const Missing *StillMissing = Records.findMissing(S);
    return !StillMissing || Records.replace(S, *StillMissing, Scopes);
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
  return "it needs " + Lack.Needs.describe();
}

namespace {

class Retargeter {
public:
  Retargeter(StringRef Input, const RetargetOptions &Given, LLVMContext &Ctx,
             function_ref<void(CompileDiagnostic)> Report)
      : Input(Input), Given(Given), Ctx(Ctx), Report(Report), Replaced(Input) {}

  std::string run(OffloadArch Arch);

private:
  CompileDiagnostic locate(const char *Place);
  void report(const char *Place, StringRef Function, const Twine &Message);
  /// Returns whether \p Function is skipped, so that this is no error.
  bool skip(const char *Place, StringRef Function, const Twine &Reason);
  /// The input, in which the skipped functions and their callers trap.
  std::string trapSkipped();
  /// Returns whether statements are left to translate.
  bool replaceStatements(Catalogue &Records);
  std::string translateStatements(StringRef Text, Catalogue &Records);
  std::string compileLifted(Module &M, TargetMachine &TM);

  StringRef Input;
  const RetargetOptions &Given;
  LLVMContext &Ctx;
  function_ref<void(CompileDiagnostic)> Report;
  Options Opts;
  EditedText Replaced;
  bool HasErrors = false;
  /// For each function that is skipped, its first obstacle.
  MapVector<StringRef, CompileDiagnostic> Skipped;
  /// The last place that was located, so that lines are counted only once.
  StringRef Counted = Input.take_front(0);
  unsigned CountedLines = 0;
};

} // namespace

/// \p Place is in the input, or null.
CompileDiagnostic Retargeter::locate(const char *Place) {
  CompileDiagnostic Entry;
  if (!Place)
    return Entry;
  StringRef Before(Input.begin(), Place - Input.begin());
  CountedLines = Before.size() < Counted.size()
                     ? Before.count('\n')
                     : CountedLines + Before.substr(Counted.size()).count('\n');
  Counted = Before;
  Entry.Line = CountedLines + 1;
  Entry.Column = Before.size() - Before.rfind('\n');
  return Entry;
}

void Retargeter::report(const char *Place, StringRef Function,
                        const Twine &Message) {
  HasErrors = true;
  CompileDiagnostic Entry = locate(Place);
  Entry.Function = escape(Function);
  Entry.Message = Message.str();
  Report(std::move(Entry));
}

bool Retargeter::skip(const char *Place, StringRef Function,
                      const Twine &Reason) {
  if (!Given.SkipsUnsupported || Function.empty())
    return false;
  if (!Skipped.contains(Function)) {
    CompileDiagnostic &Entry = Skipped[Function] = locate(Place);
    Entry.Message = Reason.str();
  }
  return true;
}

std::string Retargeter::trapSkipped() {
  StringMap<std::string> Reasons;
  forEachCaller(readFunctions(Input), to_vector(make_first_range(Skipped)),
                [&](StringRef Caller, StringRef Callee) {
                  CompileDiagnostic Entry = Skipped[Callee];
                  Reasons[Caller] = Entry.Message;
                  Entry.Severity = CompileDiagnostic::Warning;
                  Entry.Function = escape(Caller);
                  Entry.Message = "it will trap, because " + Entry.Message;
                  Report(std::move(Entry));
                });
  return replaceWithTraps(Input, Reasons);
}

bool Retargeter::replaceStatements(Catalogue &Records) {
  struct Obstacle {
    const char *Place;
    StringRef Function;
    std::string Name, Advice;
    size_t Count = 0;
  };
  MapVector<const Requirement *, Obstacle> Obstacles;
  auto DescribeLack = [&](StringRef Name) {
    return escape(Name) + " has no replacement on " +
           Opts.Target.Arch->getName();
  };
  bool MayBeLeft = false, IsComplete = true;
  StringRef Function, Last;
  PTXReader Reader(Input);
  while (const PTXStatement *S = Reader.next()) {
    Last = S->Text;
    IsComplete = S->IsComplete;
    if (isFunctionHeader(*S))
      Function = getFunctionName(*S);
    else if (Reader.getDepth() == 0)
      Function = "";
    const Missing *Lack = Records.findMissing(*S);
    if (!Lack)
      continue;
    MayBeLeft = true;
    if (std::optional<std::string> Instead =
            Records.replace(*S, *Lack, Reader)) {
      if (*Instead != S->Text)
        Replaced.replace(S->Text, *Instead);
    } else if (S->IsComplete || S->Text.end() != Input.rtrim().end()) {
      if (skip(S->Text.begin(), Function, DescribeLack(Lack->Name)))
        continue;
      Obstacle &First = Obstacles[&Lack->Needs];
      if (First.Count++ == 0)
        First = {S->Text.begin(), Function, Lack->Name,
                 adviseOn(*S, *Lack, Reader, Opts.Target), 1};
    }
  }
  for (const Obstacle &Each : make_second_range(Obstacles))
    report(Each.Place, Each.Function,
           formatv("{0}; {1}{2}", DescribeLack(Each.Name), Each.Advice,
                   Each.Count > 1
                       ? " (" + utostr(Each.Count - 1) + " more of this kind)"
                       : ""));
  Error Unread = Reader.finish();
  if (!Unread && !IsComplete)
    Unread = makeError("it ends too early");
  if (Unread)
    report(Last.begin(), "",
           "this file cannot be read, because " + toString(std::move(Unread)));
  return MayBeLeft;
}

std::string Retargeter::compileLifted(Module &M, TargetMachine &TM) {
  M.setTargetTriple(toModuleTriple(TM.getTargetTriple()));
  M.setDataLayout(TM.createDataLayout());
  if (!canExtendBackend())
    lowerToInlineAsm(M, Opts);
  return emitPTX(TM, M, Opts);
}

std::string Retargeter::translateStatements(StringRef Text,
                                            Catalogue &Records) {
  extendBackend();
  std::unique_ptr<TargetMachine> TM;
  if (Error E =
          createMachine(Triple("nvptx64-nvidia-cuda"), Opts).moveInto(TM)) {
    report(nullptr, "", toString(std::move(E)));
    return "";
  }
  std::string Prefix = "%ext_";
  while (Text.contains(Prefix))
    Prefix.insert(Prefix.size() - 1, "x");

  EditedText Output(Text);
  std::optional<FunctionLifter> Lifter;
  StringRef Function, FromHeader, AfterBrace;
  PTXReader Reader(Text);
  while (const PTXStatement *S = Reader.next()) {
    size_t Depth = Reader.getDepth();
    if (isFunctionHeader(*S) && Depth == 0) {
      Function = getFunctionName(*S);
      FromHeader = Text.drop_front(S->Text.begin() - Text.begin());
    } else if (S->Kind == PTXStatement::Open && Depth == 1) {
      AfterBrace = S->Text.drop_front();
    } else if (Skipped.contains(Function)) {
      Lifter.reset();
    } else if (S->Kind == PTXStatement::Close && Depth == 0 && Lifter) {
      SlotCode Code =
          cutIntoSlots(compileLifted(Lifter->M, *TM), Lifter->Names, Prefix);
      Output.replace(AfterBrace, Code.Declarations);
      for (auto [Slot, Instead] : zip_equal(Lifter->Slots, Code.Slots))
        Output.replace(Slot, Instead);
      Lifter.reset();
    } else if (const Missing *Lack = Records.findMissing(*S)) {
      if (!Lifter)
        Lifter.emplace(FromHeader, Reader, Ctx, Opts);
      if (Error E = Depth == 0 ? makeError("it stands outside a function")
                               : Lifter->translate(*S)) {
        const char *Place = Replaced.findOrigin(S->Text.begin());
        std::string Reason = escape(Lack->Name) +
                             " cannot be emulated, because " +
                             toString(std::move(E));
        if (Depth != 0 && skip(Place, Function, Reason))
          continue;
        report(Place, Function, Reason);
        return "";
      }
    } else if (Lifter) {
      Lifter->pass(*S);
    }
  }
  return std::move(Output.finish());
}

std::string Retargeter::run(OffloadArch Arch) {
  Expected<PTXHeader> Header = readHeader(Input);
  if (!Header) {
    report(nullptr, "", toString(Header.takeError()));
    return "";
  }
  PTXVersion Version =
      Given.PTX != 0 ? Given.PTX : chooseVersion(*Header, Arch);
  if (Error E =
          Given.PTX != 0 ? checkPTXVersion(Version, Arch) : Error::success()) {
    report(nullptr, "", toString(std::move(E)));
    return "";
  }
  if (Version != parsePTXVersion(Header->Version))
    Replaced.replace(Header->Version, formatPTXVersion(Version));
  Replaced.replace(Header->Target, Arch.getName());
  Opts.SumsInPlace = Given.SumsInPlace;
  Opts.setTarget(getKnownTarget(Arch, Version));

  Catalogue Records(Opts.Target);
  bool MayBeLeft = replaceStatements(Records);
  std::string &Text = Replaced.finish();
  std::string Output = MayBeLeft && !HasErrors
                           ? translateStatements(Text, Records)
                           : std::move(Text);
  if (HasErrors)
    return "";
  if (Skipped.empty())
    return Output;
  // Now all obstacles are known, and a second round meets none.
  std::string Trapping = trapSkipped();
  RetargetOptions Strict = Given;
  Strict.SkipsUnsupported = false;
  return Retargeter(Trapping, Strict, Ctx, Report).run(Arch);
}

std::string
nvptx_ext::retargetText(StringRef Input, OffloadArch Arch,
                        const RetargetOptions &Given, LLVMContext &Ctx,
                        function_ref<void(CompileDiagnostic)> Report) {
  // ptxas takes no byte order mark, and libNVVM's buffers end in a NUL.
  Input.consume_front("\xEF\xBB\xBF");
  return Retargeter(Input.rtrim('\0'), Given, Ctx, Report).run(Arch);
}
