//===- Catalogue.cpp - What a target lacks, and what replaces it ----------===//

#include "Import/PTX/Catalogue.h"
#include "Import/PTX/Template.h"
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
                           findReplacements(Opcode, Target)});
    }
  }
  return Lack ? &*Lack : nullptr;
}

const Missing *Catalogue::findMissing(const PTXStatement &S) {
  // A target that we do not know may have anything.
  if (!Target.Arch)
    return nullptr;
  bool IsInstruction = S.Kind == PTXStatement::Instruction;
  if (const Missing *Lack =
          IsInstruction ? findMissing(S.Opcode, S.NumOperands) : nullptr)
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

/// Puts each statement of \p Text on a line of its own.
std::optional<std::string> Catalogue::replaceWithin(StringRef Text) {
  SmallVector<std::string> Lines;
  PTXReader Reader(Text);
  while (const PTXStatement *S = Reader.next()) {
    const Missing *Lack = findMissing(*S);
    std::optional<std::string> Line =
        Lack ? replace(*S, *Lack, Reader) : S->Text.str();
    if (!Line)
      return std::nullopt;
    Lines.push_back(std::move(*Line));
  }
  if (errorToBool(Reader.finish()))
    return std::nullopt;
  return join(Lines, "\n\t");
}

std::optional<std::string> Catalogue::replace(const PTXStatement &S,
                                              const Missing &Lack,
                                              PTXReader &Scopes) {
  if (!S.IsComplete)
    return std::nullopt;
  // Only a warp's product cannot run where its guard is false.
  if (Lack.IsTranslated)
    return S.Guard.empty() || S.getStem() != "mma"
               ? S.Text.str()
               : branchAround(S, S.Opcode + S.OperandText + ";");
  for (const auto &[Record, Parts] : Lack.Replacements)
    if (std::optional<std::string> Text =
            fillTemplate(*Record, Parts, S, Scopes))
      if (std::optional<std::string> Whole = replaceWithin(*Text))
        return Whole;
  return std::nullopt;
}
