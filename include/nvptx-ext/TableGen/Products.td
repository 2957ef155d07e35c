//===- Products.td - Dense mma.sync ------------------------*- tablegen -*-===//
//
// The products that lib/Ops/Matrix emulates, and those that it makes them of.
//
//===----------------------------------------------------------------------===//

// The elements of A, of B, or of C and D. `width` is what one takes in a register.
class Elements<string ptx, string format, int width> {
  string PTX = ptx;
  string Code = format;
  int Bits = width;
  bit IsSigned = !eq(!substr(ptx, 0, 1), "s");
}
class Floats<Format format, int width = format.Bits>
    : Elements<format.PTX, !cast<string>(format), width>;
class Integers<string ptx, int width> : Elements<ptx, "std::nullopt", width>;

// Each row of A and each column of B has `count` scales, along k.
class BlockScales<int count = 0, Format format = UE8M0> {
  int Count = count;
  Format Which = format;
  string Suffix = !cond(!eq(count, 0) : "", !eq(format, E4M3) : ".ue4m3", true : ".ue8m0");
}

// `intrinsic` follows "llvm.nvvm.mma.", and is empty if LLVM has none.
class Product<int m, int k, string modifiers, Elements a, Elements b, Elements sum,
              Requirement needs, string intrinsic, BlockScales scales = BlockScales<>> {
  string Mnemonic = "mma.sync.aligned.m" # m # "n8k" # k # ".row.col" # modifiers # "." #
                    !interleave([sum.PTX, a.PTX, b.PTX, sum.PTX], ".") # scales.Suffix;
  string Intrinsic = !if(!empty(intrinsic), "", "llvm.nvvm.mma." # intrinsic);
  bits<8> M = m;
  bits<16> K = k;
  bits<8> ElementBits = a.Bits;
  string A = a.Code;
  string B = b.Code;
  string Sum = sum.Code;
  bits<8> NumBlocks = scales.Count;
  Format Scale = scales.Which;
  bit Saturates = !eq(modifiers, ".satfinite");
  bit IsASigned = a.IsSigned;
  bit IsBSigned = b.IsSigned;
  string Needs = needs.Code;
}

def ProductTable : GenericTable {
  let FilterClass = "Product";
  let Fields = ["Mnemonic", "Intrinsic", "M", "K", "ElementBits", "A", "B", "Sum", "NumBlocks",
                "Scale", "Saturates", "IsASigned", "IsBSigned", "Needs"];
  string TypeOf_A = "code";
  string TypeOf_B = "code";
  string TypeOf_Sum = "code";
  string TypeOf_Scale = "FormatID";
  string TypeOf_Needs = "code";
}

multiclass Emulated<int k, string modifiers, Elements a, Elements b, Elements sum,
                    Requirement needs, string intrinsic, BlockScales scales = BlockScales<>,
                    int m = 16> {
  def : Product<m, k, modifiers, a, b, sum, needs, intrinsic, scales>;
  if !not(!empty(intrinsic)) then
    def : Spelling<"llvm.nvvm.mma." # intrinsic, Expander<"expandProduct">>;
}

// What all emulation rests on. A V100 has only m8n8k4, which is no record.
def TensorCores : Capability<Needs<sm_70, 65>>;
defvar TuringProducts = Needs<sm_75, 65>;
def TuringTensorCores : Capability<TuringProducts>;
defvar AmpereProducts = Needs<sm_80, 70>;
defvar BlackwellProducts = Needs<sm_120f, 87>;
// The PTX ISA says otherwise, but ptxas takes .kind::f8f6f4 on fp8 for each Blackwell.
class FP8AsKind<int ptx> : Requirement<[Since<sm_120f, 87>, Since<sm_100f, ptx>, Since<sm_101f, ptx>]>;

foreach sum = [Floats<Half>, Floats<Float>] in {
  foreach k = [8, 16] in
    defm : Emulated<k, "", Floats<Half>, Floats<Half>, sum,
                    !if(!eq(k, 8), TuringProducts, AmpereProducts),
                    "m16n8k" # k # ".row.col." # sum.PTX # "." # sum.PTX>;

  foreach a = [E4M3, E5M2, E3M2, E2M3, E2M1] in
    foreach b = [E4M3, E5M2, E3M2, E2M3, E2M1] in {
      defvar types = !interleave([sum.PTX, a.PTX, b.PTX, sum.PTX], ".");
      defvar x = Floats<a, 8>;
      defvar y = Floats<b, 8>;
      defvar isFP8 = !eq(!add(a.MagnitudeBits, b.MagnitudeBits), 14);
      if isFP8 then
        foreach k = [16, 32] in
          defm : Emulated<k, "", x, y, sum,
                          Needs<sm_89, !if(!eq(!add(k, sum.Bits), 64), 84, 87)>,
                          "m16n8k" # k # ".row.col." # types>;
      // The PTX ISA does not list this shape, but ptxas takes it.
      if isFP8 then
        defm : Emulated<16, ".kind::f8f6f4", x, y, sum, FP8AsKind<87>, "">;
      defm : Emulated<32, ".kind::f8f6f4", x, y, sum,
                      !if(isFP8, FP8AsKind<!if(!eq(sum.Bits, 32), 86, 87)>, BlackwellProducts),
                      "m16n8k32.row.col.kind.f8f6f4." # types>;
      // A count of scales that is left out has its default.
      if !eq(sum.Bits, 32) then
        foreach count = [["", ""], [".scale_vec::1X", ".scale.1x"]] in
          defm : Emulated<32, ".kind::mxf8f6f4.block_scale" # count[0], x, y, sum,
                          BlackwellProducts,
                          "block.scale.m16n8k32.row.col.mxf8f6f4" # count[1] # "." # types #
                              ".ue8m0", BlockScales<1>>;
    }
}

multiclass FP4Product<string kind, BlockScales scales, bit namesCount = true, int ptx = 87>
    : Emulated<64, ".kind::" # kind # ".block_scale" #
                   !if(namesCount, ".scale_vec::" # scales.Count # "X", ""),
               Floats<E2M1>, Floats<E2M1>, Floats<Float>, Needs<sm_120f, ptx>,
               !if(!gt(ptx, 87), "",
                   "block.scale.m16n8k64.row.col." # kind #
                       !if(namesCount, ".scale." # scales.Count # "x", "") #
                       ".f32.e2m1.e2m1.f32" # scales.Suffix),
               scales>;
defm : FP4Product<"mxf4", BlockScales<2>, namesCount = false>;
defm : FP4Product<"mxf4", BlockScales<2>>;
defm : FP4Product<"mxf4nvf4", BlockScales<2>>;
defm : FP4Product<"mxf4nvf4", BlockScales<4, E4M3>>;
defm : FP4Product<"mxf4nvf4", BlockScales<4>, ptx = 91>;

foreach k = [8, 16] in {
  defm : Emulated<k, "", Floats<BFloat>, Floats<BFloat>, Floats<Float>, AmpereProducts,
                  "m16n8k" # k # ".row.col.bf16">;
  defm : Emulated<!div(k, 2), "", Floats<TF32>, Floats<TF32>, Floats<Float>, AmpereProducts,
                  "m16n8k" # !div(k, 2) # ".row.col.tf32">;
}

// Each is a number of rows, and the bits of one row.
foreach size = [[8, 128], [16, 128], [16, 256]] in {
  defvar m = size[0];
  defvar sum = Integers<"s32", 32>;
  foreach width = [8, 4] in
    foreach a = ["s" # width, "u" # width] in
      foreach b = ["s" # width, "u" # width] in
        foreach saturation = ["", ".satfinite"] in {
          defvar k = !div(size[1], width);
          defm : Emulated<k, saturation, Integers<a, width>, Integers<b, width>, sum,
                          !if(!eq(m, 8), TuringProducts, AmpereProducts),
                          "m" # m # "n8k" # k # ".row.col" # saturation # "." # a #
                              !if(!eq(a, b), "", "." # b), m = m>;
        }
  foreach operator = ["xor", "and"] in
    defm : Emulated<size[1], "." # operator # ".popc", Integers<"b1", 1>, Integers<"b1", 1>, sum,
                    !cond(!eq(operator, "and") : Needs<sm_80, 71>,
                          !eq(m, 8) : Needs<sm_75, 70>, true : AmpereProducts),
                    operator # ".popc.m" # m # "n8k" # size[1] # ".row.col.b1", m = m>;
}
