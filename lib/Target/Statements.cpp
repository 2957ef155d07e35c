//===- Statements.cpp - Statements.td and Replacements.td -----------------===//

#include "Target/Statements.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

#define GET_StatementTable_IMPL
#define GET_ReplacementTable_IMPL
#include "NVPTXExtGenTables.inc"

/// Statements.td explains the patterns.
static std::optional<OpcodeParts> matchOpcode(StringRef Opcode, StringRef Stems,
                                              StringRef Pattern) {
  StringRef Stem = Opcode.take_front(Opcode.find('.', 1));
  if (!is_contained(split(Stems, '|'), Stem))
    return std::nullopt;
  SmallVector<StringRef> Left, Items;
  Opcode.drop_front(Stem.size()).split(Left, '.', -1, /*KeepEmpty=*/false);
  Pattern.split(Items, ' ', -1, /*KeepEmpty=*/false);
  OpcodeParts Parts{{Stem.str()}, ""};
  for (StringRef Item : Items) {
    if (Item.consume_front("!")) {
      if (is_contained(Left, Item))
        return std::nullopt;
      continue;
    }
    bool IsLast = Item.consume_back("$"), IsOptional = Item.consume_back("?");
    StringRef Choices = Item.split('=').first, Taken = Item.split('=').second;
    auto *Found =
        std::find_if(IsLast && !Left.empty() ? &Left.back() : Left.begin(),
                     Left.end(), [&](StringRef Modifier) {
                       return is_contained(split(Choices, '|'), Modifier);
                     });
    if (Found != Left.end()) {
      Taken = *Found;
      Left.erase(Found);
    } else if (Taken.empty() && !IsOptional) {
      return std::nullopt;
    }
    Parts.Named.push_back(Taken.empty() ? "" : ("." + Taken).str());
  }
  for (StringRef Modifier : Left)
    Parts.Rest += ("." + Modifier).str();
  return Parts;
}

const StatementRule *nvptx_ext::findUnmetRule(StringRef Opcode,
                                              unsigned NumOperands,
                                              const PTXTarget &Target) {
  auto GetRank = [](const StatementRule &Rule) {
    const Requirement::Since &First = Rule.Needs.alternatives().front();
    return std::tuple(First.Arch.getSM(), First.Arch.getKind(), First.PTX);
  };
  const StatementRule *Most = nullptr;
  for (const StatementRule &Rule : StatementTable)
    if (is_contained({0U, NumOperands}, Rule.NumOperands) &&
        matchOpcode(Opcode, Rule.Stems, Rule.Modifiers) &&
        !Rule.Needs.isMetBy(Target) &&
        (!Most || GetRank(Rule) > GetRank(*Most)))
      Most = &Rule;
  return Most;
}

static bool knowsAll(const Replacement &Record, StringRef Modifiers) {
  return Modifiers.empty() ||
         all_of(split(Modifiers.drop_front(), '.'), [&](StringRef Modifier) {
           return is_contained(split(Record.Others, '|'), Modifier);
         });
}

std::vector<std::pair<const Replacement *, OpcodeParts>>
nvptx_ext::findReplacements(StringRef Opcode, const PTXTarget &Target) {
  std::vector<std::pair<const Replacement *, OpcodeParts>> Found;
  for (const Replacement &Each : ReplacementTable)
    if (std::optional<OpcodeParts> Parts =
            matchOpcode(Opcode, Each.Stems, Each.Modifiers);
        Parts && Each.On.isMetBy(Target) && knowsAll(Each, Parts->Rest))
      Found.emplace_back(&Each, std::move(*Parts));
  return Found;
}
