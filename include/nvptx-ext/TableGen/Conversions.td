//===- Conversions.td - The cvt family ---------------------*- tablegen -*-===//
//
// Each pair of formats has an intrinsic. One without a form of its own is put
// together from these; see lib/Target/ConversionPlan.cpp.
//
//===----------------------------------------------------------------------===//

def Conversion : Family<numSources = 1, numFlags = 3>;

// PTX can also convert a 16-bit format to itself.
foreach source = Formats in
  foreach result = Formats in
    if !or(!ne(source, result), !eq(source.Bits, 16)) then
      def : ExtIntrinsic<"cvt." # source.Name # ".to." # result.Name,
                         Conversion, source, result>;

// A packed form converts two elements. Those of 32 bits come in a register
// each, the high one first; narrower ones share a register.
class CvtForm<Format source, Format result, list<Flag> flags, Requirement needs,
              bit packed, string mnemonic>
    : Form<Signature<Conversion, source, result>, flags, needs, packed> {
  defvar lanes = !if(packed, 2, 1);
  defvar twoSources = !and(packed, !eq(source.Bits, 32));
  defvar sources = !if(twoSources, "$hi, $a", "$a");

  let Mnemonic = mnemonic;
  let OutOperandList = (outs RegsFor<!mul(lanes, result.Bits)>.Class:$d);
  let InOperandList = !if(twoSources, (ins B32:$a, B32:$hi),
                          (ins RegsFor<!mul(lanes, source.Bits)>.Class:$a));
  // A pair of nibbles needs an 8-bit register, which NVPTX does not have.
  let AsmString = !cond(
      !eq(result.Bits, 4) : "\\{ .reg .b8 %_t; " # mnemonic # " %_t, " #
                            sources # "; cvt.u16.u8 $d, %_t; \\}",
      !eq(source.Bits, 4) : "\\{ .reg .b8 %_t; cvt.u8.u16 %_t, $a; " #
                            mnemonic # " $d, %_t; \\}",
      true : mnemonic # " \t$d, " # sources # ";");
}

// One form, named after its mnemonic: CVT_rn_relu_tf32_f32. The flags are
// printed in the order in which they are listed.
multiclass Cvt<Format source, Format result, list<Flag> flags,
               Requirement needs, bit packed = false> {
  defvar suffix = !interleave(!foreach(f, flags, f.Modifier), "") #
                  "." # result.PTX # !if(packed, "x2", "") # "." # source.PTX #
                  !if(!and(packed, !lt(source.Bits, 32)), "x2", "");
  def NAME # !subst(".", "_", suffix)
      : CvtForm<source, result, flags, needs, packed, "cvt" # suffix>;
}
multiclass Cvt2<Format source, Format result, list<Flag> flags,
                Requirement needs> : Cvt<source, result, flags, needs, true>;

defvar HasFP8 = Requirement<[Since<sm_89, 81>, Since<sm_90, 78>]>;
defvar HasMicroscaling = Requirement<[Since<sm_100a, 86>, Since<sm_100f, 88>,
                                      Since<sm_101f, 86>, Since<sm_120f, 87>]>;
defvar WithAndWithoutRelu = [[]<Flag>, [Relu]<Flag>];
defvar WithAndWithoutSatFinite = [[]<Flag>, [SatFinite]<Flag>];

// double, float, half and bfloat
defm CVT : Cvt<Float, Double, [], AnyTarget>;
defm CVT : Cvt<Half, Half, [], AnyTarget>;
defm CVT : Cvt<Half, Float, [], AnyTarget>;
defm CVT : Cvt<Half, Double, [], AnyTarget>;
defm CVT : Cvt<BFloat, BFloat, [], Needs<sm_90, 78>>;
defm CVT : Cvt<BFloat, Float, [], Needs<sm_80, 71>>;
defm CVT : Cvt<BFloat, Double, [], Needs<sm_90, 78>>;
foreach rounding = [RZ, RN, RP, RM] in {
  defm CVT : Cvt<Double, Float, [rounding], AnyTarget>;
  defm CVT : Cvt<Double, Half, [rounding], AnyTarget>;
  defm CVT : Cvt<Double, BFloat, [rounding], Needs<sm_90, 78>>;
  defm CVT : Cvt<Float, Half, [rounding], AnyTarget>;
  defm CVT : Cvt<Float, BFloat, [rounding], Needs<sm_80, 70>>;
  defm CVT : Cvt<Half, BFloat, [rounding], Needs<sm_90, 78>>;
  defm CVT : Cvt<BFloat, Half, [rounding], Needs<sm_90, 78>>;
}
// ptxas takes cvt.satfinite.f16.f32 from sm_70 on, but below sm_80 the machine
// code that it makes does not decode.
foreach result = [Half, BFloat] in foreach rounding = [RZ, RN] in {
  defm CVT : Cvt2<Float, result, [rounding], Needs<sm_80, 70>>;
  foreach packed = [false, true] in {
    defm CVT : Cvt<Float, result, [rounding, Relu], Needs<sm_80, 70>, packed>;
    defm CVT : Cvt<Float, result, [rounding, SatFinite], Needs<sm_80, 81>, packed>;
    defm CVT : Cvt<Float, result, [rounding, Relu, SatFinite], Needs<sm_80, 81>, packed>;
  }
}

// tf32
defm CVT : Cvt<Float, TF32, [RNA], Needs<sm_80, 70>>;
defm CVT : Cvt<Float, TF32, [RNA, SatFinite], Needs<sm_80, 81>>;
foreach rounding = [RZ, RN] in foreach relu = WithAndWithoutRelu in {
  defm CVT : Cvt<Float, TF32, [rounding]<Flag> # relu, Needs<sm_90, 78>>;
  defm CVT : Cvt<Float, TF32, [rounding]<Flag> # relu # [SatFinite]<Flag>, Needs<sm_100, 86>>;
}

// fp8, fp6 and fp4
foreach relu = WithAndWithoutRelu in {
  foreach fp8 = [E4M3, E5M2] in {
    defm CVT : Cvt2<Float, fp8, [RN]<Flag> # relu # [SatFinite]<Flag>, HasFP8>;
    defm CVT : Cvt2<Half, fp8, [RN]<Flag> # relu # [SatFinite]<Flag>, HasFP8>;
    defm CVT : Cvt2<fp8, Half, [RN]<Flag> # relu, HasFP8>;
  }
  foreach small = [E2M3, E3M2, E2M1] in {
    defm CVT : Cvt2<Float, small, [RN]<Flag> # relu # [SatFinite]<Flag>, HasMicroscaling>;
    defm CVT : Cvt2<small, Half, [RN]<Flag> # relu, HasMicroscaling>;
  }
}

// ue8m0
defm CVT : Cvt2<UE8M0, BFloat, [RN], HasMicroscaling>;
foreach source = [Float, BFloat] in foreach rounding = [RZ, RP] in {
  defm CVT : Cvt2<source, UE8M0, [rounding], HasMicroscaling>;
  defm CVT : Cvt2<source, UE8M0, [rounding, SatFinite], HasMicroscaling>;
}
