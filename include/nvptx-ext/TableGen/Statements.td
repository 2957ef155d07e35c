//===- Statements.td - What statements of PTX need ---------*- tablegen -*-===//
//
// For inline asm and for retargeting. The forms of cvt, the dense products and arithmetic
// on fp8 have records of their own. A rule may ask for less than ptxas does, but never for more;
// test/Retarget/needs.test has ptxas judge that.
//
//===----------------------------------------------------------------------===//

// An opcode matches if it has one of the stems, and each of the modifiers, in any order.
//   a|b    either
//   a?     may be absent
//   !a     must be absent
//   a$     comes last
class OpcodePattern<string stems, list<string> modifiers> {
  string Stems = stems;
  string Modifiers = !interleave(modifiers, " ");
}

// A statement must meet each rule that it matches. A stem may also be a special
// register, or a directive. Unless `operands` is 0, it is their number.
class StatementRule<string stems, list<string> modifiers, Requirement needs, int operands = 0>
    : OpcodePattern<stems, modifiers> {
  bits<8> NumOperands = operands;
  string Needs = needs.Code;
  bit DependsOnSource = false;
}

// Older GPUs have the statement, but it means something else there. So they lack it only in code
// that was written for `arch` or later.
class DiffersBefore<string stems, list<string> modifiers, Arch arch>
    : StatementRule<stems, modifiers, Needs<arch, arch.MinPTX>> {
  let DependsOnSource = true;
}

def StatementTable : GenericTable {
  let FilterClass = "StatementRule";
  let Fields = ["Stems", "Modifiers", "NumOperands", "Needs", "DependsOnSource"];
  string TypeOf_Needs = "code";
}

defvar BFloats = "bf16|bf16x2";
defvar Halves = "f16|f16x2";
defvar IntegerTypes = "u8|u16|u32|u64|s8|s16|s32|s64";
defvar ToInteger = "rni|rzi|rmi|rpi";
defvar L1Hints = "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate";
defvar L2Hints = "L2::evict_normal|L2::evict_first|L2::evict_last";
defvar PackedIntegers = Requirement<[Since<sm_120f, 92>, Since<sm_107f, 94>]>;

// Arithmetic.
def : StatementRule<"add|sub|mul|fma|neg|abs|set|setp", [Halves], HasHalves>;
def : StatementRule<".reg", ["f16x2"], HasHalves>;
def : StatementRule<"dp2a|dp4a", [], HasDotProducts>;
def : StatementRule<"bmsk|szext", [], HasBitMasks>;
def : StatementRule<"lop3", ["and|or"], Needs<sm_70, 82>>;
def : StatementRule<"cvt", ["pack"], Needs<sm_72, 65>>;
def : StatementRule<"cvt", ["pack", "u4|s4|u2|s2"], Needs<sm_75, 65>>;
def : StatementRule<"tanh", [], Needs<sm_75, 70>>;
def : StatementRule<"ex2", [Halves], HasHalfPowers>;
def : StatementRule<"fma|neg|abs|min|max", [BFloats], HasAmpereArithmetic>;
def : StatementRule<"fma", ["relu"], HasAmpereArithmetic>;
def : StatementRule<"min|max", [!strconcat("NaN|", Halves)], HasAmpereArithmetic>;
def : StatementRule<"min|max", ["xorsign"], HasXorSign>;
def : StatementRule<"add|sub|mul|set|setp|tanh|ex2", [BFloats], Hopper>;
def : StatementRule<"cvt", ["bf16", !strconcat(ToInteger, "|", IntegerTypes)], Hopper>;
def : StatementRule<"cvt", ["bf16", "ftz"], Needs<sm_80, 70>>;
def : StatementRule<"cvt", ["bf16$", "ftz"], Hopper>;
def : StatementRule<"fma", ["oob"], Needs<sm_90, 81>>;
def : StatementRule<"add|min|max", ["u16x2|s16x2|relu"], Needs<sm_90, 80>>;
def : StatementRule<"add|sub|mul|fma", ["f32x2"], Blackwell>;
def : StatementRule<"add|sub|fma", ["f32", "f16|bf16"], Blackwell>;
def : StatementRule<"min|max", ["f32"], Needs<sm_100, 88>, operands = 4>;
def : StatementRule<"add|sub|neg|min|max", ["u8x4|s8x4"], PackedIntegers>;
def : StatementRule<"add", ["sat", "u32|u16x2|s16x2"], PackedIntegers>;
def : StatementRule<"set", ["u8x4|s8x4|u16x2|s16x2"], Rubin>;
def : StatementRule<"add|sub|mul|fma", ["f32x2", "f16x2|bf16x2"], Rubin>;
def : StatementRule<"mul", ["f16x2", "bf16x2"], Rubin>;
def : StatementRule<"clmad", [], Needs<sm_80, 93>>;
def : StatementRule<"sin|cos", ["2pi"], Needs<sm_75, 95>>;
def : StatementRule<"spcompress|spdecompress", [], Needs<sm_107a, 94>>;

// Memory.
def : StatementRule<"alloca|stacksave|stackrestore", [], Needs<sm_52, 73>>;
def : StatementRule<"atom|red", ["f64"], Needs<sm_60, 50>>;
def : StatementRule<"atom|red", ["cta|gpu|sys"], Needs<sm_60, 50>>;
def : StatementRule<"atom|red", ["f16x2"], Needs<sm_60, 62>>;
def : StatementRule<"atom|red", ["f16|b16"], Needs<sm_70, 63>>;
def : StatementRule<"ld|st|atom|red", ["weak|relaxed|acquire|release|acq_rel"], Needs<sm_70, 60>>;
def : StatementRule<"ld|st|atom|red", ["shared::cta"], Needs<sm_30, 78>>;
def : StatementRule<"fence", [], Needs<sm_70, 60>>;
def : StatementRule<"cvta|isspacep", ["param"], Needs<sm_70, 77>>;
def : StatementRule<"ld|ldu|st|mov", ["b128"], Needs<sm_70, 83>>;
def : StatementRule<"ld|st", [L1Hints], Needs<sm_70, 74>>;
def : StatementRule<"ld", ["L2::64B|L2::128B"], Needs<sm_75, 74>>;
def : StatementRule<"ld|st|atom|red|cp", ["L2::cache_hint|L2::256B"], HasCachePolicies>;
def : StatementRule<"createpolicy|applypriority|discard", [], HasCachePolicies>;
def : StatementRule<"prefetch", [L2Hints], HasCachePolicies>;
def : StatementRule<"cp", ["async"], HasAsyncCopies>;
def : StatementRule<"atom|red", [!strconcat("v2|v4|v8|", BFloats)], Hopper>;
def : StatementRule<"atom", ["b128"], Needs<sm_90, 83>>;
def : StatementRule<"fence", ["acquire|release"], Hopper>;
def : StatementRule<"multimem", [], Needs<sm_90, 81>>;
def : StatementRule<"multimem", ["e4m3|e4m3x2|e4m3x4|e5m2|e5m2x2|e5m2x4|acc::f16"],
                    Requirement<!listconcat(Sm100Families, [Since<sm_101f, 86>, Since<sm_120a, 87>,
                                                            Since<sm_121a, 88>])>>;
def : StatementRule<"atom|red", ["noftz", "f32"], Needs<sm_90, 94>>;
def : StatementRule<"ld|prefetch", ["proxy::readonly|valid_addr"], Needs<sm_90, 94>>;
def : StatementRule<"applypriority", ["async"], Rubin>;
def : StatementRule<"st", ["bulk"], Blackwell>;
def : StatementRule<"ld|st", [!strconcat("v8|", L2Hints), "b32|u32|s32|f32"], Needs<sm_100, 88>>;
def : StatementRule<"ld|st", ["v4", "b64|u64|s64|f64"], Needs<sm_100, 88>>;

// Warps and barriers.
def : StatementRule<"match|nanosleep", [], HasMatch>;
def : StatementRule<"redux", [], HasRedux>;
def : StatementRule<"mbarrier", [], HasMemoryBarriers>;
def : StatementRule<"mbarrier", ["try_wait|expect_tx|complete_tx|relaxed"], Hopper>;
def : StatementRule<"mbarrier", ["arrive|arrive_drop", "!noComplete"], Hopper, operands = 3>;
def : StatementRule<"griddepcontrol", [], Hopper>;
def : StatementRule<"elect", [], HasElect>;
def : StatementRule<"setmaxnreg", [], OnSpecificTargets<80>>;
def : StatementRule<"redux", ["f32"], HasFloatRedux>;
def : StatementRule<"%reserved_smem_offset_|%reserved_smem_offset_begin|%reserved_smem_offset_end|" #
                    "%reserved_smem_offset_cap", [], Needs<sm_80, 76>>;

// Clusters and the tensor memory accelerator.
def : StatementRule<"mapa|getctarank|%clusterid|%nclusterid|%cluster_ctaid|%cluster_nctaid|" #
                    "%cluster_ctarank|%cluster_nctarank|%is_explicit_cluster|%aggr_smem_size|" #
                    ".explicitcluster|.reqnctapercluster|.maxclusterrank|.blocksareclusters",
                    [], Hopper>;
def : StatementRule<"ld|st|atom|red|cvta|isspacep|fence|barrier|mbarrier",
                    ["cluster|shared::cluster"], Hopper>;
def : StatementRule<"cp", ["bulk"], HasBulkCopies>;
def : StatementRule<"cp", ["tile::gather4|im2col::w|im2col::w::128|cp_mask"], Blackwell>;
def : StatementRule<"cp", ["cta_group::1|cta_group::2|tile::scatter4"], HasTensorMemory>;
def : StatementRule<"cp", ["tile::gather4", "shared::cluster"], HasTensorMemory>;
def : StatementRule<"st|red", ["async", "release"], Needs<sm_100, 87>>;
def : StatementRule<"st|red|fence|prefetch", ["async|tensormap|tensormap::generic"], Needs<sm_90, 80>>;
def : StatementRule<"tensormap", [], Needs<sm_90, 83>>;
def : StatementRule<"tensormap", ["replace"], OnSpecificTargets<83>>;
def : StatementRule<"clusterlaunchcontrol", [], Blackwell>;
def : StatementRule<"clusterlaunchcontrol", ["multicast::cluster::all"], HasMicroscaling>;

// Matrices.
def : StatementRule<"wmma", [], Needs<sm_70, 60>>;
def : StatementRule<"wmma", ["s8|u8|s32"], Needs<sm_72, 63>>;
def : StatementRule<"wmma", ["m8n8k32|m8n8k128"], Needs<sm_75, 63>>;
def : StatementRule<"wmma", ["bf16|m16n16k8|m8n8k4"], AmpereProducts>;
def : StatementRule<"wmma|mma", ["and"], Needs<sm_80, 71>>;
// The layout of its fragments.
def : DiffersBefore<"wmma", [], sm_75>;
def : DiffersBefore<"wmma", ["m8n32k16", "s32"], sm_80>;

def : StatementRule<"mma", [], Needs<sm_70, 64>>;
def : StatementRule<"mma", ["m8n8k16|m8n8k32|m16n8k8"], TuringProducts>;
def : StatementRule<"mma", ["b1"], Needs<sm_75, 70>>;
def : StatementRule<"mma", ["f64|m16n8k16|m16n8k32|m16n8k64|m16n8k128|m16n8k256"], AmpereProducts>;
def : StatementRule<"mma", ["f64", "m16n8k4|m16n8k8|m16n8k16"], Hopper>;
def : StatementRule<"mma", ["sp"], Needs<sm_80, 71>>;
def : StatementRule<"mma", ["sp::ordered_metadata"], Needs<sm_80, 85>>;
def : StatementRule<"mma", ["e4m3|e5m2"], Needs<sm_89, 84>>;
def : StatementRule<"mma", ["kind::f8f6f4"], HasMicroscaling>;
def : StatementRule<"mma", ["e3m2|e2m3|e2m1|block_scale"], BlackwellProducts>;
def : StatementRule<"mma", ["sp::ordered_metadata", "kind::mxf4|kind::mxf4nvf4"],
                    Requirement<[Since<sm_120a, 87>, Since<sm_121a, 88>]>>;

def : StatementRule<"ldmatrix", [], HasMatrixLoads>;
// Before, even the lanes that give no row must hold a valid address.
def : DiffersBefore<"ldmatrix", ["x1|x2"], sm_80>;
def : StatementRule<"movmatrix", [], Needs<sm_75, 78>>;
def : StatementRule<"stmatrix", [], Hopper>;
def : StatementRule<"ldmatrix|stmatrix", ["b8|b8x16"], HasMicroscaling>;
def : StatementRule<"ldmatrix", ["s4"], Requirement<[Since<sm_90a, 94>, Since<sm_100f, 94>,
                                                    Since<sm_110f, 94>, Since<sm_120f, 94>]>>;

def : StatementRule<"wgmma", [], HasWarpGroups>;
def : StatementRule<"tcgen05", [], HasTensorMemory>;
