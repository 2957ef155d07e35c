//===- Step.cpp - One run of a tool of nvcc -------------------------------===//

#include "Wrap/Step.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace nvptx_ext;

Arguments nvptx_ext::splitIntoWords(StringRef Line) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

StringRef nvptx_ext::findOption(const Arguments &Words, StringRef Prefix) {
  for (StringRef Word : reverse(Words))
    if (Word.consume_front(Prefix))
      return Word;
  return "";
}

/// The index of the last \p Option that has a value, or else the number of
/// words.
static size_t findIndex(const Arguments &Words, StringRef Option) {
  for (size_t I = Words.size() - 1; I-- > 0;)
    if (Words[I] == Option)
      return I;
  return Words.size();
}

StringRef nvptx_ext::findValue(const Arguments &Words, StringRef Option) {
  size_t Index = findIndex(Words, Option);
  return Index == Words.size() ? StringRef() : Words[Index + 1];
}

size_t Step::findInput() const {
  size_t Output = findIndex(Words, "-o");
  // nvcc 13.5 puts options between the preprocessed source of cicc and its -o.
  for (size_t I : reverse(seq(Output)))
    if (StringRef(Words[I]).ends_with(".cpp1.ii"))
      return I;
  // The input of ptxas stands in front of -o, or else last.
  return Output - 1;
}

void Step::setOutput(StringRef Path) {
  if (size_t Option = findIndex(Words, "-o"); Option != Words.size())
    Words[Option + 1] = Path;
  else
    Words.insert(Words.end(), {"-o", Path.str()});
}

static StringRef getArchOption(const Step &S) {
  return S.isLink() ? "--arch=" : "-arch=";
}

std::optional<OffloadArch> Step::getArch() const {
  StringRef Name = findOption(Words, getArchOption(*this));
  return OffloadArch::parse(("sm_" + Name.split('_').second).str());
}

void Step::setArch(OffloadArch Arch) {
  for (std::string &Word : Words)
    if (StringRef(Word).starts_with(getArchOption(*this)))
      Word = getArchOption(*this).str() + Arch.getName();
}

std::string nvptx_ext::getCompanion(StringRef Original, const Twine &Suffix) {
  return (getVariable(FolderVariable) + "/" + utohexstr(xxh3_64bits(Original)) +
          Suffix)
      .str();
}

Error Step::remember(const Twine &Key) const {
  return writeFile(getCompanion(Key.str(), ".step"),
                   join(Words, StringRef("\0", 1)));
}

std::optional<Step> Step::recall(const Twine &Key) {
  std::optional<std::string> Note =
      expectedToOptional(readFile(getCompanion(Key.str(), ".step")));
  if (!Note)
    return std::nullopt;
  Step Recalled;
  for (StringRef Word : split(*Note, '\0'))
    Recalled.Words.emplace_back(Word);
  return Recalled;
}
