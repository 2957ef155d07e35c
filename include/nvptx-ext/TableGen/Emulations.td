//===- Emulations.td - Statements that a function replaces -*- tablegen -*-===//
//
// Replacements.td explains the records. Each section is for the file of lib/Device that
// it names. At most one record may apply to a statement, since their order is lost.
//
//===----------------------------------------------------------------------===//

defvar Roundings = "rn|rz|rm|rp";
defvar BeforeAmpere = Below<sm_80>.Code;
defvar WithoutHalves = Below<sm_53>.Code;

//===--- Arithmetic.cpp ---------------------------------------------------===//

let On = WithoutHalves in {
  def : Elementwise<"add|sub|mul", "f16", ["rn?", "ftz?", "sat?"], "onFloats2", "b16", 2>;
  def : Elementwise<"fma", "f16", ["rn", "ftz?", "sat?"], "fmaOnFloats", "b16", 3>;
  def : Elementwise<"abs|neg", "f16", ["ftz?"], "changeSignOnFloat", "b16", 1>;
}
let On = BeforeAmpere in {
  def : Elementwise<"add|sub|mul", "bf16", ["rn?"], "onFloats2", "b16", 2>;
  def : Elementwise<"fma", "bf16", ["rn"], "fmaOnFloats", "b16", 3>;
  def : Elementwise<"abs|neg", "bf16", [], "changeSignOnFloat", "b16", 1>;
  let PassedOn = "rn|ftz" in {
    def : Elementwise<"fma", "f16|bf16", ["relu"], "fmaWithRelu16", "b16", 3>;
    def : Elementwise<"fma", "f16x2", ["relu"], "fmaWithRelu32", "b32", 3>;
  }
}
let On = HasAmpereArithmetic.Code in {
  def : Elementwise<"add|sub|mul", "bf16", ["rn?"], "byFMA16", "b16", 2>;
  def : Elementwise<"add|sub|mul", "bf16x2", ["rn?"], "byFMA32", "b32", 2>;
}

def : Elementwise<"ex2", "f16", ["approx"], "approximateOnFloat", "b16", 1>;
def : Elementwise<"ex2", "bf16", ["approx", "ftz"], "approximateOnFloat", "b16", 1>;
def : Elementwise<"tanh", "bf16", ["approx"], "approximateOnFloat", "b16", 1>;
def : Elementwise<"tanh", "f16", ["approx"], "approximateHalfTanh", "b16", 1>;
def : Elementwise<"tanh", "f32", ["approx"], "approximateTanh", "f32", 1>;

let PassedOn = Roundings # "|sat" in {
  def : Emulation<"add|sub", ["f32", "f16|bf16"], [], "addMixed", [Out<"f32">, In<"b16">, In<"f32">]>;
  def : Emulation<"fma", ["f32", "f16|bf16"], [], "fmaMixed",
                  [Out<"f32">, In<"b16">, In<"b16">, In<"f32">]>;
}
let PassedOn = Roundings in {
  def : Emulation<"add|sub", ["f32x2", "f16x2|bf16x2", "f32x2"], [], "addMixedPairs",
                  [Out<"b64">, In<"b32">, In<"b64">]>;
  def : Emulation<"fma", ["f32x2", "f16x2|bf16x2", "f32x2", "f32x2"], [], "fmaMixedPairs",
                  [Out<"b64">, In<"b32">, In<"b64">, In<"b64">]>;
}
foreach row = [["bf16x2", "rz"], ["f16x2", "rz", "ftz"]] in
  def : Emulation<"add|sub|mul", [row[0], "f32x2", "f32x2"], !tail(row), "truncateToPair",
                  [Out<"b32">, In<"b64">, In<"b64">]>;
foreach types = [["f16x2", "f16x2", "bf16x2"], ["bf16x2", "bf16x2", "f16x2"]] in
  def : Emulation<"mul", types, [], "multiplyUnlikePairs", [Out<"b32">, In<"b32">, In<"b32">]>;

//===--- Pairs.cpp --------------------------------------------------------===//

let PassedOn = Roundings # "|ftz" in {
  def : Elementwise<"add|sub|mul", "f32x2", [], "onBothFloats2", "b64", 2>;
  def : Elementwise<"fma", "f32x2", [], "onBothFloats3", "b64", 3>;
}
let PassedOn = "approx|ftz" in
def : Elementwise<"abs|neg|ex2|tanh", "f16x2|bf16x2", [], "onBothHalves1", "b32", 1>;
let On = WithoutHalves, PassedOn = "rn|ftz|sat" in {
  def : Elementwise<"add|sub|mul", "f16x2", [], "onBothHalves2", "b32", 2>;
  def : Elementwise<"fma", "f16x2", [], "onBothHalves3", "b32", 3>;
}
let On = BeforeAmpere in {
  let PassedOn = "rn" in def : Elementwise<"add|sub|mul", "bf16x2", [], "onBothHalves2", "b32", 2>;
  let PassedOn = "rn|relu" in def : Elementwise<"fma", "bf16x2", [], "onBothHalves3", "b32", 3>;
  let PassedOn = "ftz|NaN" in
  def : Elementwise<"min|max", "f16x2|bf16x2", [], "onBothHalves2", "b32", 2>;
}
def : Elementwise<"add", "s16x2|u16x2", [], "onBothHalves2", "b32", 2>;
let PassedOn = "relu" in def : Elementwise<"min|max", "s16x2|u16x2", [], "onBothHalves2", "b32", 2>;

//===--- MinMax.cpp -------------------------------------------------------===//

let PassedOn = "ftz|NaN" in {
  def : Elementwise<"min|max", "f32", ["abs?"], "minMaxOfThree", "f32", 3>;
  def : Elementwise<"min|max", "f32", ["xorsign", "abs"], "xorSign32", "f32", 2>;
  def : Elementwise<"min|max", "f16x2|bf16x2", ["xorsign", "abs"], "xorSign32", "b32", 2>;
  def : Elementwise<"min|max", "f16|bf16", ["xorsign", "abs"], "xorSign16", "b16", 2>;
}
let PassedOn = "ftz" in def : Elementwise<"min|max", "f32", ["NaN"], "minMaxWithNaN", "f32", 2>;
let PassedOn = "NaN" in {
  def : Elementwise<"min|max", "f16", ["ftz"], "minMaxAndFlush", "b16", 2>;
  def : Elementwise<"min|max", "f16|bf16", [], "minMaxOnFloats", "b16", 2>;
}

//===--- Comparisons.cpp --------------------------------------------------===//

defvar Combined = In<"pred", onlyWith = "and|or|xor">;
let PassedOn = "eq|ne|lt|le|gt|ge|lo|ls|hi|hs|equ|neu|ltu|leu|gtu|geu|num|nan|and|or|xor|ftz" in {
  def : Emulation<"setp", ["f16|bf16"], [], "compareOnFloats",
                  [Out<"pred">, In<"b16">, In<"b16">, Combined]>;
  def : Emulation<"setp", ["f16x2|bf16x2"], [], "comparePairs",
                  [OutPair<"pred">, In<"b32">, In<"b32">, Combined]>;
  foreach pair = ["f16x2", "bf16x2"] in
    def : Emulation<"set", [pair # "|u32|s32", pair], [], "setPairs",
                    [Out<"b32">, In<"b32">, In<"b32">, Combined]>;
  foreach width = ["16", "32"] in
    def : Emulation<"set", ["u" # width # "|s" # width, "f16|bf16"], [], "set16",
                    [Out<"b" # width>, In<"b16">, In<"b16">, Combined]>;
  def : Emulation<"set", ["f16|bf16", "f16|bf16"], [], "set16",
                  [Out<"b16">, In<"b16">, In<"b16">, Combined]>;
  foreach type = ["b16", "u16", "s16", "b32", "u32", "s32", "f32", "b64", "u64", "s64", "f64"] in
    def : Emulation<"set", ["f16|bf16", type], [], "set" # !substr(type, 1),
                    [Out<"b16">, In<type>, In<type>, Combined]>;
}

foreach type = ["u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64"] in {
  // A float that becomes an integer always saturates.
  let PassedOn = ToInteger in
  def : Emulation<"cvt", [type, "bf16"], ["sat?"], "bfloatToInteger", [Out<type>, In<"b16">]>;
  let PassedOn = Roundings in
  def : Emulation<"cvt", ["bf16", type], [], "integerToBFloat", [Out<"b16">, In<type>]>;
}
let PassedOn = ToInteger in
def : Emulation<"cvt", ["bf16", "bf16"], [], "roundBFloatToIntegral", [Out<"b16">, In<"b16">]>;
def : Emulation<"cvt", ["f32", "bf16"], ["ftz"], "widenAndFlush", [Out<"f32">, In<"b16">]>;
let PassedOn = Roundings in
def : Emulation<"cvt", ["bf16", "f32"], ["ftz"], "flushAndNarrow", [Out<"b16">, In<"f32">]>;

//===--- PackedIntegers.cpp -----------------------------------------------===//

defvar Bytes = "u8x4|s8x4";
def : Elementwise<"set", "u8x4|u16x2", ["eq|ne|lt|le|gt|ge|lo|ls|hi|hs"], "comparePacked", "b32", 2>;
def : Elementwise<"set", "s8x4|s16x2", ["eq|ne|lt|le|gt|ge"], "comparePacked", "b32", 2>;
def : Elementwise<"add|sub", Bytes, [], "addOrSubtractBytes", "b32", 2>;
def : Elementwise<"neg", "s8x4", [], "negateBytes", "b32", 1>;
def : Elementwise<"min|max", "u8x4", [], "minMaxBytes", "b32", 2>;
def : Elementwise<"min|max", "s8x4", ["relu?"], "minMaxBytes", "b32", 2>;
def : Elementwise<"add|sub", "s8x4", ["sat"], "saturateSigned", "b32", 2>;
def : Elementwise<"add", "s16x2", ["sat"], "saturateSigned", "b32", 2>;
def : Elementwise<"add|sub", "u8x4", ["sat"], "saturateUnsigned", "b32", 2>;
def : Elementwise<"add", "u16x2|u32", ["sat"], "saturateUnsigned", "b32", 2>;
foreach width = ["16", "32"] in
  def : Elementwise<"min|max", "s" # width, ["relu"], "minMaxWithRelu" # width, "s" # width, 2>;

//===--- Memory.cpp -------------------------------------------------------===//

defvar Policy = In<"b64", onlyWith = "L2::cache_hint">;
let PassedOn = !interleave(["global|weak|volatile", Orderings, Scopes, CacheModifiers], "|") in
foreach kind = ["b", "u", "s", "f"] in
  foreach count = [4, 8] in {
    defvar type = kind # !div(256, count);
    def : Emulation<"ld", [type], ["v" # count], "load" # count,
                    [OutList<type, count, isInMemory = true>, Address, Policy]>;
    def : Emulation<"st", [type], ["v" # count], "store" # count,
                    [Address, InList<type, count, isInMemory = true>, Policy]>;
  }

let PassedOn = !strconcat("fractional|range|cvt|global|L2|L2::evict_unchanged|", L2Hints) in
def : Emulation<"createpolicy", ["b64"], [], "createPolicy", [Out<"b64">, Ignored]>;

let PassedOn = "shared::cta" in
foreach size = ["u32", "u64"] in
  def : Emulation<"st", [], ["bulk", "weak?"], "fillWithZeros", [Address, In<size>, OneOf<"0">]>;

defvar AsyncCopy = ["async", "shared|shared::cta", "global"];
defvar CopySize = OneOf<"4|8|16">;
let PassedOn = "ca|cg|L2::64B|L2::128B" in {
  def : Emulation<"cp", [], AsyncCopy, "copyAll", [Address, Address, CopySize]>;
  def : Emulation<"cp", [], AsyncCopy, "copyAllOrNothing", [Address, Address, CopySize, In<"pred">]>;
  def : Emulation<"cp", [], AsyncCopy, "copyPart", [Address, Address, CopySize, In<"u32">]>;
}

//===--- Atomics.cpp ------------------------------------------------------===//

// `function` serves atom, and red too. With a `count`, the operands are lists.
multiclass Atomic<string types, list<string> modifiers, string function, string operand,
                  int count = 0> {
  defvar result = !if(count, OutList<operand, count>, Out<operand>);
  defvar source = !if(count, InList<operand, count>, In<operand>);
  def : Emulation<"atom", [types], modifiers, function, [result, Address, source]>;
  def : Emulation<"red", [types], modifiers, function, [Address, source]>;
}

let PassedOn = !interleave(["global|shared|shared::cta", Orderings, Scopes], "|") in {
  defm : Atomic<"f16|bf16", ["add", "noftz"], "atomicAdd16", "b16">;
  defm : Atomic<"f16x2|bf16x2", ["add", "noftz"], "atomicAdd32", "b32">;
  defm : Atomic<"f64", ["add"], "atomicAdd64", "f64">;
  def : Emulation<"atom", ["b16"], ["cas"], "compareAndSwap16",
                  [Out<"b16">, Address, In<"b16">, In<"b16">]>;

  defm : Atomic<"f16|bf16", ["add|min|max", "noftz", "v2"], "atomicOnWord", "b16", 2>;
  foreach words = [2, 4] in {
    defvar function = "atomicOnWords" # words;
    defvar halves = !mul(words, 2);
    defm : Atomic<"f32", ["add", "v" # words], function, "f32", words>;
    defm : Atomic<"f16x2|bf16x2", ["add|min|max", "noftz", "v" # words], function, "b32", words>;
    defm : Atomic<"f16|bf16", ["add|min|max", "noftz", "v" # halves], function, "b16", halves>;
  }
}

//===--- Warps.cpp --------------------------------------------------------===//

defvar Members = In<"b32">;
let On = Needs<sm_30, 60>.Code in {
  def : Emulation<"elect", [], ["sync"], "elect", [OutPair<"b32">, Members]>;
  def : Emulation<"redux", ["u32|s32|b32"], ["sync", "add|min|max|and|or|xor"], "reduce",
                  [Out<"b32">, In<"b32">, Members]>;
  let PassedOn = "NaN" in
  def : Emulation<"redux", ["f32"], ["sync", "min|max", "abs?"], "reduce",
                  [Out<"f32">, In<"f32">, Members]>;
}

//===--- Matrices.cpp -----------------------------------------------------===//

let On = Needs<sm_30, 60>.Code in
foreach count = [1, 2, 4] in {
  defvar common = ["sync", "aligned", "shared|shared::cta?"];
  foreach shape = [["b16", "m8n8", "trans?"], ["b8", "m16n8", "trans"]] in
    def : Emulation<"stmatrix", [], common # shape # ["x" # count], "storeMatrices" # count,
                    [Address, InList<"b32", count>]>;

  defvar operands = [OutList<"b32", count>, Address];
  defvar function = "loadMatrices" # count;
  defvar halves = common # ["b16", "m8n8", "x" # count];
  let On = RemovedFrom<Needs<sm_30, 60>, sm_75, sm_20.MinPTX>.Code in
  def : Emulation<"ldmatrix", [], halves # ["trans?"], function, operands>;
  if !lt(count, 4) then
    let On = HasMatrixLoads.Code, PassedOn = "trans" in
    def : Emulation<"ldmatrix", [], halves, "loadFromValidRows" # count, operands>;

  defvar padded = ["b8x16", "b4x16_p64|b6x16_p32"];
  def : Emulation<"ldmatrix", [], common # padded # ["m8n16", "x" # count], function, operands>;
  // Such a matrix takes two registers.
  foreach types = !if(!eq(count, 1), []<list<string>>, [["b8"], padded]) in
    def : Emulation<"ldmatrix", [], common # types # ["m16n16", "trans", "x" # !div(count, 2)],
                    function, operands>;
}
let On = Needs<sm_30, 60>.Code in
def : Elementwise<"movmatrix", "b16", ["sync", "aligned", "m8n8", "trans"], "transpose", "b32", 1>;
