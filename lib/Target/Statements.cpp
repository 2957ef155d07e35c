//===- Statements.cpp - What statements need; their replacements ----------===//

#include "Target/Statements.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
struct IntrinsicAsPTX {
  StringLiteral Name, Text;
};

// The tables list the fields of a base class without braces.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
#define GET_StatementTable_IMPL
#define GET_RespellingTable_IMPL
#define GET_EmulationTable_IMPL
#define GET_TiledProductTable_IMPL
#define GET_IntrinsicAsPTXTable_IMPL
#include "NVPTXExtGenTables.inc"
#pragma GCC diagnostic pop
} // namespace

static auto isOneOf(StringRef Choices) {
  return
      [=](StringRef Word) { return is_contained(split(Choices, '|'), Word); };
}

bool nvptx_ext::hasAnyWord(StringRef Opcode, StringRef Choices) {
  return any_of(split(Opcode, '.'), isOneOf(Choices));
}

/// That of a directive starts with a dot.
static StringRef getStem(StringRef Opcode) {
  return Opcode.take_front(Opcode.find('.', 1));
}

/// The modifiers of \p Opcode that \p Pattern does not name. Empty if it does
/// not match. Statements.td explains the patterns.
static std::optional<SmallVector<StringRef>>
matchOpcode(StringRef Opcode, StringRef Stems, StringRef Pattern) {
  StringRef Stem = getStem(Opcode);
  if (!isOneOf(Stems)(Stem))
    return std::nullopt;
  SmallVector<StringRef> Left, Items;
  Opcode.drop_front(Stem.size()).split(Left, '.', -1, /*KeepEmpty=*/false);
  Pattern.split(Items, ' ', -1, /*KeepEmpty=*/false);
  for (StringRef Item : Items) {
    if (Item.consume_front("!")) {
      if (is_contained(Left, Item))
        return std::nullopt;
      continue;
    }
    bool IsLast = Item.consume_back("$"), IsOptional = Item.consume_back("?");
    auto *Found =
        std::find_if(IsLast && !Left.empty() ? &Left.back() : Left.begin(),
                     Left.end(), isOneOf(Item));
    if (Found != Left.end())
      Left.erase(Found);
    else if (!IsOptional)
      return std::nullopt;
  }
  return Left;
}

const StatementRule *nvptx_ext::findUnmetRule(StringRef Opcode,
                                              unsigned NumOperands,
                                              const PTXTarget &Target,
                                              unsigned SourceSM) {
  auto GetRank = [](const StatementRule &Rule) {
    const Requirement::Since &First = Rule.Needs.alternatives().front();
    return std::tuple(First.Arch.getSM(), First.Arch.getKind(), First.PTX);
  };
  const StatementRule *Most = nullptr;
  for (const StatementRule &Rule : StatementTable)
    if (is_contained({0U, NumOperands}, Rule.NumOperands) &&
        matchOpcode(Opcode, Rule.Stems, Rule.Modifiers) &&
        !Rule.Needs.isMetBy(Target) &&
        (!Rule.DependsOnSource || SourceSM >= Rule.Needs.getFirstSM()) &&
        (!Most || GetRank(Rule) > GetRank(*Most)))
      Most = &Rule;
  return Most;
}

std::optional<OpcodeParts> Replacement::match(StringRef Opcode) const {
  auto Left = matchOpcode(Opcode, Stems, Modifiers);
  if (!Left)
    return std::nullopt;
  OpcodeParts Parts{getStem(Opcode), {}, ""};
  StringRef TypesLeft = Types;
  for (StringRef Word : *Left) {
    if (auto [Next, Later] = TypesLeft.split(' '); isOneOf(Next)(Word)) {
      Parts.Types.push_back(Word);
      TypesLeft = Later;
    } else if (isOneOf(PassedOn)(Word)) {
      Parts.PassedOn += ("." + Word).str();
    } else {
      return std::nullopt;
    }
  }
  return TypesLeft.empty() ? std::optional(Parts) : std::nullopt;
}

std::string Respelling::respell(StringRef Opcode) const {
  OpcodeParts Parts = match(Opcode).value_or(OpcodeParts());
  return ((NewStem.empty() ? Parts.Stem : StringRef(NewStem)) + Added +
          Parts.PassedOn)
      .str();
}

bool OperandType::isPresentIn(StringRef Opcode) const {
  return OnlyWith.empty() || hasAnyWord(Opcode, OnlyWith);
}

const TiledProduct *nvptx_ext::findTiledProduct(StringRef Opcode) {
  for (const TiledProduct &Each : TiledProductTable)
    if (Each.match(Opcode))
      return &Each;
  return nullptr;
}

const Respelling *nvptx_ext::findRespelling(StringRef Opcode,
                                            const PTXTarget &Target) {
  for (const Respelling &Each : RespellingTable)
    if (Each.match(Opcode) && Each.On.isMetBy(Target))
      return &Each;
  return nullptr;
}

SmallVector<const Emulation *, 2>
nvptx_ext::findEmulations(StringRef Opcode, const PTXTarget &Target) {
  SmallVector<const Emulation *, 2> Found;
  for (const Emulation &Each : EmulationTable)
    if (Each.match(Opcode) && Each.On.isMetBy(Target))
      Found.push_back(&Each);
  return Found;
}

ArrayRef<Emulation> nvptx_ext::getEmulations() { return EmulationTable; }

StringRef nvptx_ext::findIntrinsicAsPTX(StringRef Name) {
  static const auto Index = [] {
    DenseMap<StringRef, StringRef> ByName;
    for (const IntrinsicAsPTX &Each : IntrinsicAsPTXTable)
      ByName[Each.Name] = Each.Text;
    return ByName;
  }();
  return Index.lookup(Name);
}

bool nvptx_ext::canEmulateIntrinsic(StringRef Name, const PTXTarget &Target) {
  StringRef Text = findIntrinsicAsPTX(Name).rtrim(';');
  // A mov is missing for the sake of its special register.
  StringRef Opcode = Text.starts_with("mov.") ? Text.rsplit(' ').second
                                              : Text.split(' ').first;
  if (const TiledProduct *Tiled = findTiledProduct(Opcode))
    return Tiled->On.isMetBy(Target);
  return !Opcode.empty() && (findRespelling(Opcode, Target) ||
                             !findEmulations(Opcode, Target).empty());
}
