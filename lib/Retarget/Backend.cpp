//===- Backend.cpp - Compiling IR to code that can be spliced -------------===//

#include "Retarget/Backend.h"
#include "CodeGen/Machine.h"
#include "CodeGen/Pipelines.h"
#include "Compat/LLVMVersion.h"
#include "IR/Emulation.h"
#include "Import/PTX/Reader.h"
#include "nvptx-ext/Extension.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

std::string SpliceCode::fill(ArrayRef<std::string> Names) const {
  std::string Filled;
  StringRef Rest = Text, Before;
  for (unsigned Index : Placeholders) {
    std::tie(Before, Rest) = Rest.split('\0');
    Filled.append(Before).append(Names[Index]);
  }
  return Filled.append(Rest);
}

Backend::Backend(StringRef File, const Options &Opts) : Opts(Opts) {
  while (File.contains(Prefix)) {
    Suffix += 'x';
    Prefix = "%ext" + Suffix + "_";
  }
}

Error Backend::start() {
  if (Machine)
    return Error::success();
  extendBackend();
  return createMachine(Triple("nvptx64-nvidia-cuda"), Opts).moveInto(Machine);
}

BasicBlock *Backend::addFunction(Module &M) {
  LLVMContext &Ctx = M.getContext();
  // In a module for NVPTX, LLVM makes the name unique without a dot.
  if (M.empty()) {
    M.setTargetTriple(toModuleTriple(Machine->getTargetTriple()));
    M.setDataLayout(Machine->createDataLayout());
  }
  Function *F = Function::Create(
      FunctionType::get(Type::getVoidTy(Ctx), /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "code", M);
  F->setConvergent();
  return BasicBlock::Create(Ctx, "", F);
}

static bool declaresHelper(const PTXStatement &S) {
  for (StringRef Rest = S.OperandText, Token;
       !(Token = takeToken(Rest)).empty();)
    if (isHelper(Token))
      return true;
  return false;
}

/// The text of \p First, which \p Reader has just read, and of its body.
static StringRef takeDefinition(const PTXStatement &First, PTXReader &Reader) {
  StringRef Start = First.Text, Last = Start;
  if (!First.IsComplete)
    do
      Last = Reader.next()->Text;
    while (Reader.getDepth() > 0);
  return StringRef(Start.begin(), Last.end() - Start.begin());
}

std::string Backend::generatePTX(Module &M) {
  for (GlobalValue &Each : M.global_values())
    if (isHelper(Each.getName()))
      Each.setName(Each.getName() + Suffix);
  if (!canExtendBackend())
    lowerToInlineAsm(M, Opts);
  std::string Compiled = emitPTX(*Machine, M, Opts), Rest;
  if (!StringRef(Compiled).contains(HelperPrefix))
    return Compiled;
  const char *Copied = Compiled.data();
  PTXReader Reader(Compiled);
  while (const PTXStatement *S = Reader.next()) {
    if (Reader.getDepth() != 0 || !declaresHelper(*S))
      continue;
    bool IsNew = KnownHelpers.insert(S->Text).second;
    StringRef Definition = takeDefinition(*S, Reader);
    if (IsNew)
      Helpers += (Definition + "\n").str();
    Rest.append(std::exchange(Copied, Definition.end()), Definition.begin());
  }
  return Rest.append(Copied);
}

void Backend::append(StringRef Statement, SpliceCode &Code) const {
  if (!Code.Text.empty())
    Code.Text += "\n\t";
  while (!Statement.empty()) {
    StringRef Before = Statement, Token = takeToken(Statement);
    Code.Text += Before.take_front(Token.begin() - Before.begin());
    if (unsigned Index = 0;
        Token.starts_with(PlaceholderPrefix) &&
        to_integer(Token.drop_front(PlaceholderPrefix.size()), Index)) {
      Code.Text += '\0';
      Code.Placeholders.push_back(Index);
    } else if (Token.starts_with("$L__") ||
               is_contained({"%p", "%rs", "%r", "%rd", "%f", "%fd"},
                            Token.rtrim("0123456789"))) {
      Code.Text += getFreeName(Token.drop_front());
    } else {
      Code.Text += Token;
    }
  }
}
