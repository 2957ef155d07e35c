//===- BlockWriter.cpp - Writing a block of PTX from templates ------------===//

#include "Ops/Remainder/BlockWriter.h"
#include "IR/Asm.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace nvptx_ext;

void BlockWriter::bind(StringRef Name, const Twine &Text) {
  Bindings[Name] = Text.str();
}

void BlockWriter::bind(StringRef Name, const APFloat &Value) {
  bind(Name, formatFloatLiteral(Value.bitcastToAPInt()));
}

void BlockWriter::alias(StringRef Name, StringRef Other) {
  bind(Name, Bindings.at(Other));
}

std::string BlockWriter::expand(StringRef Text) const {
  std::string Result;
  while (!Text.empty()) {
    auto [Plain, Rest] = Text.split('$');
    Result += Plain;
    StringRef Name = Rest.take_while(isAlnum);
    if (!Name.empty())
      Result += Bindings.at(Name);
    Text = Rest.drop_front(Name.size());
  }
  return Result;
}

/// ptxas fails if a name that is local to the block hides a global. So local
/// names get the prefix %_, which no global and no register of NVPTX has.
static void printWithLocalNames(StringRef Code, raw_ostream &OS) {
  auto IsInWord = [](char C) {
    return isAlnum(C) || is_contained({'.', '%', '_'}, C);
  };
  while (!Code.empty()) {
    StringRef Word =
        IsInWord(Code[0]) ? Code.take_while(IsInWord) : Code.take_front();
    if (isAlpha(Word[0]) && !Word.contains('.') && Word != "bra" &&
        Word != "call")
      OS << "%_";
    OS << Word;
    Code = Code.drop_front(Word.size());
  }
}

void BlockWriter::emit(StringRef Lines) {
  for (StringRef Line : split(Lines.trim(), '\n')) {
    Line = Line.trim();
    StringRef Comment = Line.substr(Line.find("//"));
    OS << (Line.ends_with(":") ? "" : "\t");
    printWithLocalNames(expand(Line.drop_back(Comment.size())), OS);
    OS << Comment << '\n';
  }
}
