//===- Edits.cpp - A text with some parts replaced ------------------------===//

#include "Retarget/Edits.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

EditedText::EditedText(StringRef Original)
    : Original(Original),
      LineEnd(Original.split('\n').first.ends_with("\r") ? "\r\n" : "\n"),
      Copied(Original.begin()) {}

void EditedText::replace(StringRef Part, StringRef With) {
  assert(Part.begin() >= Copied && "the edits are out of order");
  Text.append(Copied, Part.begin());
  Copied = Part.end();
  ListSeparator Separator(LineEnd);
  for (StringRef Line : split(With, '\n'))
    Text.append(StringRef(Separator)).append(Line.rtrim('\r'));
}

std::string &EditedText::finish() {
  return Text.append(std::exchange(Copied, Original.end()), Original.end());
}
