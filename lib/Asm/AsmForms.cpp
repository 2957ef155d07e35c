//===- AsmForms.cpp - Our forms in inline PTX -----------------------------===//

#include "Asm/AsmForms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace nvptx_ext;

/// The order of the types matters, and that of the other modifiers does not.
static std::string canonicalize(StringRef Opcode) {
  SmallVector<StringRef> Parts(split(Opcode, '.'));
  auto *Flags =
      std::stable_partition(Parts.begin(), Parts.end(), [](StringRef Part) {
        return any_of(getFormats(), [&](const FormatInfo &Format) {
          return Part.starts_with(Format.PTX);
        });
      });
  sort(Flags, Parts.end());
  return join(Parts, ".");
}

const Form *nvptx_ext::findCvtForm(StringRef Opcode) {
  if (!Opcode.starts_with("cvt."))
    return nullptr;
  static const auto Index = [] {
    StringMap<const Form *> ByOpcode;
    for (const Form &F : getForms()) {
      if (!F.Mnemonic.starts_with("cvt."))
        continue;
      ByOpcode[canonicalize(F.Mnemonic)] = &F;
      // ptxas takes a rounding that has no effect on a widening of bfloat, and
      // none at all between half and bfloat.
      if (F.Op.Source == BFloat && F.Op.Rounding == FPRoundingMode::NONE)
        for (StringRef Rounding : {".rn", ".rz", ".rm", ".rp"})
          ByOpcode[canonicalize((F.Mnemonic + Rounding).str())] = &F;
    }
    for (StringRef Types : {".f16.bf16", ".bf16.f16"})
      ByOpcode[canonicalize(("cvt" + Types).str())] =
          ByOpcode.lookup(canonicalize(("cvt.rn" + Types).str()));
    return ByOpcode;
  }();
  return Index.lookup(canonicalize(Opcode));
}

SmallVector<const Form *> nvptx_ext::findCvtForms(ArrayRef<PTXToken> Tokens) {
  SmallVector<const Form *> Forms;
  for (const PTXToken &Token : Tokens)
    if (const Form *F = findCvtForm(Token.Text))
      Forms.push_back(F);
  return Forms;
}
