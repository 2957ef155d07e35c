//===- CxxCompiler.cpp - wrap in front of GCC or Clang --------------------===//

#include "Target/Wording.h"
#include "Wrap/Compilers.h"
#include "Wrap/HostObject.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
struct CxxCommand {
  /// With the contents of its response files.
  Arguments Words;
  struct Input {
    size_t Index;
    /// What -x has said, or "none".
    std::string Language;
    bool IsSource;
  };
  std::vector<Input> Inputs;
  std::string Output;
};
} // namespace

static bool takesNextWord(StringRef Option) {
  return Option.starts_with("-X") ||
         is_contained(
             {"-o",        "-x",         "-D",           "-U",       "-I",
              "-L",        "-l",         "-B",           "-T",       "-u",
              "-e",        "-z",         "-MF",          "-MT",      "-MQ",
              "-MJ",       "-include",   "-include-pch", "-imacros", "-isystem",
              "-iquote",   "-idirafter", "-isysroot",    "-target",  "-mllvm",
              "--sysroot", "--param",    "-dumpbase",    "-dumpdir"},
             Option);
}

static Expected<CxxCommand> readCommand(const Arguments &Given) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Expanded;
  for (const std::string &Word : Given)
    Expanded.push_back(Word.c_str());
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Expanded))
    return E;
  CxxCommand Command{{Expanded.begin(), Expanded.end()}, {}, ""};
  std::string Language = "none";
  for (size_t I = 1; I < Command.Words.size(); ++I) {
    StringRef Word = Command.Words[I], Suffix = sys::path::extension(Word);
    if (Word == "-" || !Word.starts_with("-")) {
      if (Language == "cuda" || (Language == "none" && Suffix == ".cu"))
        return makeError("wrap adds cubins only to what nvcc compiles; give "
                         "Clang our plugin for {0}",
                         Word);
      Command.Inputs.push_back(
          {I, Language,
           Language != "none" || is_contained({".c", ".cc", ".cp", ".cpp",
                                               ".cxx", ".c++", ".i", ".ii"},
                                              Suffix.lower())});
      continue;
    }
    StringRef Value = takesNextWord(Word) && I + 1 < Command.Words.size()
                          ? StringRef(Command.Words[++I])
                          : Word.substr(2);
    if (Word.starts_with("-o"))
      Command.Output = Value;
    else if (Word.starts_with("-x"))
      Language = Value;
  }
  return Command;
}

static Error compileOnly(const WrapOptions &Options, StringRef Folder,
                         const Arguments &Given, const CxxCommand &Command) {
  Arguments Objects;
  for (const CxxCommand::Input &Each : Command.Inputs)
    if (Each.IsSource)
      Objects.push_back(Command.Output.empty()
                            ? sys::path::stem(Command.Words[Each.Index]).str() +
                                  ".o"
                            : Command.Output);
  return removeOnFailure(compileHostObjects(Options, Folder, Given, Objects),
                         Objects);
}

/// Compiles each source on its own, so that its object can be changed.
static Error compileAndLink(const WrapOptions &Options, StringRef Folder,
                            const CxxCommand &Command) {
  Arguments Link = Command.Words, Common = Command.Words;
  for (const CxxCommand::Input &Each : reverse(Command.Inputs))
    Common.erase(Common.begin() + Each.Index);
  for (const CxxCommand::Input &Each : reverse(Command.Inputs)) {
    if (!Each.IsSource)
      continue;
    std::string Object = (Folder + "/" + Twine(Each.Index) + ".o").str();
    Arguments Compile = Common;
    Compile.insert(Compile.end(),
                   {"-Wno-unused-command-line-argument", "-c", "-x",
                    Each.Language, Command.Words[Each.Index]});
    // GCC takes only one -o.
    for (size_t I = Common.size(); I-- > 1;)
      if (StringRef(Compile[I]).starts_with("-o"))
        Compile.erase(Compile.begin() + I,
                      Compile.begin() + I + 1 + (Compile[I] == "-o"));
    Compile.insert(Compile.end(), {"-o", Object});
    if (Error E = compileHostObjects(Options, Folder, Compile, {Object}))
      return E;
    Link[Each.Index] = Object;
    Link.insert(Link.begin() + Each.Index, {"-x", "none"});
  }
  if (Link != Command.Words)
    Link.emplace_back("-Wno-unused-command-line-argument");
  return runTool(Link);
}

Error nvptx_ext::runCxxCompiler(const WrapOptions &Options, StringRef Folder,
                                const Arguments &Given) {
  if (Options.GPUs.empty())
    return runTool(Given);
  Expected<CxxCommand> Command = readCommand(Given);
  if (!Command)
    return Command.takeError();
  auto Has = [&](StringRef Option) {
    return is_contained(Command->Words, Option);
  };
  bool MakesNoObject =
      any_of(std::array{"-E", "-S", "-M", "-MM", "-fsyntax-only", "-###"},
             Has) ||
      none_of(Command->Inputs, [](const CxxCommand::Input &Each) {
        return Each.IsSource && !StringRef(Each.Language).ends_with("-header");
      });
  if (MakesNoObject)
    return runTool(Given);
  return Has("-c") ? compileOnly(Options, Folder, Given, *Command)
                   : compileAndLink(Options, Folder, *Command);
}
