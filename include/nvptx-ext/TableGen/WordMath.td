//===- WordMath.td - The arithmetic of emulation -----------*- tablegen -*-===//
//
// Emulated conversions rely on which NaN and which zero these instructions give.
// LLVM has NVVM intrinsics for them, but its optimizer turns those into generic
// operations, and may then change a NaN. It cannot see into a form of ours.
//
//===----------------------------------------------------------------------===//

// It has no intrinsic: only lib/Convert/WordMath.cpp uses it.
def WordArithmetic : Family<numSources = 0, numFlags = 0>;

def OpAbs : Operator;
def OpFMA : Operator;
def OpMax : Operator;
def OpMaxOrNaN : Operator;
def OpMin : Operator;
def OpMinOrNaN : Operator;
def OpMulTowardZero : Operator;

// A form on 32-bit words, which hold one float or two halves.
multiclass WordForm<Operator operator, string stem, int numSources, Format format,
                    Requirement needs> {
  defvar mnemonic = stem # "." # format.PTX # !if(!eq(format, Half), "x2", "");
  defvar sources = !foreach(i, !range(numSources), "s" # i);
  def NAME # _ # !subst(".", "_", mnemonic)
      : Form<Signature<WordArithmetic, format, format, operator>, [], needs> {
    let Mnemonic = mnemonic;
    let OutOperandList = (outs B32:$d);
    let InOperandList = !dag(ins, !listsplat(B32, numSources), sources);
    let AsmString = mnemonic # " \t$d, $" # !interleave(sources, ", $") # ";";
  }
}

defm WORD : WordForm<OpAbs, "abs", 1, Float, AnyTarget>;
defm WORD : WordForm<OpAbs, "abs", 1, Half, Needs<sm_53, 65>>;
defm WORD : WordForm<OpFMA, "fma.rn", 3, Float, AnyTarget>;
defm WORD : WordForm<OpFMA, "fma.rn", 3, Half, Needs<sm_53, 42>>;
defm WORD : WordForm<OpMulTowardZero, "mul.rz", 2, Float, AnyTarget>;
foreach format = [Float, Half] in {
  defvar needs = !if(!eq(format, Float), AnyTarget, Needs<sm_80, 70>);
  defm WORD : WordForm<OpMin, "min", 2, format, needs>;
  defm WORD : WordForm<OpMax, "max", 2, format, needs>;
  defm WORD : WordForm<OpMinOrNaN, "min.NaN", 2, format, Needs<sm_80, 70>>;
  defm WORD : WordForm<OpMaxOrNaN, "max.NaN", 2, format, Needs<sm_80, 70>>;
}
