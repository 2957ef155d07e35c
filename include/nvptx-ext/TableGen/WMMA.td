//===- WMMA.td - wmma, with the fragments of later GPUs ----*- tablegen -*-===//
//
// PTX calls the layout of a fragment opaque, but programs rely on it. From sm_75 on, a fragment
// is those of a few mma.sync in a row, whether its matrix is stored by rows or by columns.
//
//===----------------------------------------------------------------------===//

// A wmma.mma that is `parts` products of the shape `part`. `split` names the factor of which each
// has its own part.
class TiledProduct<string shape, list<string> types, string part, int parts, string split>
    : Replacement<"wmma", types, ["mma", "sync", "aligned?", "row|col", "row|col", shape]> {
  let On = Needs<sm_70, 60>.Code;
  string PartShape = part;
  bits<8> NumParts = parts;
  string Split = "TiledProduct::" # split;
}

def TiledProductTable : GenericTable {
  let FilterClass = "TiledProduct";
  let Fields = ["Stems", "Modifiers", "Types", "PassedOn", "On", "IsForOneBlock", "IsPortable",
                "PartShape", "NumParts", "Split"];
  string TypeOf_On = "code";
  string TypeOf_Split = "code";
}

class Tile<int m, int n, int k> {
  int M = m;
  int N = n;
  int K = k;
  string Name = "m" # m # "n" # n # "k" # k;
}

// The registers of a fragment. One of halves always has 8, and may repeat them.
class FragmentSize<int elements, string type, bit isFactor> {
  int Bits = !cond(!eq(!substr(type, !sub(!size(type), 2)), "32") : 32,
                   !eq(!substr(type, !sub(!size(type), 2)), "16") : 16,
                   !eq(!substr(type, 1), "8") : 8, !eq(!substr(type, 1), "4") : 4, true : 1);
  int Words = !if(!and(isFactor, !eq(type, "f16")), 8, !div(!mul(elements, Bits), 1024));
}

// The loads of a matrix, or for "d" its stores. lib/Device/Fragments.cpp has the functions.
multiclass FragmentAccess<Tile tile, string matrix, string type> {
  defvar rows = !if(!eq(matrix, "b"), tile.K, tile.M);
  defvar columns = !if(!eq(matrix, "a"), tile.K, tile.N);
  defvar size = FragmentSize<!mul(rows, columns), type, !lt(matrix, "c")>;
  defvar words = size.Words;
  defvar isLoad = !ne(matrix, "d");
  defvar verb = !if(isLoad, "load", "store");
  defvar operands = !if(isLoad, [OutList<"b32", words>, Address], [Address, InList<"b32", words>]);
  // A factor with elements below a byte has only one layout.
  foreach layout = !if(!ge(size.Bits, 8), ["row", "col"], [!if(!eq(matrix, "a"), "row", "col")]) in {
    let PassedOn = "global|shared|shared::cta", On = Needs<sm_70, 60>.Code in
    foreach stride = [In<"u32">, Implied<!if(!eq(layout, "row"), columns, rows)>] in
      def : Emulation<"wmma", [type], [verb, matrix, "sync", "aligned?", layout, tile.Name],
                      verb # "Fragment" # words, operands # [stride]>;

    defvar opcode = !interleave(["wmma", verb, matrix, "sync.aligned", layout, tile.Name], ".");
    defvar text = !if(isLoad, Registers<0, words>.Text # ", [$" # words # "]",
                      "[$0], " # Registers<1, words>.Text);
    foreach stride = [["", ""], [".stride", ", $" # !add(words, 1)]] in
      foreach space = [[".p0", ""], [".p1", ".global"], [".p3", ".shared"]] in
        def : IntrinsicAsPTX<!interleave(["wmma", tile.Name, verb, matrix, layout], ".") #
                                 stride[0] # "." # type # space[0],
                             opcode # space[1] # "." # type # " " # text # stride[1]>;
  }
}

// `name` follows the layouts in the name of the intrinsic.
multiclass ProductIntrinsics<Tile tile, string factor, string d, string c, string name,
                             string modifiers = "", string operator = ""> {
  defvar sums = !mul(tile.M, tile.N);
  defvar a = FragmentSize<!mul(tile.M, tile.K), factor, true>;
  defvar sizes = [FragmentSize<sums, d, false>.Words, a.Words,
                  FragmentSize<!mul(tile.N, tile.K), factor, true>.Words,
                  FragmentSize<sums, c, false>.Words];
  defvar lists = !foreach(i, !range(4),
      Registers<!foldl(0, !range(i), sum, j, !add(sum, sizes[j])), sizes[i]>.Text);
  defvar types = !if(!eq(factor, "f16"), [d, c], [d, factor, factor, c]);
  foreach layouts = !if(!ge(a.Bits, 8), ["row.row", "row.col", "col.row", "col.col"], ["row.col"]) in
    def : IntrinsicAsPTX<"wmma." # tile.Name # ".mma" # operator # "." # layouts # "." # name # modifiers,
                         "wmma.mma" # operator # ".sync.aligned." # layouts # "." # tile.Name # "." #
                             !interleave(types, ".") # modifiers # " " # !interleave(lists, ", ")>;
}

multiclass Fragments<Tile tile, list<string> factors, list<string> sums> {
  foreach type = factors in
    foreach matrix = ["a", "b"] in
      defm : FragmentAccess<tile, matrix, type>;
  foreach type = sums in
    foreach matrix = ["c", "d"] in
      defm : FragmentAccess<tile, matrix, type>;
}

multiclass IntegerProducts<Tile tile, list<string> factors, string part, int parts, string split> {
  foreach type = factors in {
    let PassedOn = "satfinite" in
    def : TiledProduct<tile.Name, ["s32", type, type, "s32"], part, parts, split>;
    foreach saturation = ["", ".satfinite"] in
      defm : ProductIntrinsics<tile, type, "s32", "s32", type, saturation>;
  }
}

foreach tile = [Tile<16, 16, 16>, Tile<32, 8, 16>, Tile<8, 32, 16>] in {
  defvar split = !cond(!eq(tile.M, 16) : "B", !eq(tile.M, 32) : "A", true : "BTransposed");
  defm : Fragments<tile, ["f16", "bf16", "s8", "u8"], ["f16", "f32", "s32"]>;
  def : TiledProduct<tile.Name, ["f16|f32", "f16|f32"], "m16n8k16", 2, split>;
  foreach d = ["f16", "f32"] in
    foreach c = ["f16", "f32"] in
      defm : ProductIntrinsics<tile, "f16", d, c, d # "." # c>;
  def : TiledProduct<tile.Name, ["f32", "bf16", "bf16", "f32"], "m16n8k16", 2, split>;
  defm : ProductIntrinsics<tile, "bf16", "f32", "f32", "bf16">;
  defm : IntegerProducts<tile, ["s8", "u8"], "m16n8k16", 2, split>;
}

defm : Fragments<Tile<16, 16, 8>, ["tf32"], ["f32"]>;
def : TiledProduct<"m16n16k8", ["f32", "tf32", "tf32", "f32"], "m16n8k8", 2, "B">;
defm : ProductIntrinsics<Tile<16, 16, 8>, "tf32", "f32", "f32", "tf32">;

defm : Fragments<Tile<8, 8, 32>, ["s4", "u4"], ["s32"]>;
defm : IntegerProducts<Tile<8, 8, 32>, ["s4", "u4"], "m8n8k32", 1, "B">;

defm : Fragments<Tile<8, 8, 128>, ["b1"], ["s32"]>;
let PassedOn = "xor|and|popc" in
def : TiledProduct<"m8n8k128", ["s32", "b1", "b1", "s32"], "m8n8k128", 1, "B">;
foreach operator = [".xor.popc", ".and.popc"] in
  defm : ProductIntrinsics<Tile<8, 8, 128>, "b1", "s32", "s32", "b1", operator = operator>;
