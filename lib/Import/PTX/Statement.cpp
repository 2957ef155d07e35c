//===- Statement.cpp - The tokens and the statements of PTX ---------------===//

#include "Import/PTX/Statement.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

void nvptx_ext::skipBlanks(StringRef &Text) {
  while (true) {
    Text = Text.drop_while(isSpace);
    if (Text.starts_with("//"))
      Text = Text.substr(Text.find('\n'));
    else if (Text.starts_with("/*"))
      Text = Text.substr(Text.find("*/", 2)).substr(2);
    else
      return;
  }
}

static size_t measureWord(StringRef Text) {
  size_t Length = 0;
  while (Length < Text.size()) {
    StringRef Word = Text.take_front(Length), Rest = Text.drop_front(Length);
    char C = Rest.front();
    if (Rest.starts_with("${"))
      Length += Rest.take_until([](char C) { return C == '}' || isSpace(C); })
                    .size() +
                1;
    else if (Rest.starts_with("::") || Rest.starts_with("$$"))
      Length += 2;
    else if (isAlnum(C) || C == '_' || C == '%' || C == '.' || C == '$' ||
             // The modifier sp::2:4 does not end a label.
             (C == ':' && Word.ends_with("::2")) ||
             // The sign of the exponent in 1.5e-3.
             ((C == '+' || C == '-') && Word.consume_back_insensitive("e") &&
              !Word.empty() &&
              Word.find_first_not_of("0123456789.") == StringRef::npos))
      ++Length;
    else
      break;
  }
  return Length;
}

static size_t measureString(StringRef Text) {
  size_t Length = 1;
  while (Length < Text.size() && Text[Length] != '"' && Text[Length] != '\n')
    Length += Text[Length] == '\\' ? 2 : 1;
  return Length + 1;
}

StringRef nvptx_ext::takeToken(StringRef &Text) {
  skipBlanks(Text);
  StringRef Token = Text.take_front(
      Text.starts_with('"') ? measureString(Text)
                            : std::max<size_t>(measureWord(Text), 1));
  Text = Text.drop_front(Token.size());
  return Token;
}

static StringRef peekToken(StringRef Text) { return takeToken(Text); }

static bool isModifier(StringRef Token) {
  return Token.size() > 1 && Token[0] == '.' && isAlpha(Token[1]);
}

/// These directives have no semicolon. They take numbers and strings, and names
/// where \p Previous asks for one.
static void skipArguments(StringRef &Rest, StringRef Previous) {
  while (true) {
    StringRef Next = peekToken(Rest);
    if (Next.empty() ||
        !(isDigit(Next[0]) || StringRef("\",+").contains(Next[0]) ||
          is_contained({".target", ",", "function_name"}, Previous)))
      return;
    Previous = takeToken(Rest);
  }
}

/// The text of another language stands between .source_begin and .source_end.
/// Returns false if the closing brace is missing.
static bool skipSourceSection(StringRef &Rest) {
  int Depth = 0;
  for (StringRef Token; !(Token = takeToken(Rest)).empty();) {
    if (Token == ".source_begin")
      Rest = Rest.substr(Rest.find(".source_end"));
    Depth += (Token == "{") - (Token == "}");
    if (Depth <= 0)
      return true;
  }
  return false;
}

/// Up to a semicolon, which it takes, or to a brace that is not its own.
static void takeOperands(StringRef &Rest, PTXStatement &S) {
  const char *Start = Rest.data();
  // A brace after a directive starts a body, unless it holds initial values.
  bool TakesLists = S.Kind == PTXStatement::Instruction;
  bool IsInBrackets = false;
  size_t Depth = 0;
  for (StringRef After = Rest;; Rest = After) {
    StringRef Token = takeToken(After);
    char C = Token.empty() ? ';' : Token[0];
    if (C == ';' || (C == '{' && !TakesLists) || (C == '}' && Depth == 0)) {
      S.OperandText = StringRef(Start, Rest.data() - Start);
      S.IsComplete = Token == ";";
      if (S.IsComplete)
        Rest = After;
      return;
    }
    TakesLists |= C == '=';
    Depth += (C == '{') - (C == '}');
    IsInBrackets = C == '[' || (IsInBrackets && C != ']');
    S.NumOperands =
        std::max(S.NumOperands, 1U) + (C == ',' && Depth == 0 && !IsInBrackets);
  }
}

std::optional<PTXStatement> PTXStatement::take(StringRef &Rest) {
  skipBlanks(Rest);
  if (Rest.empty())
    return std::nullopt;
  const char *Start = Rest.data();
  PTXStatement S;
  StringRef First = takeToken(Rest);
  if (First == "@") {
    S.Guard = takeToken(Rest);
    S.IsGuardNegated = S.Guard == "!";
    if (S.IsGuardNegated)
      S.Guard = takeToken(Rest);
    First = takeToken(Rest);
  }
  S.Opcode = First;
  if (First == "{" || First == "}") {
    S.Kind = First == "{" ? Open : Close;
  } else if (First == ";") {
    S.Kind = Directive;
  } else if (First == "#") {
    S.Kind = Directive;
    Rest = Rest.substr(Rest.find('\n'));
  } else if (First == ".nv_intermediate_source_section") {
    S.Kind = Directive;
    S.IsComplete = skipSourceSection(Rest);
  } else if (is_contained({".version", ".target", ".address_size", ".file",
                           ".loc", ".loc_intermediate"},
                          First)) {
    S.Kind = Directive;
    skipArguments(Rest, First);
    S.OperandText = StringRef(First.end(), Rest.data() - First.end());
  } else if (peekToken(Rest) == ":") {
    S.Kind = Label;
    takeToken(Rest);
  } else {
    S.Kind = First.starts_with('.') ? Directive : Instruction;
    while (isModifier(peekToken(Rest)))
      S.Opcode += takeToken(Rest);
    takeOperands(Rest, S);
  }
  S.Text = StringRef(Start, Rest.data() - Start);
  return S;
}

std::string PTXStatement::spellGuard() const {
  return Guard.empty() ? ""
                       : ((IsGuardNegated ? "@!" : "@") + Guard + " ").str();
}
