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
                   findUnmetRule(Opcode, NumOperands, Target, SourceSM)) {
      Lack.emplace(Missing{
          Opcode.str(), Rule->Needs,
          findTiledProduct(Opcode) && canEmulateProducts(Target),
          findRespelling(Opcode, Target), findEmulations(Opcode, Target)});
    } else if (ReplacesBarriers && hasAnyWord(Opcode, "mbarrier|hook")) {
      auto Records = findEmulations(Opcode, Target);
      if (!Records.empty())
        Lack.emplace(Missing{Opcode.str(), Records[0]->On, false, nullptr,
                             Records, /*IsNative=*/true});
    }
    if (Lack && !Lack->IsTranslated)
      for (const Emulation *Record :
           Lack->Respelled
               ? findEmulations(Lack->Respelled->respell(Opcode), Target)
               : Lack->Emulations)
        Lack->Shares = Record->Shares;
  }
  return Lack ? &*Lack : nullptr;
}

const Missing *Catalogue::findMissingWord(const PTXStatement &S,
                                          StringRef Word) {
  return Word[0] == (S.Kind == PTXStatement::Instruction ? '%' : '.')
             ? findMissing(Word.rtrim("0123456789"), 0)
             : nullptr;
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
    if (const Missing *Lack = findMissingWord(S, Word))
      return Lack;
  return nullptr;
}

unsigned Catalogue::findNeededSM(StringRef Text, bool OfProductsAlone) {
  unsigned Highest = 0;
  while (std::optional<PTXStatement> S = PTXStatement::take(Text))
    if (!OfProductsAlone || is_contained({"mma", "wmma"}, S->getStem()))
      if (const Missing *Lack = findMissing(*S))
        Highest = std::max(Highest, Lack->Needs.getFirstSM());
  return Highest;
}

unsigned Catalogue::findSMOfProducts(StringRef Text) {
  return findNeededSM(Text, /*OfProductsAlone=*/true);
}

unsigned Catalogue::findSourceSM(StringRef Text) {
  return findNeededSM(Text, Target.Arch && Target.Arch->getSM() < 75);
}

/// Takes the numbers that follow a directive. Returns whether each is 1.
static bool takeNumbers(StringRef &Rest) {
  bool AreOnes = true;
  for (StringRef After = Rest, Token; !(Token = takeToken(After)).empty() &&
                                      (isDigit(Token[0]) || Token == ",");
       Rest = After)
    AreOnes &= Token == "," || parseLiteral(Token, 'u', 32) == APInt(32, 1);
  return AreOnes;
}

std::optional<Rewrite> Catalogue::respellWords(const PTXStatement &S) {
  Rewrite New;
  const char *Copied = S.Text.begin();
  for (StringRef Rest = S.OperandText, Word;
       !(Word = takeToken(Rest)).empty();) {
    const Missing *Lack = findMissingWord(S, Word);
    if (!Lack)
      continue;
    const Respelling *Step = Lack->Respelled;
    if (!Step)
      return std::nullopt;
    New.assume(*Step);
    New.Text.append(Copied, Word.begin());
    if (!Step->DropsStatement)
      New.Text += Step->respell(Word);
    else if (!takeNumbers(Rest) && Step->IsForOneBlock)
      return std::nullopt;
    Copied = Rest.begin();
  }
  New.Text.append(Copied, S.Text.end());
  return New;
}

std::optional<Rewrite> Catalogue::findRewrite(const PTXStatement &S,
                                              const PTXOperands &Operands) {
  const Missing *Lack = findMissing(S);
  if (Lack != findMissing(S.Opcode, S.NumOperands))
    return respellWords(S);
  if (!S.IsComplete)
    return std::nullopt;
  Rewrite New;
  New.Opcode = S.Opcode.str();
  New.Operands = Operands;
  for (; Lack && Lack->Respelled;
       Lack = findMissing(New.Opcode, New.Operands.size())) {
    const Respelling &Step = *Lack->Respelled;
    New.assume(Step);
    if (Step.DropsStatement) {
      New.Kind = Rewrite::Dropped;
      return New;
    }
    New.Opcode = Step.respell(New.Opcode);
    if (!Step.Before.empty())
      New.Before = Step.Before;
    if (!Step.After.empty())
      New.After = Step.After;
    New.Operands.pop_back_n(
        std::min<size_t>(Step.NumDroppedOperands, New.Operands.size()));
    if (!Step.NewOperand.empty())
      New.Operands.push_back({OperandShape::Scalar, Step.NewOperand.str(), {}});
  }
  if (!Lack)
    return New;
  New.Kind = Lack->IsTranslated ? Rewrite::Translated : Rewrite::Emulated;
  for (const Emulation *Record : Lack->Emulations)
    if (!New.Record && fitsOperands(*Record, New.Opcode, New.Operands))
      New.Record = Record;
  if (!Lack->IsTranslated && !New.Record)
    return std::nullopt;
  if (New.Record)
    New.assume(*New.Record);
  return New;
}

std::string Rewrite::addFences(const Twine &Code, StringRef Guard) const {
  std::string All = Code.str();
  if (!Before.empty())
    All = (Guard + Before + ";\n\t" + All).str();
  return After.empty() ? All : (All + "\n\t" + Guard + After + ";").str();
}

std::string Rewrite::spell(const PTXStatement &S) const {
  if (Kind == Dropped || !Text.empty())
    return Text;
  std::string Guard = S.spellGuard(), Code = Guard + Opcode;
  for (const PTXOperand &Operand : Operands)
    Code += (&Operand == Operands.begin() ? " " : ", ") + Operand.Text;
  return addFences(Code + ";", Guard);
}
