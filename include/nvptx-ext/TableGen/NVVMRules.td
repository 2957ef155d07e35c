//===- NVVMRules.td - What LLVM's NVVM intrinsics need -----*- tablegen -*-===//
//
// The rules for the newest release; Rules.td says how to read them.
// `utils/dev sweep-intrinsics` compares them with LLVM and ptxas.
//
//===----------------------------------------------------------------------===//

defvar Arithmetic = [
  Rule<["rsqrt.approx.ftz.d"], Needs<sm_20, 40>>,
  Rule<["fns"], Needs<sm_30, 60>>,
  Rule<["idp[24]a.*"], HasDotProducts>,
  Rule<["{bmsk,sext,zext}.*"], HasBitMasks>,
  Never<["lg2.approx.d"], "use llvm.nvvm.lg2.approx.f">,
  NoSuchType<["flo.*"], "i32 or i64">,
  Rule<["flo.?.{i32,i64}"], AnyTarget>,
  NoSuchType<["fsh[lr].clamp.*"], "i32">,
  Rule<["fsh[lr].clamp.i32"], Requirement<[Since<sm_32, 32>]>>,

  NoSuchType<["fabs.*"], "double, float, or one or two of half or bfloat">,
  NoSuchType<["fabs.ftz.*", "ex2.approx.*"], "float, or one or two of half">,
  NoSuchType<["ex2.approx.ftz.*"], "float, or one or two of bfloat">,
  Rule<["{fabs,ex2.approx}{,.ftz}.f32", "fabs.f64"], AnyTarget>,
  Rule<["fabs{,.ftz}.{,v2}f16"], Needs<sm_53, 65>>,
  Rule<["ex2.approx.{,v2}f16"], HasHalfPowers>,
  Rule<["fabs.{,v2}bf16", "neg.bf16*"], HasAmpereArithmetic>,
  Rule<["ex2.approx.ftz.{,v2}bf16"], Hopper>,

  Rule<["fma.rn.*f16*"], HasHalves>,
  Rule<["fma.rn.*{relu,bf16}*", "{fmin,fmax}.*{f16,nan}*"], HasAmpereArithmetic>,
  Rule<["{fmin,fmax}.*xorsign*"], HasXorSign>,
  Never<["{fma.rn,fmin,fmax}.{ftz,sat}.*bf16*"],
        "use the form without .ftz and .sat, which PTX lacks for bfloat">,
];

defvar Conversions = [
  Rule<["f2{bf16,tf32}.*", "f2f16.*.relu", "ff2*"], Needs<sm_80, 70>>,
  Rule<["{f2,ff2}*.satfinite"], Needs<sm_80, 81>>,
  Rule<["f2tf32.r[nz]{,.relu}"], Needs<sm_90, 78>>,
  Rule<["f2tf32.r[nz].*satfinite"], Needs<sm_100, 86>>,
  Rule<["{e4m3,e5m2}x2.to.*", "{ff,f16x2}.to.{e4m3,e5m2}*"], HasFP8>,
  Rule<["{e2m1,e2m3,e3m2,ue8m0}x2.to.*", "{ff,bf16x2}.to.{e2m,e3m,ue8m}*"], HasMicroscaling>,
  Rule<["ff2*.rs*", "f32x4.to.*"], HasStochastic>,
  Never<["bf2h.*"], "use llvm.nvvm.cvt.bfloat.to.half">,
];

defvar WarpsAndBarriers = [
  Rule<["shfl.*"], RemovedFrom<Needs<sm_30, 32>, sm_70, 64>, advice = "llvm.nvvm.shfl.sync.*">,
  Rule<["vote.*"], RemovedFrom<Needs<sm_30, 60>, sm_70, 64>, advice = "llvm.nvvm.vote.*.sync">,
  Rule<["shfl.sync.*", "vote.*.sync", "bar.warp.sync", "barrier.cta.*"], Needs<sm_30, 60>>,
  Rule<["barrier.cta.*.aligned.*"], AnyTarget>,
  Rule<["activemask"], Needs<sm_30, 62>>,
  Rule<["match.*"], HasMatch>,
  Rule<["nanosleep"], Needs<sm_70, 63>>,
  Rule<["redux.*"], HasRedux>,
  Rule<["redux.sync.f*"], HasFloatRedux>,
  Rule<["elect.sync"], HasElect>,
  Rule<["setmaxnreg.*"], OnSpecificTargets<80>>,

  Rule<["mbarrier.*"], HasMemoryBarriers>,
  Rule<["mbarrier.test.wait.parity.*"], Needs<sm_80, 71>>,
  Rule<["mbarrier.try.wait.*"], Hopper>,
  Rule<["mbarrier.{arrive,complete,expect}.*scope.*", "mbarrier.*.scope.cluster.*"], Needs<sm_90, 80>>,
  Rule<["mbarrier.*.relaxed.*"], Needs<sm_90, 86>>,

  Rule<["fence.proxy.alias"], Needs<sm_70, 75>>,
  Rule<["fence.{mbarrier_init,proxy.async}*"], Needs<sm_90, 80>>,
  Rule<["fence.proxy.tensormap_generic.*"], Needs<sm_90, 83>>,
  Rule<["fence.*.sync_restrict.*"], Needs<sm_90, 86>>,
];

defvar RegistersAndClusters = [
  Rule<["read.ptx.sreg.globaltimer*"], Needs<sm_30, 32>>,
  Rule<["read.ptx.sreg.{dynamic,total}_smem_size"], Needs<sm_20, 41>>,
  Rule<["read.ptx.sreg.aggr_smem_size"], Needs<sm_90, 81>>,
  Rule<["read.ptx.sreg.*cluster*", "barrier.cluster.*", "fence.sc.cluster",
        "{getctarank,mapa}*", "is*cluster", "griddepcontrol.*"], Hopper>,
  Rule<["barrier.cluster.arrive.relaxed*"], Needs<sm_90, 80>>,
  Rule<["clusterlaunchcontrol.*"], Blackwell>,
  Rule<["clusterlaunchcontrol.*.multicast.*"], HasMicroscaling>,
];

defvar Memory = [
  NoSuchType<["atomic.*.gen.i.*"], "i32 or i64">,
  NoSuchType<["atomic.{inc,dec}.gen.i.*"], "i32">,
  NoSuchType<["atomic.add.gen.f.*"], "float or double, or an atomicrmw instruction">,
  Rule<["atomic.*.gen.?.???.{i32,f32,f64}.p*",
        "atomic.{add,and,cas,exch,max,min,or,xor}.gen.i.???.i64.p*"], Needs<sm_60, 50>>,
  Rule<["atomic.cas.gen.i.???.i16.p*"], Needs<sm_70, 63>>,

  NoSuchType<["ldu.global.[fi].*"], "one, two or four elements of 8 to 64 bits">,
  Rule<["ldu.global.[fi].{,v2,v4}{i8,i16,i32,i64,f16,bf16,f32,f64}.p*"], AnyTarget>,
  NoSuchType<["ldu.global.[fi].v4[fi]64.*"], "vectors of at most 128 bits">,

  Never<["applypriority.*", "discard.*"], "use the size 128", "with this size">,
  Rule<["applypriority.*", "discard.*"], HasCachePolicies, FlagIs<1, 128>>,
  Rule<["prefetch*"], Needs<sm_90, 80>>,
  NoSuchType<["prefetch.tensormap.*"], "a pointer to generic, constant or parameter memory">,
  Rule<["prefetch.tensormap.{p0,p4,p101}"], Needs<sm_90, 80>>,
  Never<["st.bulk*"], "use the value 0", "with this value">,
  Rule<["st.bulk*"], Blackwell, FlagIs<1, 0>>,
];

defvar AsynchronousCopies = [
  Rule<["cp.async.*"], HasAsyncCopies>,
  Rule<["cp.async.bulk.*"], HasBulkCopies>,
  Rule<["cp.async.bulk.{global.to.shared.cta,tensor.g2s.cta.*}"], Needs<sm_90, 86>>,
  Rule<["cp.async.bulk.tensor.g2s.{tile,im2col}.*"], HasTensorMemory, FlagIs<1, 1, 2>, "with a CTA group">,
  Rule<["cp.async.bulk.tensor.*.{gather4,scatter4,w}.*"], HasTensorMemory>,
  Rule<["cp.async.bulk.*.bytemask", "cp.async.bulk.tensor.g2s.cta.{tile.gather4,im2col.w}.?d"], Needs<sm_100, 86>>,
];

defvar Dimensional = "tensormap.replace.{box.dim,element.stride,global.dim,global.stride}.p[13]";
defvar HasPackedTensorMaps = Requirement<[Since<sm_100f, 87>, Since<sm_101f, 87>, Since<sm_120f, 87>]>;
defvar TensorMaps = [
  NoSuchType<["tensormap.replace.*"], "a pointer to global or shared memory">,
  Rule<["tensormap.replace.*.p[13]"], OnSpecificTargets<83>>,
  Never<[Dimensional], "use a dimension from 0 to 4", "with this dimension">,
  Rule<[Dimensional], OnSpecificTargets<83>, FlagIs<2, 0, 4>>,
  Rule<["tensormap.replace.swizzle.atomicity.p[13]"], HasPackedTensorMaps>,
  Rule<["tensormap.replace.elemtype.p[13]"], HasPackedTensorMaps, FlagIs<1, 13, 15>, "with a type of 4 or 6 bits">,
  Rule<["tensormap.replace.swizzle.mode.p[13]"], Needs<sm_103a, 88>, FlagIs<1, 4>, "with a swizzle of 96 bytes">,
];

defvar Textures = [
  Rule<["istypep.*"], Needs<sm_30, 40>>,
  Rule<["{suq,txq}.array.size", "txq.num.mipmap.levels"], Needs<sm_20, 41>>,
  Rule<["txq.num.samples", "sust.p.?d.array.*"], Needs<sm_30, 41>>,
  Rule<["tex.unified.cube.*grad.*"], Needs<sm_20, 43>>,
  Never<["sust.p.*{i8,i16}.trap"], "use i32 elements, or llvm.nvvm.sust.b.*">,
  Never<["texsurf.handle.p*"], "use llvm.nvvm.texsurf.handle.internal">,
  // The intrinsics that take a sampler are meant for OpenCL's texture mode. In
  // CUDA's unified mode, ptxas accepts only some of them.
  Rule<["{tex,tld4}.{1d,2d,3d,cube,?}.*"], Needs<sm_30, 43>, onlyUnifiedTextures = true>,
  Rule<["tex.3d.grad.*"], RemovedFrom<Needs<sm_30, 43>, sm_90, 78>,
       variant = "in unified texture mode", onlyUnifiedTextures = true,
       advice = "llvm.nvvm.tex.unified.*">,
  Rule<["tex.{1d.array,2d.array,3d.level,cube.array}.*", "tex.cube.v4*"], Requirement<[]>,
       variant = "in unified texture mode", onlyUnifiedTextures = true,
       advice = "use llvm.nvvm.tex.unified.*, or the triple nvptx64-nvidia-nvcl">,
];

defvar WarpMatrices = [
  Rule<["wmma.m16n16k16.*"], Needs<sm_70, 60>>,
  Rule<["wmma.{m32n8k16,m8n32k16}.*"], Needs<sm_70, 61>>,
  Rule<["wmma.m16n16k16.mma.*.f??.satfinite"], RemovedFrom<Needs<sm_70, 60>, sm_20, 65>,
       advice = "the form without .satfinite">,
  Rule<["wmma.{m32n8k16,m8n32k16}.mma.*.f??.satfinite"], RemovedFrom<Needs<sm_70, 61>, sm_20, 65>,
       advice = "the form without .satfinite">,
  Rule<["wmma.*.{s8,u8,s32}*"], Needs<sm_72, 63>>,
  Rule<["wmma.{m8n8k32,m8n8k128}.*"], Needs<sm_75, 63>>,
  Rule<["wmma.{m16n16k8,m8n8k4}.*", "wmma.*.bf16*"], Needs<sm_80, 70>>,
  Rule<["wmma.*.and.popc.*"], Needs<sm_80, 71>>,

  Rule<["ldmatrix.*"], HasMatrixLoads>,
  Rule<["stmatrix.*"], Hopper>,
  Rule<["{ld,st}matrix.*.b8*"], HasMicroscaling>,
  NoSuchType<["wmma.*.p{[24-9],[1-9][0-9]*}"], "a pointer to generic, global or shared memory">,
  NoSuchType<["{ld,st}matrix.*.p{[124-9],[1-9][0-9]*}"], "a pointer to generic or shared memory">,

  Rule<["mma.*"], Needs<sm_80, 70>>,
  Rule<["mma.m8n8k4.*.f{16,32}"], Needs<sm_70, 64>>,
  Rule<["mma.m8n8k{16,32}.*", "mma.m16n8k8.*.f{16,32}"], Needs<sm_75, 65>>,
  Rule<["mma.{and.popc,sp}.*"], Needs<sm_80, 71>>,
  Rule<["mma.sp.ordered.*"], Needs<sm_80, 85>>,
  Rule<["mma.*.{e4m3,e5m2}.*"], Needs<sm_89, 84>>,
  Rule<["mma.sp.ordered.*.{e4m3,e5m2}.*"], Needs<sm_89, 85>>,
  Rule<["mma.m16n8k16.*.{e4m3,e5m2}.*", "mma.*.{e4m3,e5m2}.f16"], Needs<sm_89, 87>>,
  Rule<["mma.m16n8*.f64"], Needs<sm_90, 78>>,
  Rule<["mma.*{block.scale,kind.f8f6f4}.*"], Needs<sm_120f, 87>>,
  Rule<["mma.sp.*.mxf4*"], Requirement<[Since<sm_120a, 87>, Since<sm_121a, 88>]>>,

  Rule<["wgmma.*"], HasWarpGroups>,
];

// The 'a' targets of HasTensorMemory, without its 'f' targets.
class OnTensorMemoryChips<int sm100PTX, int sm101PTX>
    : Requirement<[Since<sm_100a, sm100PTX>, Since<sm_101a, sm101PTX>,
                   Since<sm_103a, 88>, Since<sm_110a, 90>]>;
defvar HasInt8Kind = Requirement<[Since<sm_100a, 86>, Since<sm_101a, 86>, Since<sm_110a, 90>]>;
defvar TensorMemory = [
  Rule<["tcgen05.*"], HasTensorMemory>,
  Rule<["tcgen05.shift.*"], OnTensorMemoryChips<86, 86>>,
  Rule<["tcgen05.mma.{,sp.,ws.,ws.sp.}{shared,tensor}{,.ashift,.zero_col_mask}"],
       HasInt8Kind, FlagIs<3, 3>, "with kind::i8">,
  Rule<["tcgen05.mma.*.disable_output_lane.*"], HasInt8Kind, FlagIs<2, 3>, "with kind::i8">,
  Rule<["tcgen05.mma.*.scale_d*"], Requirement<Sm100Families>>,
  Rule<["tcgen05.mma.*.block_scale"], Requirement<Sm100Families # [Since<sm_101f, 88>]<Since>>>,
  Rule<["tcgen05.mma.*.block_scale.*"], Requirement<[Since<sm_100f, 88>, Since<sm_101f, 88>]>>,
  Rule<["tcgen05.mma.sp.*.mxf4.block_scale"], OnTensorMemoryChips<86, 88>>,
  Rule<["tcgen05.mma.sp.*.mxf4*.block_scale.*"], OnTensorMemoryChips<88, 88>>,
];

defvar NVVMRules = !listconcat(Arithmetic, Conversions, WarpsAndBarriers,
                               RegistersAndClusters, Memory, AsynchronousCopies,
                               TensorMaps, Textures, WarpMatrices, TensorMemory);
