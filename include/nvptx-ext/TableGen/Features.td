//===- Features.td - What families of instructions need ----*- tablegen -*-===//
//
// For those that both a statement of PTX and an intrinsic of NVVM can name.
//
//===----------------------------------------------------------------------===//

defvar Sm100Families = [Since<sm_100a, 86>, Since<sm_100f, 88>];
// Each 'a' and 'f' target, from PTX version `ptx` on.
class OnSpecificTargets<int ptx>
    : Requirement<[Since<sm_90a, ptx>, Since<sm_100f, 86>, Since<sm_101f, 86>,
                   Since<sm_120f, 87>]>;

defvar HasHalves = Needs<sm_53, 42>;
defvar HasDotProducts = Needs<sm_61, 50>;
defvar HasBitMasks = Needs<sm_70, 76>;
defvar HasMatch = Needs<sm_70, 60>;
defvar HasHalfPowers = Needs<sm_75, 70>;
defvar HasMatrixLoads = Needs<sm_75, 65>;
// fma, abs and neg of bfloats, .relu, and min and max of halves or with .NaN.
defvar HasAmpereArithmetic = Needs<sm_80, 70>;
defvar HasAsyncCopies = Needs<sm_80, 70>;
defvar HasMemoryBarriers = Needs<sm_80, 70>;
defvar HasRedux = Needs<sm_80, 70>;
defvar HasCachePolicies = Needs<sm_80, 74>;
defvar HasXorSign = Needs<sm_86, 72>;
// All that came with Hopper's first PTX version: clusters, stmatrix, and more on bfloats.
defvar Hopper = Needs<sm_90, 78>;
defvar HasElect = Needs<sm_90, 80>;
defvar HasBulkCopies = Needs<sm_90, 80>;
defvar HasWarpGroups = Needs<sm_90a, 80>;
defvar Blackwell = Needs<sm_100, 86>;
defvar HasFloatRedux = Requirement<Sm100Families>;
defvar HasTensorMemory = Requirement<Sm100Families # [Since<sm_101f, 86>]<Since>>;
