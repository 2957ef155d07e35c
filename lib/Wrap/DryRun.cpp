//===- DryRun.cpp - What nvcc says that it would do -----------------------===//

#include "Wrap/DryRun.h"
#include "Wrap/Step.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace nvptx_ext;

DryRun::DryRun(StringRef Listing) {
  for (StringRef Line : split(Listing, '\n')) {
    if (!Line.consume_front("#$ ") || Line.trim().empty())
      continue;
    auto [Name, Value] = Line.split('=');
    if (Name == Line || Name.contains(' '))
      Commands.push_back(splitIntoWords(Line));
    // nvcc only echoes the user's variables, and adds quotes.
    else if (!Name.starts_with("NVCC_"))
      Variables.emplace_back(Name, Value);
  }
}

size_t DryRun::count(StringRef Name) const {
  return count_if(Commands, [&](const Arguments &Words) {
    return sys::path::filename(Words[0]) == Name;
  });
}

static bool runsHostCompiler(const Arguments &Words) {
  return is_contained(Words, "-x");
}

std::string DryRun::findHostCompiler() const {
  auto Found = find_if(Commands, runsHostCompiler);
  return Found == Commands.end() ? "" : Found->front();
}

size_t DryRun::countHostCompiles() const {
  return count_if(Commands, [](const Arguments &Words) {
    return runsHostCompiler(Words) && is_contained(Words, "-c");
  });
}

unsigned DryRun::findRelease() const {
  unsigned Major = 0;
  for (const Arguments &Words : Commands)
    if (to_integer(findOption(Words, "-D__CUDACC_VER_MAJOR__="), Major))
      break;
  return Major;
}

Arguments DryRun::findProducts() const {
  Arguments Products;
  StringSet<> NamedLater;
  for (const Arguments &Words : reverse(Commands)) {
    StringRef Output = Words[0] == "fatbinary" ? findOption(Words, "--create=")
                                               : findValue(Words, "-o");
    // With --keep, nvcc also writes out a fatbin that it embeds.
    bool IsEmbedded = !findOption(Words, "--embedded-fatbin=").empty();
    if (!Output.empty() && !IsEmbedded && !NamedLater.contains(Output))
      Products.emplace_back(Output);
    for (StringRef Word : Words)
      NamedLater.insert(Word.contains(",file=") ? Word.split(",file=").second
                                                : Word);
  }
  return Products;
}
