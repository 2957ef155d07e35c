//===- Catalogue.cpp - What a target lacks, and what replaces it ----------===//

#include "Import/PTX/Catalogue.h"
#include "Target/FP8Arithmetic.h"
#include "Target/Products.h"
#include "llvm/ADT/StringExtras.h"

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

const Missing *Catalogue::findMissing(StringRef Opcode, unsigned NumOperands) {
  SmallString<64> Key(Opcode);
  Key.push_back(static_cast<char>(std::min(NumOperands, 9U)));
  auto [Entry, IsNew] = Known.try_emplace(Key);
  std::optional<Missing> &Lack = Entry->second;
  if (IsNew) {
    if (const Form *F = findCvtForm(Opcode)) {
      if (!F->Needs.isMetBy(Target))
        Lack.emplace(Missing{F->Mnemonic.str(), F->Needs, true});
    } else if (const Product *P = findProduct(Opcode)) {
      if (!P->Needs.isMetBy(Target))
        Lack.emplace(
            Missing{P->Mnemonic.str(), P->Needs, canEmulateProducts(Target)});
    } else if (const FP8Arithmetic *A = findFP8Arithmetic(Opcode)) {
      if (!A->Needs.isMetBy(Target))
        Lack.emplace(Missing{Opcode.str(), A->Needs, true});
    } else if (const StatementRule *Rule =
                   findUnmetRule(Opcode, NumOperands, Target)) {
      Lack.emplace(Missing{Opcode.str(), Rule->Needs, false,
                           findRespelling(Opcode, Target),
                           findEmulations(Opcode, Target)});
    }
  }
  return Lack ? &*Lack : nullptr;
}

const Missing *Catalogue::findMissing(const PTXStatement &S) {
  // A target that we do not know may have anything.
  if (!Target.Arch)
    return nullptr;
  bool IsInstruction = S.Kind == PTXStatement::Instruction;
  if (const Missing *Lack = IsInstruction || S.Opcode.starts_with(".reg.")
                                ? findMissing(S.Opcode, S.NumOperands)
                                : nullptr)
    return Lack;
  // Only these name special registers, or have directives within them.
  if (IsInstruction ? S.getStem() != "mov" && S.getStem() != "cvt"
                    : !S.Opcode.ends_with(".entry"))
    return nullptr;
  for (StringRef Rest = S.OperandText, Word; !(Word = takeToken(Rest)).empty();)
    if (Word[0] == (IsInstruction ? '%' : '.'))
      if (const Missing *Lack = findMissing(Word.rtrim("0123456789"), 0))
        return Lack;
  return nullptr;
}

std::optional<Rewrite> Catalogue::findRewrite(const PTXStatement &S,
                                              const PTXOperands &Operands) {
  Rewrite New;
  New.Opcode = S.Opcode.str();
  New.Operands = Operands;
  const Missing *Lack = findMissing(S);
  // A special register, or a directive of a kernel, has no replacement.
  if (!S.IsComplete || Lack != findMissing(S.Opcode, S.NumOperands))
    return std::nullopt;
  for (; Lack && Lack->Respelled;
       Lack = findMissing(New.Opcode, New.Operands.size())) {
    const Respelling &Step = *Lack->Respelled;
    New.IsPortable &= Step.IsPortable;
    if (Step.DropsStatement) {
      New.Kind = Rewrite::Dropped;
      return New;
    }
    New.Opcode = Step.respell(New.Opcode);
    if (!Step.Before.empty())
      New.Before = Step.Before;
    if (!Step.After.empty())
      New.After = Step.After;
    if (Step.DropsLastOperand && !New.Operands.empty())
      New.Operands.pop_back();
  }
  if (!Lack)
    return New;
  New.Kind = Lack->IsTranslated ? Rewrite::Translated : Rewrite::Emulated;
  for (const Emulation *Record : Lack->Emulations)
    if (!New.Record && fitsOperands(*Record, New.Opcode, New.Operands))
      New.Record = Record;
  if (!Lack->IsTranslated && !New.Record)
    return std::nullopt;
  return New;
}

std::string Rewrite::addFences(const Twine &Code, StringRef Guard) const {
  std::string Text = Code.str();
  if (!Before.empty())
    Text = (Guard + Before + ";\n\t" + Text).str();
  return After.empty() ? Text : (Text + "\n\t" + Guard + After + ";").str();
}

std::string Rewrite::spell(const PTXStatement &S) const {
  if (Kind == Dropped)
    return "";
  std::string Guard = S.spellGuard(), Text = Guard + Opcode;
  for (const PTXOperand &Operand : Operands)
    Text += (&Operand == Operands.begin() ? " " : ", ") + Operand.Text;
  return addFences(Text + ";", Guard);
}
