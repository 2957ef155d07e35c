//===- LLVMVersion.td - What differs between releases ------*- tablegen -*-===//
//
// RulesOfThisRelease follow those of NVVMRules.td, which are for the newest.
//
//===----------------------------------------------------------------------===//

defvar RulesBefore22 = [
  Rule<["ex2.approx{,.ftz}.f", "ldu.global.i.v2i1.p*"], AnyTarget>,
  Rule<["ex2.approx.f16x2"], HasHalfPowers>,
  Never<["mma.m16n8k16.row.col.{f16.f32,f32.f16}"], "use one type for C and D">,
];

#ifdef LLVM_22
defm : RemapAllTargetPseudoPointerOperands<B64>;
defvar RulesOfThisRelease = []<Rule>;
#endif

#ifdef LLVM_21
// This release knows the 'f' targets, but allows few intrinsics on them.
defvar Sm100Chips = [Since<sm_100a, 86>, Since<sm_101a, 86>];
defvar Sm100Chips103 = Sm100Chips # [Since<sm_103a, 88>]<Since>;
defvar NewChips = Sm100Chips103 # [Since<sm_120a, 87>, Since<sm_121a, 88>]<Since>;
defvar RulesOfThisRelease = RulesBefore22 # [
  Rule<["f2tf32.rna.satfinite"], Needs<sm_89, 81>>,
  Rule<["redux.sync.f*"], Needs<sm_100a, 86>>,
  Rule<["setmaxnreg.*"], Requirement<[Since<sm_90a, 80>]<Since> # NewChips>>,
  Rule<["{e2m1,e2m3,e3m2,ue8m0}x2.to.*", "{ff,bf16x2}.to.{e2m,e3m,ue8m}*",
        "clusterlaunchcontrol.*.multicast.*", "ldmatrix.*.b8*.p[03]"], Requirement<NewChips>>,
  Rule<["cp.async.bulk.tensor.g2s.*"], Requirement<Sm100Chips103>, FlagIs<1, 1, 2>, "with a CTA group">,
  Rule<["tcgen05.{alloc,commit,cp,dealloc,fence,relinq,shift,wait}.*"], Requirement<Sm100Chips>>,
]<Rule>;
#endif

#ifdef LLVM_19
defvar RulesOfThisRelease = RulesBefore22 # [
  Rule<["fabs.{d,f,ftz.f}"], AnyTarget>,
  Rule<["abs.bf16*"], HasAmpereArithmetic>,
  Rule<["barrier.sync*"], Needs<sm_30, 60>>,
  Rule<["ptr.param.to.gen.*"], Needs<sm_70, 77>>,
  Never<["bar.sync"], "use a constant from 0 to 15", "with this barrier">,
  Rule<["bar.sync"], AnyTarget, FlagIs<1, 0, 15>>,
  NoSuchType<["atomic.cas.gen.i.???.i16.p*"], "i32 or i64">,
  NoSuchType<["atomic.load.*.32.p{[24-9],[1-9][0-9]*}"], "a pointer to generic, global or shared memory">,
  NoSuchType<["ldg.global.[fi].*"], "one, two or four elements of 8 to 64 bits">,
  Rule<["ldg.global.[fi].{,v2,v4}{i8,i16,i32,i64,f16,bf16,f32,f64}.p*", "ldg.global.i.v2i1.p*"], AnyTarget>,
  NoSuchType<["ldg.global.[fi].v4[fi]64.*"], "vectors of at most 128 bits">,
]<Rule>;
#endif
