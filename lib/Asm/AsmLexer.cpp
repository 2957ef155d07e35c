//===- AsmLexer.cpp - The tokens of inline PTX ----------------------------===//

#include "Asm/AsmLexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

static StringRef skipBlanks(StringRef Text) {
  while (true) {
    Text = Text.ltrim();
    if (Text.starts_with("//"))
      Text = Text.split('\n').second;
    else if (Text.consume_front("/*"))
      Text = Text.split("*/").second;
    else
      return Text;
  }
}

static std::string takeWord(StringRef &Text) {
  std::string Word;
  while (!Text.empty()) {
    // LLVM prints $$ as $, and ${:uid} as one number throughout an asm.
    if (Text.consume_front("$$") || Text.consume_front("${:uid}")) {
      Word += '$';
    } else if (Text.consume_front("::")) {
      Word += "::";
    } else if (char C = Text.front();
               isAlnum(C) || StringRef("_%.").contains(C) ||
               // The sign of the exponent in 1.5e-3.
               (StringRef("+-").contains(C) && !Word.empty() &&
                toLower(Word.back()) == 'e' &&
                StringRef(Word).drop_back().find_first_not_of("0123456789.") ==
                    StringRef::npos)) {
      Word += C;
      Text = Text.drop_front();
    } else {
      break;
    }
  }
  return Word;
}

/// The N of $N, ${N} or ${N:r}. Empty if \p Text starts with none of those.
static StringRef takeOperand(StringRef &Text) {
  StringRef Rest = Text;
  if (!Rest.consume_front("$"))
    return "";
  bool HasBraces = Rest.consume_front("{");
  StringRef Number = Rest.take_while(isDigit);
  Rest = Rest.drop_front(Number.size());
  if (Number.empty() ||
      (HasBraces && !Rest.consume_front("}") && !Rest.consume_front(":r}")))
    return "";
  Text = Rest;
  return Number;
}

SmallVector<PTXToken> nvptx_ext::splitAsm(StringRef Text) {
  SmallVector<PTXToken> Tokens;
  while (!(Text = skipBlanks(Text)).empty()) {
    if (StringRef Number = takeOperand(Text); !Number.empty()) {
      Tokens.push_back({PTXToken::Operand, Number.str()});
    } else if (std::string Word = takeWord(Text); Word.empty()) {
      Tokens.push_back({PTXToken::Mark, Text.take_front().str()});
      Text = Text.drop_front();
    } else if (Word.size() > 1 && Word[0] == '.' && isAlpha(Word[1]) &&
               !Tokens.empty() && Tokens.back().Kind == PTXToken::Word) {
      // A modifier may stand apart from its opcode, as .b32 does from .reg.
      Tokens.back().Text += Word;
    } else {
      Tokens.push_back({PTXToken::Word, Word});
    }
  }
  return Tokens;
}
