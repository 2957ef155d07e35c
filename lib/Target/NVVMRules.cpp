//===- NVVMRules.cpp - What LLVM's own NVVM intrinsics need ---------------===//

#include "Target/NVVMRules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
#define GET_NVVMRuleTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

ArrayRef<NVVMRule> nvptx_ext::getNVVMRules() { return NVVMRuleTable; }

SmallVector<const NVVMRule *, 2> nvptx_ext::findNVVMRules(StringRef Name) {
  static const auto Patterns = [] {
    constexpr size_t MaxExpansions = 256;
    std::vector<std::pair<GlobPattern, const NVVMRule *>> All;
    for (const NVVMRule &Rule : reverse(NVVMRuleTable))
      for (StringRef Text : split(Rule.Names, ' '))
        All.emplace_back(cantFail(GlobPattern::create(Text, MaxExpansions)),
                         &Rule);
    return All;
  }();

  SmallVector<const NVVMRule *, 2> Rules;
  Name.consume_front(NVVMPrefix);
  for (const auto &[Pattern, Rule] : Patterns)
    if (Pattern.match(Name))
      Rules.push_back(Rule);
  return Rules;
}
