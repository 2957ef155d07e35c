//===- Snippets.cpp - Emulations, compiled once and used often ------------===//

#include "Retarget/Snippets.h"
#include "Import/PTX/CallEmulation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

/// A literal stays, since the code may fold it. The offset of an address would
/// only make many snippets of one.
static bool getsPlaceholder(const PTXOperand &Operand, const PTXValue &Part) {
  return Part.Kind != PTXValue::Literal ||
         (Operand.hasAddress() && Part.Text != "0");
}

/// Equal for the statements that share a snippet. Appends what the placeholders
/// stand for to \p Names.
static std::string getShape(const Rewrite &Statement,
                            const BlockSupport &Support,
                            SmallVectorImpl<std::string> &Names) {
  std::string Shape = Statement.Opcode;
  raw_string_ostream OS(Shape);
  OS << ' ' << Support.HasQueue << Support.HasClusterBarrier;
  for (const PTXOperand &Operand : Statement.Operands) {
    for (const PTXValue &Part : Operand.Parts) {
      OS << ' ' << int(Part.Kind) << Part.IsNegated << Part.Bits << Part.Space;
      if (getsPlaceholder(Operand, Part))
        Names.push_back(Part.Text);
      else
        OS << '=' << Part.Text;
    }
  }
  return Shape;
}

static Rewrite insertPlaceholders(Rewrite Statement) {
  unsigned Count = 0;
  for (PTXOperand &Operand : Statement.Operands)
    for (PTXValue &Part : Operand.Parts)
      if (getsPlaceholder(Operand, Part))
        Part.Text = (PlaceholderPrefix + Twine(Count++)).str();
  return Statement;
}

Snippets::Snippets(Backend &Compiler, LLVMContext &Ctx)
    : Compiler(Compiler), M("", Ctx), Lifter(std::in_place, M, Compiler.Opts) {}

Error Snippets::request(const Rewrite &Statement, const BlockSupport &Support) {
  SmallVector<std::string> Names;
  auto [Entry, IsNew] =
      ByShape.try_emplace(getShape(Statement, Support, Names));
  Snippet &Made = Entry->second;
  if (IsNew) {
    IRBuilder<> B(Compiler.addFunction(M));
    Function &F = *B.GetInsertBlock()->getParent();
    RegisterFile ByName(B);
    cantFail(callEmulation(B, insertPlaceholders(Statement), Support, ByName,
                           Lifter->Library));
    B.CreateRetVoid();
    Made.Failure = toString(Lifter->inlineEmulations(F));
    if (Made.Failure.empty())
      Pending.push_back(&Made);
    else
      F.eraseFromParent();
  }
  return Made.Failure.empty() ? Error::success()
                              : createStringError(Made.Failure);
}

void Snippets::compileAll() {
  Lifter.reset();
  if (Pending.empty())
    return;
  std::string Compiled = Compiler.generatePTX(M);
  std::string End = Compiler.getFreeName("end");
  auto Next = Pending.begin();
  bool ReturnsEarly = false;
  PTXReader Reader(Compiled);
  while (const PTXStatement *S = Reader.next()) {
    bool EndsFunction =
        S->Kind == PTXStatement::Close && Reader.getDepth() == 0;
    if (Reader.getDepth() == 0 && !EndsFunction)
      continue;
    // After an error, which it has reported, the backend adds a function.
    if (Next == Pending.end())
      return;
    SpliceCode &Code = (*Next)->Code;
    if (S->Opcode == "ret") {
      StringRef Rest =
          StringRef(Compiled).substr(S->Text.end() - Compiled.data());
      if (takeToken(Rest) == "}")
        continue;
      ReturnsEarly = true;
      Compiler.append("bra " + End + ";", Code);
      continue;
    }
    if (EndsFunction && std::exchange(ReturnsEarly, false))
      Compiler.append(End + ":", Code);
    Compiler.append(S->Text, Code);
    Next += EndsFunction;
  }
}

std::string Snippets::getCode(const Rewrite &Statement,
                              const BlockSupport &Support) const {
  SmallVector<std::string> Names;
  std::string Shape = getShape(Statement, Support, Names);
  return ByShape.at(Shape).Code.fill(Names);
}
