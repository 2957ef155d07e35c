//===- Rules.td - Rules for LLVM's NVVM intrinsics ---------*- tablegen -*-===//
//
// A rule gives the targets on which LLVM compiles a family of intrinsics and
// ptxas takes the result. Of the rules that match a call, the last one applies;
// with none, any target will do.
//
// Names are glob patterns for what follows "llvm.nvvm.", with the suffixes of
// overloaded types: p0, p1, p3 and p4 point to generic, global, shared and
// constant memory.
//
//===----------------------------------------------------------------------===//

// Holds if a constant operand is from `low` to `high`. Operands are counted from
// the end of the call: 1 is the last.
class FlagIs<int operand, int low, int high = low> {
  string Code = "{" # operand # ", " # low # ", " # high # "}";
}

// The rule applies only to calls that pass `test`; `variant` describes those in
// the error. `advice` tells the user what to do instead of changing the target.
class Rule<list<string> names, Requirement needs,
           FlagIs test = FlagIs<0, 0>, string variant = "", string advice = "",
           bit onlyUnifiedTextures = false> {
  string Names = !interleave(names, " ");
  string Test = test.Code;
  bit OnlyUnifiedTextures = onlyUnifiedTextures;
  string Needs = needs.Code;
  string Variant = variant;
  string Advice = advice;
}
class Never<list<string> names, string advice, string variant = "">
    : Rule<names, Requirement<[]>, variant = variant, advice = advice>;
class NoSuchType<list<string> names, string types>
    : Never<names, "use " # types>;

class NumberedRule<int order, Rule rule> {
  bits<16> Order = order;
  string Names = rule.Names;
  string Test = rule.Test;
  bit OnlyUnifiedTextures = rule.OnlyUnifiedTextures;
  string Needs = rule.Needs;
  string Variant = rule.Variant;
  string Advice = rule.Advice;
}
multiclass InOrder<list<Rule> rules> {
  foreach i = !range(rules) in def : NumberedRule<i, rules[i]>;
}

def NVVMRuleTable : GenericTable {
  let FilterClass = "NumberedRule";
  let CppTypeName = "NVVMRule";
  let Fields = ["Order", "Names", "Test", "OnlyUnifiedTextures", "Needs",
                "Variant", "Advice"];
  string TypeOf_Test = "code";
  string TypeOf_Needs = "code";
}
