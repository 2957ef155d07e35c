//===- Conversions.td - The cvt family ---------------------*- tablegen -*-===//
//
// Each pair of formats has an intrinsic. One without a form of its own is put
// together from these; see lib/Ops/Convert/ConversionPlan.cpp.
//
//===----------------------------------------------------------------------===//

// PTX can also convert a 16-bit format to itself.
foreach source = Formats in foreach result = Formats in
  if !or(!ne(source, result), !eq(source.Bits, 16)) then
    def : PlainIntrinsic<source, result>;

defvar MiniFloats = [E4M3, E5M2, E2M3, E3M2, E2M1];
defvar HasFP8 = Requirement<[Since<sm_89, 81>, Since<sm_90, 78>]>;
defvar HasMicroscaling = Requirement<[Since<sm_100a, 86>, Since<sm_100f, 88>,
                                      Since<sm_101f, 86>, Since<sm_120f, 87>]>;
class OnFamilies<int ptx>
    : Requirement<[Since<sm_100f, ptx>, Since<sm_110f, ptx>, Since<sm_120f, ptx>]>;
defvar HasS2F6 = Requirement<[Since<sm_100a, 91>, Since<sm_103a, 91>, Since<sm_107a, 94>,
                              Since<sm_110a, 91>, Since<sm_120a, 91>, Since<sm_121a, 91>]>;
defvar HasStochastic = Requirement<[Since<sm_100a, 87>, Since<sm_103a, 88>, Since<sm_107a, 94>]>;
defvar Rubin = Needs<sm_107f, 94>;
defvar WithAndWithoutRelu = [[]<Flag>, [Relu]<Flag>];
defvar WithAndWithoutSatFinite = [[]<Flag>, [SatFinite]<Flag>];
defvar WithAndWithoutPZO = [[]<Flag>, [PZO]<Flag>];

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
  foreach lanes = [1, 2] in {
    defm CVT : Cvt<Float, result, [rounding, Relu], Needs<sm_80, 70>, lanes>;
    defm CVT : Cvt<Float, result, [rounding, SatFinite], Needs<sm_80, 81>, lanes>;
    defm CVT : Cvt<Float, result, [rounding, Relu, SatFinite], Needs<sm_80, 81>, lanes>;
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
    defm CVT : Cvt2<Half, small, [RN]<Flag> # relu # [SatFinite]<Flag>, OnFamilies<91>>;
    defm CVT : Cvt2<small, Half, [RN]<Flag> # relu, HasMicroscaling>;
  }
  foreach mini = MiniFloats in
    defm CVT : Cvt2<BFloat, mini, [RN]<Flag> # relu # [SatFinite]<Flag>, OnFamilies<91>>;
}

// ue8m0
defm CVT : Cvt2<UE8M0, BFloat, [RN], HasMicroscaling>;
foreach source = [Float, BFloat] in foreach rounding = [RZ, RP] in {
  defm CVT : Cvt2<source, UE8M0, [rounding], HasMicroscaling>;
  defm CVT : Cvt2<source, UE8M0, [rounding, SatFinite], HasMicroscaling>;
}

// ue5m3
defm CVT : Cvt2<UE5M3, Half, [RN], Rubin>;
foreach saturation = WithAndWithoutSatFinite in {
  foreach scale = [[]<Flag>, [ByUE8M0]<Flag>] in
    defm CVT : Cvt2<UE5M3, BFloat, [RN]<Flag> # saturation # scale, Rubin>;
  foreach source = [Float, Half, BFloat] in {
    foreach rounding = [RZ, RN, RP] in
      defm CVT : Cvt2<source, UE5M3, [rounding]<Flag> # saturation, Rubin>;
    foreach rounding = [RZ, RN] in
      defm CVT : Cvt2<source, UE5M3, [rounding]<Flag> # saturation # [ByOneUE8M0]<Flag>, Rubin>;
  }
}

// What sm_107 adds to the other narrowings: .pzo, .rz into 8 bits or fewer, and one scale for a pair.
// ptxas also takes .pzo with .rm and .rp, but then fails with an internal error.
foreach rounding = [RZ, RN] in foreach relu = WithAndWithoutRelu in {
  foreach saturation = WithAndWithoutSatFinite in {
    defvar flags = [rounding]<Flag> # relu # saturation # [PZO]<Flag>;
    defm CVT : Cvt<Float, TF32, flags, Rubin>;
    foreach result = [Half, BFloat] in foreach lanes = [1, 2] in
      defm CVT : Cvt<Float, result, flags, Rubin, lanes>;
  }
  foreach source = [Float, Half, BFloat] in foreach mini = MiniFloats in
    foreach zero = WithAndWithoutPZO in {
      defvar flags = [rounding]<Flag> # relu # [SatFinite]<Flag> # zero;
      if !or(!eq(rounding, RZ), !not(!empty(zero))) then
        defm CVT : Cvt2<source, mini, flags, Rubin>;
      defm CVT : Cvt2<source, mini, flags # [ByOneUE8M0]<Flag>, Rubin>;
    }
}
foreach source = [Float, Half, BFloat] in foreach result = MiniFloats # [UE5M3]<Format> in
  def : ScaledFTZIntrinsic<source, result>;

// With a scale. A pair that has no form is a plain conversion and a product.
foreach mini = MiniFloats in foreach wide = [Float, Half, BFloat] in {
  def : ScaledIntrinsic<mini, wide>;
  def : ScaledIntrinsic<wide, mini>;
}
foreach source = [S2F6, UE5M3] in
  def : ScaledIntrinsic<source, BFloat>;
foreach source = [Float, BFloat] in
  def : ScaledIntrinsic<source, S2F6>;

// With and without a scale: into bfloat, and into s2f6
foreach relu = WithAndWithoutRelu in foreach scale = [[]<Flag>, [ByUE8M0]<Flag>] in {
  foreach saturation = WithAndWithoutSatFinite in {
    defvar flags = [RN]<Flag> # relu # saturation # scale;
    foreach mini = MiniFloats in
      defm CVT : Cvt2<mini, BFloat, flags, OnFamilies<92>>;
    defm CVT : Cvt2<S2F6, BFloat, flags, HasS2F6>;
  }
  foreach source = [Float, BFloat] in {
    defm CVT : Cvt2<source, S2F6, [RN]<Flag> # relu # [SatFinite]<Flag> # scale, HasS2F6>;
    defm CVT : Cvt2<source, S2F6, [RZ]<Flag> # relu # [SatFinite]<Flag> # scale,
                    Needs<sm_107a, 94>>;
  }
}

// Stochastic rounding
foreach result = [Half, BFloat] in def : StochasticIntrinsic<result, 2>;
foreach mini = MiniFloats in def : StochasticIntrinsic<mini, 4>;
foreach relu = WithAndWithoutRelu in {
  foreach result = [Half, BFloat] in foreach saturation = WithAndWithoutSatFinite in
    defm CVT : Cvt2<Float, result, [RS]<Flag> # relu # saturation, HasStochastic>;
  foreach mini = MiniFloats in
    defm CVT : Cvt<Float, mini, [RS]<Flag> # relu # [SatFinite]<Flag>, HasStochastic, 4>;
}
