//===- Traps.cpp - Functions that trap in the place of their code ---------===//

#include "Retarget/Traps.h"
#include "Target/Wording.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace nvptx_ext;

/// The message is the argument of "%s\n", since a name may hold a percent sign.
static std::string declareMessage(StringRef Variable, StringRef Message) {
  std::string Bytes = "37,115,10,0,";
  for (unsigned char Byte : Message)
    Bytes += utostr(Byte) + ",";
  return (".extern .func (.param .b32 count) vprintf(.param .b64 format, "
          ".param .b64 values); .global .b8 " +
          Variable + "[" + Twine(Message.size() + 5) + "] = {" + Bytes + "0}; ")
      .str();
}

/// Only the first thread of the grid prints and traps. The others return, so
/// that they cannot end the kernel before the message is out.
static std::string printAndTrap(StringRef Variable) {
  std::string Code = "{ .reg .b32 %id; .reg .b64 %at; .reg .pred %other; ";
  for (StringRef Index : {"%tid", "%ctaid"})
    for (StringRef Axis : {".x", ".y", ".z"})
      Code += ("mov.u32 %id, " + Index + Axis +
               "; setp.ne.u32 %other, %id, 0; @%other ret; ")
                  .str();
  return (Code +
          ".local .align 8 .b8 values[8]; .param .b32 count; "
          ".param .b64 format; .param .b64 list; cvta.global.u64 %at, " +
          Variable +
          "; st.param.b64 [format], %at; add.u64 %at, %at, 4; "
          "st.local.u64 [values], %at; cvta.local.u64 %at, values; "
          "st.param.b64 [list], %at; call (count), vprintf, (format, list); "
          "trap; }")
      .str();
}

static void erase(EditedText &Output, StringRef Part) {
  Output.replace(Part, std::string(Part.count('\n'), '\n'));
}

/// Erases the directives that ask for clusters, with their numbers.
static void eraseClusters(EditedText &Output, const PTXStatement &Header) {
  bool IsErasing = false;
  for (StringRef Rest = Header.OperandText, Token;
       !(Token = takeToken(Rest)).empty();) {
    if (Token[0] == '.')
      IsErasing = Token.contains("cluster");
    if (IsErasing)
      erase(Output, Token);
  }
}

/// Labels and declarations stay, because debug information names them.
void nvptx_ext::replaceWithTrap(EditedText &Output, const PTXFunction &F,
                                StringRef Reason) {
  std::string Variable = "__nvptx_ext_reason" + utohexstr(xxh3_64bits(F.Name));
  PTXReader Reader(F.Text);
  while (const PTXStatement *S = Reader.next()) {
    if (isFunctionHeader(*S) && F.IsKernel) {
      Output.replace(
          S->Text.take_front(0),
          declareMessage(Variable, ("nvptx-ext: error: the kernel " + F.Name +
                                    " cannot run, because " + Reason)
                                       .str()));
      eraseClusters(Output, *S);
    } else if (S->Kind == PTXStatement::Instruction) {
      erase(Output, S->Text);
    } else if (S->Opcode.starts_with(".shared") && S->Text.ends_with("];")) {
      // ptxas counts it even if it is unused.
      Output.replace(S->Text.substr(S->Text.find('[')), "[1];");
    } else if (S->Kind == PTXStatement::Close && Reader.getDepth() == 0) {
      Output.replace(S->Text.take_front(0),
                     F.IsKernel ? printAndTrap(Variable) : "trap;");
    }
  }
}

std::string nvptx_ext::replaceWithTraps(StringRef Text,
                                        const StringMap<std::string> &Reasons) {
  EditedText Output(Text);
  for (const PTXFunction &F : PTXModule(Text).Functions)
    if (auto Reason = Reasons.find(F.Name); Reason != Reasons.end())
      replaceWithTrap(Output, F, Reason->second);
  return std::move(Output.finish());
}
