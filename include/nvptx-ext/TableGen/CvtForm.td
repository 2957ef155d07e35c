//===- CvtForm.td - From a cvt's flags to its instruction --*- tablegen -*-===//

// `second` is the operand that follows the elements in the family's forms.
class CvtFamily<dag second> : Family { dag Second = second; }
def Conversion : CvtFamily<(ins)>;
// $b is a word of random bits, which take the place of the rounding flag.
def Stochastic : CvtFamily<(ins B32:$b)>;
// $b has a ue8m0 scale for each element.
def Scaled : CvtFamily<(ins B16:$b)>;
// $b has one scale for all elements, and a subnormal element counts as zero.
def ScaledFTZ : CvtFamily<(ins B16:$b)>;

// The family of the cvt that has `flags`.
class FamilyOf<list<Flag> flags> {
  CvtFamily Value = !foldl(Conversion, flags, family, f,
                        !cond(!eq(f.Kind, RS.Kind) : Stochastic,
                              !eq(f.Kind, ByUE8M0.Kind) : Scaled,
                              !eq(f.Kind, ByOneUE8M0.Kind) : ScaledFTZ,
                              true : family));
}

// Elements of 32 bits come in a register each, which PTX lists from the highest
// down; narrower ones share a register.
class CvtForm<CvtFamily family, Format source, Format result, list<Flag> flags,
              Requirement needs, int lanes, string mnemonic>
    : Form<Signature<family, source, result>, flags, needs, !gt(lanes, 1)> {
  defvar registers = !if(!eq(source.Bits, 32), lanes, 1);
  defvar elements = !cond(
      !eq(registers, 4) : (ins B32:$a, B32:$a1, B32:$a2, B32:$a3),
      !eq(registers, 2) : (ins B32:$a, B32:$a1),
      true : (ins RegsFor<!mul(lanes, source.Bits)>.Class:$a));
  defvar sources = !cond(!eq(registers, 4) : "\\{$a3, $a2, $a1, $a\\}",
                         !eq(registers, 2) : "$a1, $a",
                         true : "$a");
  // A pair of nibbles and a single scale need 8-bit registers, which NVPTX does not have.
  defvar givesByte = !eq(!mul(lanes, result.Bits), 8);
  defvar takesByte = !eq(source.Bits, 4);
  defvar scalesByByte = !eq(family, ScaledFTZ);
  defvar before = !if(!or(givesByte, takesByte), ".reg .b8 %_t; ", "") #
                  !if(takesByte, "cvt.u8.u16 %_t, $a; ", "") #
                  !if(scalesByByte, ".reg .b8 %_s; cvt.u8.u16 %_s, $b; ", "");
  defvar operands = !if(givesByte, "%_t", "$d") # ", " # !if(takesByte, "%_t", sources) #
                    !cond(scalesByByte : ", %_s;", !empty(family.Second) : ";", true : ", $b;");
  defvar after = !if(givesByte, " cvt.u16.u8 $d, %_t;", "");

  let Mnemonic = mnemonic;
  let Lanes = lanes;
  let OutOperandList = (outs RegsFor<!mul(lanes, result.Bits)>.Class:$d);
  let InOperandList = !con(elements, family.Second);
  let AsmString = !if(!empty(before), mnemonic # " \t" # operands,
                      "\\{ " # before # mnemonic # " " # operands # after # " \\}");
}

// One form, named after its mnemonic: CVT_rn_relu_tf32_f32. The flags are
// printed in the order in which they are listed, and decide the family.
multiclass Cvt<Format source, Format result, list<Flag> flags,
               Requirement needs, int lanes = 1> {
  defvar packing = !if(!eq(lanes, 1), "", "x" # lanes);
  defvar suffix = !interleave(!foreach(f, flags, f.Modifier), "") #
                  "." # result.PTX # packing # "." # source.PTX #
                  !if(!lt(source.Bits, 32), packing, "");
  def NAME # !subst("::", "_", !subst(".", "_", suffix))
      : CvtForm<FamilyOf<flags>.Value, source, result, flags, needs, lanes,
                "cvt" # suffix>;
}
multiclass Cvt2<Format source, Format result, list<Flag> flags,
                Requirement needs> : Cvt<source, result, flags, needs, 2>;

class CvtIntrinsic<string stem, Family family, Format source, Format result,
                   Slot resultSlot, list<Slot> operands>
    : ExtIntrinsic<stem # "." # source.Name # ".to." # result.Name,
                   Signature<family, source, result>, [resultSlot], operands>;

class PlainIntrinsic<Format source, Format result>
    : CvtIntrinsic<"cvt", Conversion, source, result, PerElement<result>,
                   [PerElement<source>, RoundingFlag, SaturationFlag, ReluFlag]>;

class ScaledIntrinsic<Format source, Format result>
    : CvtIntrinsic<"cvt.scaled", Scaled, source, result, PerElement<result>,
                   [PerElement<source>, SharedOrPerElement<UE8M0>, RoundingFlag,
                    SaturationFlag, ReluFlag]>;

class ScaledFTZIntrinsic<Format source, Format result>
    : CvtIntrinsic<"cvt.scaled.ftz", ScaledFTZ, source, result, PerElement<result>,
                   [PerElement<source>, Fixed<i8>, RoundingFlag, SaturationFlag, ReluFlag]>;

// One word of random bits serves one instruction, so a call takes as many elements as
// that does.
class StochasticIntrinsic<Format result, int lanes>
    : CvtIntrinsic<"cvt.rs", Stochastic, Float, result, Fixed<result.Type, lanes>,
                   [Fixed<f32, lanes>, Fixed<i32>, SaturationFlag, ReluFlag]>;
