//===- Replacements.td - PTX for a statement that is missing -*- tablegen -*-===//
//
// A replacement gives the bits of the statement that it replaces. It may hold statements
// that the target lacks in turn: those are replaced again, or emulated if they are a cvt.
//
//===----------------------------------------------------------------------===//

// It applies only if each modifier of the statement is among `modifiers` or `Others`.
// Unless `operands` is empty, it has an item for each: "" for any, a literal, "pred" for a
// predicate, "number" for no predicate, or "sink" or "whole" for a list with or without a _.
// In the lines:
//
//   #0      the stem                  $1      the second operand
//   #1      the first of `modifiers`  $1.0    its first part: of a list, a|b or [a+b]
//   #*      those of `Others`         $1@16   it is an address; the one 16 bytes on
//   %_name  a name that is free       $1?     a comma and the operand, if it is there
//                                     $* $<   all operands; all but the last
//
// A line that would name the sink _, even in a comment, is left out. A result may be an operand too, so it is
// written last.
class Replacement<string stems, list<string> modifiers, list<string> lines,
                  list<string> operands = [], Requirement on = AnyTarget>
    : OpcodePattern<stems, modifiers> {
  string Operands = !interleave(operands, ",");
  string Lines = !interleave(lines, "\\n");
  string On = on.Code;
  // The further modifiers that the statement may have, as "rn|ftz".
  string Others = "";
  // Whether it is also right on a GPU that has the statement.
  bit IsPortable = true;
}

def ReplacementTable : GenericTable {
  let FilterClass = "Replacement";
  let Fields = ["Stems", "Modifiers", "Others", "Operands", "Lines", "On", "IsPortable"];
  string TypeOf_On = "code";
}

class Below<Arch arch> : RemovedFrom<AnyTarget, arch, sm_20.MinPTX>;
// "a0, a1" for "a" and 0 to 1.
class Numbered<string stem, int first, int last> {
  string List = !interleave(!foreach(i, !range(first, !add(last, 1)), stem # i), ", ");
}
class AnyOperands<int count> { list<string> List = !listsplat("", count); }

// `opcode` on the low and on the high parts of the operands, which have `width` each.
class InParts<string stems, list<string> modifiers, string opcode, int sources, int width = 16,
              Requirement on = AnyTarget>
    : Replacement<stems, modifiers, !listconcat(
          [".reg .b" # width # " %_low<4>, %_high<4>;"],
          !foreach(i, !range(1, !add(sources, 1)),
                   "mov.b" # !mul(width, 2) # " {%_low" # i # ", %_high" # i # "}, $" # i # ";"),
          [opcode # " " # Numbered<"%_low", 0, sources>.List # ";",
           opcode # " " # Numbered<"%_high", 0, sources>.List # ";",
           "mov.b" # !mul(width, 2) # " $0, {%_low0, %_high0};"]),
          AnyOperands<!add(sources, 1)>.List, on>;

// `lines` finds the first `sources` operands, of the type `type`, as the floats %_x1 and so on.
class OnWidened<string stems, list<string> modifiers, string type, int sources, list<string> lines,
                list<string> operands = [], Requirement on = AnyTarget>
    : Replacement<stems, modifiers, !listconcat(
          [".reg .b32 %_x<4>;"],
          !foreach(i, !range(1, !add(sources, 1)),
                   !if(!eq(type, "f16"), "cvt.f32.f16 %_x" # i # ", $" # i # ";",
                       "mov.b32 %_x" # i # ", {0, $" # i # "};")),
          lines), operands, on>;

// Of the results toward -Inf and +Inf, the odd one rounds on as the exact one would.
class RoundOnce<string stem, string rest> {
  list<string> Lines = [
    ".reg .b32 %_down, %_up, %_bit;", ".reg .pred %_odd;",
    stem # ".rm.f32" # !subst("RESULT", "%_down", rest),
    stem # ".rp.f32" # !subst("RESULT", "%_up", rest),
    "and.b32 %_bit, %_down, 1;", "setp.ne.u32 %_odd, %_bit, 0;",
    "selp.b32 %_up, %_down, %_up, %_odd;", "cvt.rn.bf16.f32 $0, %_up;"];
}

//===--- Arithmetic -------------------------------------------------------===//

defvar Roundings = "rn|rz|rm|rp";
let Others = Roundings # "|ftz" in {
  def : InParts<"add|sub|mul", ["f32x2"], "#0#*.f32", 2, 32>;
  def : InParts<"fma", ["f32x2"], "fma#*.f32", 3, 32>;
}

// With mixed precision, the last source is a float already.
foreach type = ["f16", "bf16"] in {
  def : OnWidened<"add|sub", [type, "f32", Roundings # "=rn", "sat?"], type, 1,
                  ["#0#3#4.f32 $0, %_x1, $2;"]>;
  def : OnWidened<"fma", [type, "f32", Roundings, "sat?"], type, 2,
                  ["fma#3#4.f32 $0, %_x1, %_x2, $3;"]>;
}

// `lines` finds the elements of each source, of `widths` bits, as %_low1 and %_high1 and so on.
class OnPairs<string stems, list<string> modifiers, list<int> widths, list<string> lines>
    : Replacement<stems, modifiers, !listconcat(
          !foreach(i, !range(1, !add(!size(widths), 1)),
                   ".reg .b" # widths[!sub(i, 1)] # " %_low" # i # ", %_high" # i # "; mov.b" #
                   !mul(widths[!sub(i, 1)], 2) # " {%_low" # i # ", %_high" # i # "}, $" # i # ";"),
          [".reg .b32 %_low0, %_high0, %_x;"], lines)>;
// `line` once for each element, which is named %_@ in it.
class OnBoth<string line> {
  list<string> Lines = [!subst("%_@", "%_low", line), !subst("%_@", "%_high", line)];
}

// Mixed precision on pairs. Their patterns list the types from the last to the first.
foreach type = ["f16", "bf16"] in {
  defvar pair = type # "x2$";
  defvar join = ["mov.b64 $0, {%_low0, %_high0};"];
  def : OnPairs<"add|sub", [Roundings # "=rn", "f32x2$", pair, "f32x2$"], [16, 32],
                OnBoth<"#0#1.f32." # type # " %_@0, %_@1, %_@2;">.Lines # join>;
  def : OnPairs<"fma", [Roundings, "f32x2$", "f32x2$", pair, "f32x2$"], [16, 32, 32],
                OnBoth<"cvt.f32." # type # " %_x, %_@1; fma#1.f32 %_@0, %_x, %_@2, %_@3;">.Lines # join>;
}
// Rounding toward zero twice is the same as doing so once.
def : OnPairs<"add|sub|mul", ["rz", "f32x2$", "f32x2$", "bf16x2$"], [32, 32],
              OnBoth<"#0.rz.f32 %_@0, %_@1, %_@2;">.Lines # ["cvt.rz.bf16x2.f32 $0, %_high0, %_low0;"]>;
// A result below 2^-14 would be a subnormal half.
def : OnPairs<"add|sub|mul", ["rz", "ftz", "f32x2$", "f32x2$", "f16x2$"], [32, 32],
              [".reg .pred %_tiny;"] #
              OnBoth<"#0.rz.ftz.f32 %_@0, %_@1, %_@2; abs.f32 %_x, %_@0; setp.lt.f32 %_tiny, %_x, 0f38800000; " #
                     "and.b32 %_x, %_@0, 0x80000000; selp.b32 %_@0, %_x, %_@0, %_tiny;">.Lines #
              ["cvt.rz.f16x2.f32 $0, %_high0, %_low0;"]>;
// The second factor is rounded to the type of the first, and then the product is.
foreach types = [["f16", "bf16"], ["bf16", "f16"]] in
  def : Replacement<"mul", [types[1] # "x2$", types[0] # "x2$", types[0] # "x2$"], [
      ".reg .b16 %_h<2>; .reg .b32 %_x<2>;", "mov.b32 {%_h0, %_h1}, $2;",
      "cvt.f32." # types[1] # " %_x0, %_h0;", "cvt.f32." # types[1] # " %_x1, %_h1;",
      "cvt.rn#2.f32 %_x0, %_x1, %_x0;", "mul.rn#2 $0, $1, %_x0;"]>;

// Ampere has only the fma of bfloats.
foreach row = [["add", "3F80", "$1, %_k, $2"], ["sub", "BF80", "$2, %_k, $1"],
               ["mul", "8000", "$1, $2, %_k"]] in
  foreach pair = [["bf16", "b16", ""], ["bf16x2", "b32", row[1]]] in
    def : Replacement<row[0], [pair[0], "rn?"],
                      [".reg ." # pair[1] # " %_k;",
                       "mov." # pair[1] # " %_k, 0x" # row[1] # pair[2] # ";",
                       "fma.rn#1 $0, " # row[2] # ";"], on = Needs<sm_80, 70>>;

// A float has so many more bits that a sum or a product may be rounded twice.
def : OnWidened<"add|sub|mul", ["bf16", "rn?"], "bf16", 2,
                ["#0.rn.f32 %_x0, %_x1, %_x2;", "cvt.rn.bf16.f32 $0, %_x0;"], on = Below<sm_80>>;
def : OnWidened<"fma", ["bf16", "rn"], "bf16", 3,
                RoundOnce<"fma", " RESULT, %_x1, %_x2, %_x3;">.Lines>;
def : OnWidened<"abs|neg", ["bf16"], "bf16", 1, ["#0.f32 %_x0, %_x1;", "cvt.rz.bf16.f32 $0, %_x0;"]>;
def : InParts<"abs|neg", ["bf16x2"], "#0.bf16", 1>;
let Others = "rn|NaN|xorsign|abs" in
def : InParts<"add|sub|mul|min|max", ["bf16x2"], "#0#*.bf16", 2, on = Below<sm_80>>;
let Others = "rn|relu" in
def : InParts<"fma", ["bf16x2"], "fma#*.bf16", 3, on = Below<sm_80>>;
foreach row = [["f16|bf16", "b16"], ["f16x2", "b32"]] in
  let Others = "rn|ftz" in
  def : Replacement<"fma", [row[0], "relu"],
                    [".reg ." # row[1] # " %_sum, %_zero;", "fma#*#1 %_sum, $1, $2, $3;",
                     "mov." # row[1] # " %_zero, 0;", "max.NaN#1 $0, %_sum, %_zero;"],
                    on = Below<sm_80>>;

//===--- Packed integers --------------------------------------------------===//

foreach type = ["s16", "u16"] in
  let Others = "relu" in
  def : InParts<"add|min|max", [type # "x2"], "#0#*." # type, 2>;
foreach width = [16, 32] in
  def : Replacement<"min|max", ["s" # width, "relu"],
                    [".reg .b" # width # " %_x;", "#0#1 %_x, $1, $2;", "max#1 $0, %_x, 0;"]>;

// A row has the shape, the elements' top bits, their other bits, and the selector with which
// prmt fills each element with its top bit. The top bits are set apart, so that no carry or borrow
// reaches a neighbour. The constants of lop3 are truth tables, for a = 0xF0, b = 0xCC and c = 0xAA.
foreach row = [["8x4", "0x80808080", "0x7F7F7F7F", "0xBA98"],
               ["16x2", "0x80008000", "0x7FFF7FFF", "0xBB99"]] in {
  defvar unsigned = "u" # row[0];
  defvar signed = "s" # row[0];
  defvar either = unsigned # "|" # signed;
  defvar top = row[1];
  defvar low = row[2];
  defvar spread = ", 0, " # row[3] # ";";
  defvar declare = ".reg .b32 %_x, %_y, %_z;";

  // Where the top bits of a and b are equal, the borrow from the other bits decides.
  foreach test = [[unsigned, "ge|hs", "le|ls", "0xB2"], [unsigned, "lt|lo", "gt|hi", "0x4D"],
                  [signed, "ge", "le", "0x8E"], [signed, "lt", "gt", "0x71"]] in
    foreach order = [[test[1], "$1", "$2"], [test[2], "$2", "$1"]] in
      def : Replacement<"set", [order[0], test[0]], [
          declare, "or.b32 %_x, " # order[1] # ", " # top # ";",
          "and.b32 %_y, " # order[2] # ", " # low # ";", "sub.u32 %_x, %_x, %_y;",
          "lop3.b32 %_x, " # order[1] # ", " # order[2] # ", %_x, " # test[3] # ";",
          "prmt.b32 $0, %_x" # spread]>;
  foreach test = [["ne", "0xFC"], ["eq", "0x03"]] in
    def : Replacement<"set", [test[0], either], [
        declare, "xor.b32 %_x, $1, $2;", "and.b32 %_y, %_x, " # low # ";",
        "add.u32 %_y, %_y, " # low # ";", "lop3.b32 %_x, %_x, %_y, %_y, " # test[1] # ";",
        "prmt.b32 $0, %_x" # spread]>;

  // A sum overflows if its sign is that of neither term.
  foreach operation = [["add", "0x42"], ["sub", "0x18"]] in
    def : Replacement<operation[0], ["sat", signed], [
        declare, "#0#2 %_x, $1, $2;", "lop3.b32 %_y, $1, $2, %_x, " # operation[1] # ";",
        "prmt.b32 %_y, %_y" # spread, "prmt.b32 %_z, $1" # spread, "xor.b32 %_z, %_z, " # low # ";",
        "lop3.b32 $0, %_y, %_z, %_x, 0xCA;"]>;

  if !eq(row[0], "8x4") then {
    foreach operation = [["add", "and.b32 %_x, $1, " # low, "0x28"], ["sub", "or.b32 %_x, $1, " # top, "0x82"]] in
      def : Replacement<operation[0], [either], [
          declare, operation[1] # ";", "and.b32 %_y, $2, " # low # ";", "#0.u32 %_x, %_x, %_y;",
          "lop3.b32 %_y, $1, $2, " # top # ", " # operation[2] # ";", "xor.b32 $0, %_x, %_y;"]>;
    def : Replacement<"neg", [signed], [declare, "mov.b32 %_x, 0;", "sub#1 $0, %_x, $1;"]>;
    foreach operation = [["min", "lt"], ["max", "gt"]] in
      def : Replacement<operation[0], [either], [
          declare, "set." # operation[1] # "#1 %_x, $1, $2;", "lop3.b32 $0, %_x, $1, $2, 0xCA;"]>;
    def : Replacement<"min|max", [signed, "relu"], [
        declare, "#0#1 %_x, $1, $2;", "prmt.b32 %_y, %_x" # spread, "not.b32 %_y, %_y;",
        "and.b32 $0, %_x, %_y;"]>;
  }
}
def : Replacement<"add", ["sat", "u8x4|u16x2|u32"],
                  [".reg .b32 %_x;", "not.b32 %_x, $1;", "min#2 %_x, %_x, $2;", "add.u32 $0, $1, %_x;"]>;
def : Replacement<"sub", ["sat", "u8x4"], [".reg .b32 %_x;", "max#2 %_x, $1, $2;", "sub.u32 $0, %_x, $2;"]>;

//===--- min and max of floats --------------------------------------------===//

def : Replacement<"min|max", ["f32", "ftz?", "NaN?"],
                  [".reg .b32 %_x;", "#0#2#3.f32 %_x, $1, $2;", "#0#2#3.f32 $0, %_x, $3;"],
                  AnyOperands<4>.List>;
let Others = "ftz|NaN" in
def : Replacement<"min|max", ["f32", "abs"],
                  [".reg .b32 %_x<4>;", "abs.f32 %_x1, $1;", "abs.f32 %_x2, $2;", "abs.f32 %_x3, $3;",
                   "#0#*.f32 $0, %_x1, %_x2, %_x3;"], AnyOperands<4>.List>;
def : Replacement<"min|max", ["f32", "NaN", "ftz?"],
                  [".reg .b32 %_x;", ".reg .pred %_nan;", "#0#3.f32 %_x, $1, $2;",
                   "setp.nan.f32 %_nan, $1, $2;", "selp.b32 $0, 0x7FFFFFFF, %_x, %_nan;"],
                  AnyOperands<3>.List>;

foreach type = ["f16", "bf16"] in
  def : OnWidened<"min|max", [type, "NaN?"], type, 2,
                  ["#0#2.f32 %_x0, %_x1, %_x2;", "cvt.rz#1.f32 $0, %_x0;"]>;
def : Replacement<"min|max", ["f16", "ftz", "NaN?"],
                  [".reg .b16 %_x<3>;", "mov.b16 %_x0, 0x8000;", "add.rn.ftz.f16 %_x1, $1, %_x0;",
                   "add.rn.ftz.f16 %_x2, $2, %_x0;", "#0#3.f16 $0, %_x1, %_x2;"]>;
let Others = "ftz|NaN|xorsign|abs" in
def : InParts<"min|max", ["f16x2"], "#0#*.f16", 2, on = Below<sm_80>>;

// A NaN gets no sign. Only it carries into the sign when the last number of a row is added.
foreach row = [["f32", "32", "7FFFFFFF", "80000000", "007FFFFF"],
               ["f16", "16", "7FFF", "8000", "03FF"], ["f16x2", "32", "7FFF7FFF", "80008000", "03FF03FF"],
               ["bf16", "16", "7FFF", "8000", "007F"], ["bf16x2", "32", "7FFF7FFF", "80008000", "007F007F"]] in {
  defvar b = ".b" # row[1];
  let Others = "ftz|NaN" in
  def : Replacement<"min|max", [row[0], "xorsign", "abs"], [
      ".reg " # b # " %_x<3>, %_sign, %_keep;",
      "and" # b # " %_x1, $1, 0x" # row[2] # ";", "and" # b # " %_x2, $2, 0x" # row[2] # ";",
      "#0#*#1 %_x0, %_x1, %_x2;", "add.u" # row[1] # " %_keep, %_x0, 0x" # row[4] # ";",
      "not" # b # " %_keep, %_keep;", "and" # b # " %_keep, %_keep, 0x" # row[3] # ";",
      "xor" # b # " %_sign, $1, $2;", "and" # b # " %_sign, %_sign, %_keep;",
      "or" # b # " $0, %_x0, %_sign;"]>;
}

//===--- Comparisons and integer conversions of bfloats -------------------===//

let Others = "eq|ne|lt|le|gt|ge|lo|ls|hi|hs|equ|neu|ltu|leu|gtu|geu|num|nan|and|or|xor|ftz" in {
  def : OnWidened<"setp", ["bf16"], "bf16", 2, ["setp#*.f32 $0, %_x1, %_x2$3?;"]>;
  def : Replacement<"setp", ["bf16x2"], [
      ".reg .b16 %_low<3>, %_high<3>;", ".reg .pred %_p;",
      "mov.b32 {%_low1, %_high1}, $1;", "mov.b32 {%_low2, %_high2}, $2;",
      "setp#*.bf16 %_p, %_low1, %_low2$3?;", "setp#*.bf16 $0.1, %_high1, %_high2$3?;",
      "and.pred $0.0, %_p, %_p;"]>;
  // The type of the sources, that of the result, its width, and its value for true.
  foreach row = [["bf16", "u16|s16", "16", "-1"], ["bf16", "u32|s32", "32", "-1"],
                 [!strconcat("b16|b32|b64|bf16|f16|f32|f64|", IntegerTypes), "bf16", "16", "0x3F80"]] in
    def : Replacement<"set", [row[0] # "$", row[1]],
                      [".reg .pred %_p;", "setp#*#1 %_p, $1, $2$3?;",
                       "selp.b" # row[2] # " $0, " # row[3] # ", 0, %_p;"]>;
  foreach row = [["bf16x2", "0x3F80"], ["u32|s32", "-1"]] in
    def : Replacement<"set", ["bf16x2$", row[0]], [
        ".reg .b16 %_low, %_high;", ".reg .pred %_p, %_q;", "setp#*#1 %_p|%_q, $1, $2$3?;",
        "selp.b16 %_low, " # row[1] # ", 0, %_p;", "selp.b16 %_high, " # row[1] # ", 0, %_q;",
        "mov.b32 $0, {%_low, %_high};"]>;
}

def : OnWidened<"cvt", ["bf16$", IntegerTypes, ToInteger, "sat?"], "bf16", 1, ["cvt#3#2.f32 $0, %_x1;"]>;
def : OnWidened<"cvt", ["bf16", "bf16", ToInteger], "bf16", 1,
                ["cvt#3.f32.f32 %_x0, %_x1;", "cvt.rz.bf16.f32 $0, %_x0;"]>;
def : Replacement<"cvt", [IntegerTypes # "$", "bf16", "rz|rm|rp"],
                  [".reg .b32 %_x;", "cvt#3.f32#1 %_x, $1;", "cvt#3.bf16.f32 $0, %_x;"]>;
def : Replacement<"cvt", [IntegerTypes # "$", "bf16", "rn"], RoundOnce<"cvt", "#1 RESULT, $1;">.Lines>;
def : OnWidened<"cvt", ["bf16$", "f32", "ftz"], "bf16", 1, [
    ".reg .pred %_flushes;", "and.b32 %_x2, %_x1, 0x7F800000;", "setp.eq.u32 %_flushes, %_x2, 0;",
    "and.b32 %_x2, %_x1, 0x80000000;", "selp.b32 $0, %_x2, %_x1, %_flushes;"]>;
let Others = Roundings in
def : Replacement<"cvt", ["f32$", "bf16", "ftz"],
                  [".reg .b32 %_x;", "add.rn.ftz.f32 %_x, $1, 0f80000000;", "cvt#*.bf16.f32 $0, %_x;"]>;

//===--- Memory -----------------------------------------------------------===//

// Hints that change no result.
defvar Accesses = "ld|st|atom|red|cp";
defvar AccessModifiers = !interleave([
    "global|local|const|param|shared|shared::cta|weak|volatile|mmio|nc|async",
    "relaxed|acquire|release|acq_rel|cta|cluster|gpu|sys|ca|cg|cs|lu|cv|wb|wt",
    L1Hints, L2Hints, "L2::cache_hint|L2::64B|L2::128B|L2::256B",
    "add|and|or|xor|inc|dec|min|max|exch|cas|noftz|v2|v4|v8",
    "b8|b16|b32|b64|b128|f32|f64", IntegerTypes, Halves, BFloats], "|");
let Others = AccessModifiers in {
  def : Replacement<Accesses, ["L2::cache_hint"], ["#0#* $<;"], on = Below<sm_80>>;
  def : Replacement<Accesses, ["L2::256B"], ["#0#* $*;"], on = Below<sm_80>>;
  def : Replacement<Accesses, ["L2::64B|L2::128B"], ["#0#* $*;"], on = Below<sm_75>>;
  def : Replacement<Accesses, [L1Hints], ["#0#* $*;"], on = Below<sm_70>>;
  def : Replacement<"ld|st", [L2Hints], ["#0#* $*;"]>;
}
let Others = !strconcat("fractional|range|cvt|global|L2|L2::evict_unchanged|", L2Hints) in
def : Replacement<"createpolicy", ["b64"], ["mov.b64 $0, 0;"]>;
def : Replacement<"prefetch", ["global?", "L1::32B", "valid_addr"], []>;
def : Replacement<"prefetch", ["global?", L2Hints], ["prefetch#1.L2 $0;"]>;
def : Replacement<"prefetch", ["tensormap", "const|param?"], []>;
def : Replacement<"applypriority|discard", ["global?", "L2|L2::evict_normal"], []>;
def : Replacement<"cp", ["async", "bulk", "prefetch", "L2", "global", "L2::cache_hint?"], []>;

// Without the GPU's support, no kernel starts before the one in front of it has ended.
let IsPortable = false in
def : Replacement<"griddepcontrol", ["wait|launch_dependents"], []>;
def : Replacement<"fence", ["acquire|release", "cta|gpu|sys"], ["fence.acq_rel#2;"]>;

// 256 bits are twice 128, or with sinks one access for each element.
foreach row = [[8, 32], [4, 64]] in {
  defvar count = row[0];
  defvar half = !div(count, 2);
  defvar last = !sub(count, 1);
  defvar modifiers = ["v" # count, !interleave(!foreach(t, ["b", "u", "s", "f"], t # row[1]), "|")];
  defvar declare = ".reg .b" # row[1] # " %_x<8>;";
  defvar results = !foreach(i, !range(count), "mov.b" # row[1] # " $0." # i # ", %_x" # i # ";");
  defvar offsets = !foreach(i, !range(count), !mul(i, !div(row[1], 8)));
  let Others = AccessModifiers in
  foreach policy = [[]<string>, [""]] in {
    def : Replacement<"ld", modifiers, !listconcat(
        [declare, "ld#*.v" # half # "#2 {" # Numbered<"%_x", 0, !sub(half, 1)>.List # "}, $1$2?;",
         "ld#*.v" # half # "#2 {" # Numbered<"%_x", half, last>.List # "}, $1@16$2?;"], results),
        !listconcat(["whole", ""], policy)>;
    def : Replacement<"ld", modifiers, !listconcat(
        [declare],
        !foreach(i, !range(count), "ld#*#2 %_x" # i # ", $1@" # offsets[i] # "$2?; // $0." # i),
        results), !listconcat(["sink", ""], policy)>;
    def : Replacement<"st", modifiers,
        ["st#*.v" # half # "#2 $0, {" # Numbered<"$1.", 0, !sub(half, 1)>.List # "}$2?;",
         "st#*.v" # half # "#2 $0@16, {" # Numbered<"$1.", half, last>.List # "}$2?;"],
        !listconcat(["", "whole"], policy)>;
    def : Replacement<"st", modifiers,
        !foreach(i, !range(count), "st#*#2 $0@" # offsets[i] # ", $1." # i # "$2?;"),
        !listconcat(["", "sink"], policy)>;
  }
}

// An asynchronous copy may as well arrive at once.
def : Replacement<"cp", ["async", "commit_group|wait_group|wait_all"], []>;
foreach words = [1, 2, 4] in {
  defvar size = !cast<string>(!mul(words, 4));
  defvar modifiers = ["async", "ca|cg", "shared|shared::cta", "global", "L2::64B|L2::128B?"];
  defvar type = !if(!eq(words, 1), ".b32", ".v" # words # ".b32");
  defvar value = !if(!eq(words, 1), "%_x0", "{" # Numbered<"%_x", 0, !sub(words, 1)>.List # "}");
  defvar load = "ld.global#5" # type # " " # value # ", $1;";
  defvar store = "st.shared" # type # " $0, " # value # ";";
  defvar zeros = !listconcat([".reg .b32 %_x<4>;", ".reg .pred %_p;"],
                             !foreach(i, !range(words), "mov.b32 %_x" # i # ", 0;"));
  def : Replacement<"cp", modifiers, [".reg .b32 %_x<4>;", load, store], ["", "", size]>;
  def : Replacement<"cp", modifiers, !listconcat(zeros, ["not.pred %_p, $3;", "@%_p " # load, store]),
                    ["", "", size, "pred"]>;
  // A part is read from its last byte down.
  def : Replacement<"cp", modifiers, !listconcat(
      zeros,
      [".reg .b32 %_count, %_byte;", ".reg .b64 %_first, %_at;", "mov.b32 %_count, $3;",
       "setp.ge.u32 %_p, %_count, " # size # ";", "@%_p " # load,
       "setp.eq.or.u32 %_p, %_count, 0, %_p;", "@%_p bra %_done;",
       "mov.b64 %_first, $1.0;", "cvt.u64.u32 %_at, %_count;", "add.u64 %_at, %_at, %_first;",
       "%_next:", "sub.u64 %_at, %_at, 1;", "ld.global.u8 %_byte, [%_at+$1.1];"],
      !foreach(i, !range(!sub(words, 1), 0, -1),
               "prmt.b32 %_x" # i # ", %_x" # !sub(i, 1) # ", %_x" # i # ", 0x6543;"),
      ["prmt.b32 %_x0, %_byte, %_x0, 0x6540;", "setp.ne.u64 %_p, %_at, %_first;", "@%_p bra %_next;",
       "%_done:", store]), ["", "", size, "number"]>;
}

//===--- Warps ------------------------------------------------------------===//

// The lowest member leads.
def : Replacement<"elect", ["sync"], [
    ".reg .b32 %_members, %_leader, %_lane;", ".reg .pred %_true;", "mov.u32 %_lane, %laneid;",
    "setp.eq.u32 %_true, %_lane, %_lane;", "vote.sync.ballot.b32 %_members, %_true, $1;",
    "brev.b32 %_members, %_members;", "clz.b32 %_leader, %_members;",
    "setp.eq.u32 $0.1, %_lane, %_leader;", "mov.b32 $0.0, %_leader;"]>;

// A whole warp takes five steps. Otherwise each member is read in turn.
class Reduction<list<string> modifiers, string step, string start = "mov.b32 %_own, $1;">
    : Replacement<"redux", !listconcat(["sync"], modifiers), !listconcat(
          [".reg .b32 %_own, %_all, %_other, %_members, %_left, %_lane, %_from;", ".reg .pred %_p;",
           start, "mov.b32 %_all, %_own;", "mov.u32 %_lane, %laneid;", "setp.eq.u32 %_p, %_lane, %_lane;",
           "vote.sync.ballot.b32 %_members, %_p, $2;", "mov.b32 %_left, %_members;",
           "setp.ne.u32 %_p, %_members, -1;", "@%_p bra %_next;"],
          !foreach(distance, [16, 8, 4, 2, 1],
                   "shfl.sync.bfly.b32 %_other, %_all, " # distance # ", 31, -1; " # step #
                   " %_all, %_all, %_other;"),
          ["bra %_done;", "%_next:", "bfind.u32 %_from, %_left;",
           "shfl.sync.idx.b32 %_other, %_own, %_from, 31, %_members;",
           "setp.ne.u32 %_p, %_from, %_lane;", "@%_p " # step # " %_all, %_all, %_other;",
           "shl.b32 %_from, 1, %_from;", "xor.b32 %_left, %_left, %_from;",
           "setp.ne.u32 %_p, %_left, 0;", "@%_p bra %_next;", "%_done:", "mov.b32 $0, %_all;"])>;
foreach operation = ["add", "min", "max", "and", "or", "xor"] in
  def : Reduction<[operation, "u32|s32|b32"], operation # "#3">;
foreach operation = ["min", "max"] in {
  def : Reduction<[operation, "f32", "NaN?"], operation # "#4.f32">;
  def : Reduction<[operation, "f32", "NaN?", "abs"], operation # "#4.f32", "abs.f32 %_own, $1;">;
}

// Lane 8 * m + r has the address of row r of matrix m. A lane has two neighbours in a row, or
// with .trans in a column.
foreach count = [1, 2, 4] in
  foreach space = [["shared|shared::cta", "cvt.u32.u32 %_own, $0.0;"],
                   ["", "cvta.to.shared.u64 %_wide, $0.0; cvt.u32.u64 %_own, %_wide;"]] in {
    defvar modifiers = !listconcat(["sync", "aligned", "m8n8", "b16", "x" # count],
                                   !listsplat(space[0], !not(!empty(space[0]))));
    defvar start = [".reg .b32 %_own, %_lane, %_quad, %_inquad, %_giver, %_at;", ".reg .b64 %_wide;",
                    ".reg .b16 %_half<2>;", space[1], "mov.u32 %_lane, %laneid;",
                    "shr.u32 %_quad, %_lane, 2;", "and.b32 %_inquad, %_lane, 3;"];
    defvar fetch = "shfl.sync.idx.b32 %_at, %_own, %_giver, 31, -1; ";
    def : Replacement<"stmatrix", modifiers, !listconcat(
        start,
        !foreach(m, !range(count),
                 "add.u32 %_giver, %_quad, " # !mul(m, 8) # "; " # fetch #
                 "mad.lo.u32 %_at, %_inquad, 4, %_at; st.shared.b32 [%_at+$0.1], $1." # m # ";"),
        ["bar.warp.sync -1;"])>;
    def : Replacement<"stmatrix", !listconcat(modifiers, ["trans"]), !listconcat(
        start,
        !foreach(i, !range(!mul(count, 2)),
                 !if(!and(i, 1), "", "mov.b32 {%_half0, %_half1}, $1." # !div(i, 2) # "; ") #
                 "mad.lo.u32 %_giver, %_inquad, 2, " # !add(!mul(!div(i, 2), 8), !and(i, 1)) # "; " # fetch #
                 "mad.lo.u32 %_at, %_quad, 2, %_at; st.shared.b16 [%_at+$0.1], %_half" # !and(i, 1) # ";"),
        ["bar.warp.sync -1;"])>;
  }
