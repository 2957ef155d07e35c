//===- WordMath.td - The arithmetic of emulation -----------*- tablegen -*-===//
//
// Emulated conversions rely on which NaN and which zero these instructions give.
// LLVM has NVVM intrinsics for them, but its optimizer turns those into generic
// operations, and may then change a NaN. It cannot see into a form of ours. These
// forms have no intrinsic: only lib/Ops/Convert/WordMath.cpp uses them.
//
//===----------------------------------------------------------------------===//

def OpAbs : Operator;
def OpFMA : Operator;
def OpFlushingAdd : Operator;
def OpGreater : Operator;
def OpMax : Operator;
def OpMaxOrNaN : Operator;
def OpMin : Operator;
def OpMinOrNaN : Operator;
def OpMulTowardZero : Operator;
def OpNeg : Operator;

// A form on 32-bit words, which hold one float, or two halves or bfloats.
multiclass WordForm<Operator operator, string stem, int numSources, Format format,
                    Requirement needs, list<Flag> flags = []> {
  defvar mnemonic = stem # "." # format.PTX # !if(!eq(format.Bits, 16), "x2", "");
  defvar sources = !foreach(i, !range(numSources), "s" # i);
  def NAME # _ # !subst(".", "_", mnemonic)
      : Form<Signature<Direct, format, format, operator>, flags, needs> {
    let Mnemonic = mnemonic;
    let OutOperandList = (outs B32:$d);
    let InOperandList = !dag(ins, !listsplat(B32, numSources), sources);
    let AsmString = mnemonic # " \t$d, $" # !interleave(sources, ", $") # ";";
  }
}

defm WORD : WordForm<OpAbs, "abs", 1, Float, AnyTarget>;
defm WORD : WordForm<OpAbs, "abs", 1, Half, Needs<sm_53, 65>>;
defm WORD : WordForm<OpNeg, "neg", 1, Half, Needs<sm_53, 60>>;
// On sm_80, ptxas merges two scalar negations into an fma, but not neg.bf16x2.
let AsmString = "\\{ .reg .b16 %_l, %_h; mov.b32 \\{%_l, %_h\\}, $s0; neg.bf16 %_l, %_l; " #
                "neg.bf16 %_h, %_h; mov.b32 $d, \\{%_l, %_h\\}; \\}" in
defm WORD : WordForm<OpNeg, "neg", 1, BFloat, Needs<sm_80, 70>>;
defm WORD : WordForm<OpFMA, "fma.rn", 3, Float, AnyTarget>;
foreach rounding = [RZ, RP, RM] in
  defm WORD : WordForm<OpFMA, "fma" # rounding.Modifier, 3, Float, AnyTarget, [rounding]>;
defm WORD : WordForm<OpFMA, "fma.rn", 3, Half, Needs<sm_53, 42>>;
defm WORD : WordForm<OpFMA, "fma.rn", 3, BFloat, Needs<sm_80, 70>>;
defm WORD : WordForm<OpFlushingAdd, "add.rn.ftz", 2, Float, AnyTarget>;
defm WORD : WordForm<OpFlushingAdd, "add.rn.ftz", 2, Half, Needs<sm_53, 42>>;
defm WORD : WordForm<OpGreater, "set.gt.u32", 2, Half, Needs<sm_53, 65>>;
defm WORD : WordForm<OpMulTowardZero, "mul.rz", 2, Float, AnyTarget>;
foreach format = [Float, Half, BFloat] in {
  defvar needs = !if(!eq(format, Float), AnyTarget, Needs<sm_80, 70>);
  defm WORD : WordForm<OpMin, "min", 2, format, needs>;
  defm WORD : WordForm<OpMax, "max", 2, format, needs>;
  defm WORD : WordForm<OpMinOrNaN, "min.NaN", 2, format, Needs<sm_80, 70>>;
  defm WORD : WordForm<OpMaxOrNaN, "max.NaN", 2, format, Needs<sm_80, 70>>;
}

// These only move bits, but in a way that ptxas makes better code of than of
// anything that LLVM would emit. lib/Ops/Convert/WordMath.h says what each is for.
class BitMove<Operator operator, string mnemonic, dag result, dag sources, string text,
              Requirement needs = AnyTarget>
    : Form<Signature<Direct, Float, Float, operator>, [], needs> {
  let Mnemonic = mnemonic;
  let OutOperandList = result;
  let InOperandList = sources;
  let AsmString = text;
}

def OpPin : Operator;
def WORD_pin : BitMove<OpPin, "lop3.b32", (outs B32:$d), (ins B32:$constant, B32:$any),
                       "lop3.b32 \t$d, $any, $any, $constant, 0xAA;", Needs<sm_75, 63>>;

foreach byte = 0...3 in {
  def OpByte # byte : Operator;
  def WORD_byte # byte
      : BitMove<!cast<Operator>("OpByte" # byte), "mov.b32", (outs B16:$d), (ins B32:$a),
                "\\{ .reg .b8 %_b<4>; mov.b32 \\{%_b0, %_b1, %_b2, %_b3\\}, $a; " #
                "cvt.u16.u8 $d, %_b" # byte # "; \\}">;
}

def OpJoinBytes : Operator;
def WORD_join_bytes
    : BitMove<OpJoinBytes, "mov.b32", (outs B32:$d), (ins B16:$s0, B16:$s1, B16:$s2, B16:$s3),
              "\\{ .reg .b8 %_b<4>; cvt.u8.u16 %_b0, $s0; cvt.u8.u16 %_b1, $s1; " #
              "cvt.u8.u16 %_b2, $s2; cvt.u8.u16 %_b3, $s3; " #
              "mov.b32 $d, \\{%_b0, %_b1, %_b2, %_b3\\}; \\}">;
