//===- CommandLine.cpp - The options of nvptx-ext -------------------------===//

#include "Hosts/Command/CommandLine.h"
#include "Target/Wording.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"

using namespace llvm;
using namespace llvm::opt;
using namespace nvptx_ext;

namespace {
/// The visibilities of Options.td.
enum { ForRetarget = 1 << 1, ForWrap = 1 << 2, ForCompile = 1 << 3 };
} // namespace

#define OPTIONS_FILE "NVPTXExtGenOptions.inc"
#include "Compat/OptionTable.inc"

Expected<CommandLine> nvptx_ext::parseCommandLine(StringRef Command,
                                                  ArrayRef<std::string> Words) {
  SmallVector<const char *> Strings;
  for (const std::string &Word : Words)
    Strings.push_back(Word.c_str());
  InputArgList List(Strings.begin(), Strings.end());
  Visibility Mask(Command == "retarget" ? ForRetarget
                  : Command == "wrap"   ? ForWrap
                                        : ForCompile);
  OptionTable Table;
  CommandLine Line;
  for (unsigned Next = 0; Next < Words.size();) {
    const std::string &Word = Words[Next];
    // All that follows the compiler's name is the compiler's.
    if (Word == "--" || (Command == "wrap" && Word[0] != '-')) {
      append_range(Line.Inputs, Words.drop_front(Next + (Word == "--")));
      break;
    }
    std::unique_ptr<Arg> Given = Table.ParseOneArg(List, Next, Mask);
    if (!Given)
      return makeError("the option {0} needs a value", Word);
    switch (Given->getOption().getID()) {
    case OPT_INPUT:
      Line.Inputs.push_back(Word);
      break;
    case OPT_arch_EQ:
      Line.Targets.emplace_back(Given->getValue());
      break;
    case OPT_as_EQ:
      Line.As = Given->getValue();
      break;
    case OPT_library_EQ:
      Line.Libraries.emplace_back(Given->getValue());
      break;
    case OPT_o_EQ:
      Line.Output = Given->getValue();
      break;
    case OPT_ptx_EQ:
      Line.Version = Given->getValue();
      break;
    case OPT_emulate:
      Line.Emulates = true;
      break;
    case OPT_skip_unsupported:
      Line.SkipsUnsupported = true;
      break;
    case OPT_help:
      Line.AsksForHelp = true;
      break;
    default:
      if (Command == "wrap")
        return makeError(
            "wrap has no option {0}; those of the compiler follow its name",
            Word);
      Line.Others.push_back(Word);
    }
  }
  return Line;
}
