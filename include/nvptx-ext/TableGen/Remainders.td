//===- Remainders.td - The fmod family ---------------------*- tablegen -*-===//

def Remainder : Family<numSources = 2, numFlags = 1>;

// The first step of a remainder: from the divisor to its magnitude and an
// estimate of the reciprocal. As an instruction of its own it can leave a loop.
// With RZ the estimate is never too large; with RN it may be, and costs less.
def DivisorStep : Family<numSources = 1, numFlags = 1>;

// A register, or the bits of a constant.
def Divisor : Operand<Any>;

// A set of RemainderHints. PTX has no remainder instruction, so this operand
// prints the whole block; see lib/Remainder/RemainderSequence.cpp.
def Hints : Operand<i32> { let PrintMethod = "printBlock"; }

class BlockForm<string name, Signature signature, FPRoundingMode rounding>
    : Form<signature, [rounding], AnyTarget> {
  let Mnemonic = name # Modifiers # "." # Source.PTX;
  let AsmString = "\\{ // " # Mnemonic # "$hints\\}";
}

foreach format = [Half, BFloat, Float, Double] in {
  defvar intrinsic = "int_fmod_" # format.Name;
  def intrinsic : ExtIntrinsic<"fmod", Remainder, format, format>;
  defvar fmod = !cast<ExtIntrinsic>(intrinsic);

  def : Spelling<FromInstruction, "frem", fmod, [RZ]>;
  def : Spelling<FromIntrinsic, "llvm.vp.frem", fmod, [RZ]>;
  def : Spelling<FromIntrinsic, "llvm.experimental.constrained.frem", fmod, [RZ]>;

  // Unless $y is a constant, the variable operands are FMOD_DIVISOR's results.
  let InOperandList = (ins format.Regs:$x, Divisor:$y, Hints:$hints,
                           variable_ops) in
  foreach rounding = [RZ, RN, RP, RM] in
    def FMOD # !subst(".", "_", rounding.Modifier) # _ # format.PTX
        : BlockForm<"fmod", fmod, rounding>;

  // The 16-bit formats are computed in float.
  defvar working = !if(!eq(format, Double), Double, Float);
  let OutOperandList = (outs working.Regs:$ay, working.Regs:$rc),
      InOperandList = (ins format.Regs:$y, Hints:$hints) in
  foreach rounding = !if(!eq(format, Double), [RZ],
                         !if(!eq(format, Float), [RZ, RN], [RN])) in
    def FMOD_DIVISOR # !subst(".", "_", rounding.Modifier) # _ # format.PTX
        : BlockForm<"fmod.divisor", Signature<DivisorStep, format, working>,
                    rounding>;
}

defm : MathFunction<"fmodf", int_fmod_float, [RZ]>;
defm : MathFunction<"fmod", int_fmod_double, [RZ]>;
defm : MathFunction<"remainderf", int_fmod_float, [RN]>;
defm : MathFunction<"remainder", int_fmod_double, [RN]>;
