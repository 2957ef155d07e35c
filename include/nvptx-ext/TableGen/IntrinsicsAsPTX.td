//===- IntrinsicsAsPTX.td - NVVM's names for statements ----*- tablegen -*-===//
//
// Where the target lacks one of these statements, a call of its intrinsic is replaced as that
// statement in inline asm would be. It does no harm if a release of LLVM lacks a name.
//
//===----------------------------------------------------------------------===//

// `name` follows "llvm.nvvm.", with the suffixes of its types. `text` is that of an inline asm
// with the intrinsic's results and operands.
class IntrinsicAsPTX<string name, string text> {
  string Name = "llvm.nvvm." # name;
  string Text = text # ";";
}

def IntrinsicAsPTXTable : GenericTable {
  let FilterClass = "IntrinsicAsPTX";
  let Fields = ["Name", "Text"];
}

// In each row, NVVM's word comes first, and then that of PTX.
defvar HalfTypes = [["f16", "f16"], ["f16x2", "f16x2"], ["bf16", "bf16"], ["bf16x2", "bf16x2"]];
foreach stem = ["min", "max"] in
  foreach type = HalfTypes # [["f", "f32"]] in
    foreach flush = !if(!eq(!find(type[0], "bf"), 0), [""], ["", ".ftz"]) in
      foreach nan = [["", ""], [".nan", ".NaN"]] in
        foreach sign = ["", ".xorsign.abs"] in
          def : IntrinsicAsPTX<"f" # stem # flush # nan[0] # sign # "." # type[0],
                               stem # flush # nan[1] # sign # "." # type[1] # " $0, $1, $2">;
foreach pair = ["", "x2"] in {
  foreach rest = ["f16", "ftz.f16", "sat.f16", "ftz.sat.f16", "relu.f16", "ftz.relu.f16", "bf16", "relu.bf16"] in
    def : IntrinsicAsPTX<"fma.rn." # rest # pair, "fma.rn." # rest # pair # " $0, $1, $2, $3">;
  foreach stem = ["abs", "neg"] in
    def : IntrinsicAsPTX<stem # ".bf16" # pair, stem # ".bf16" # pair # " $0, $1">;
}
foreach row = [["fabs", "abs", "f16"], ["fabs.ftz", "abs.ftz", "f16"], ["fabs", "abs", "bf16"],
               ["ex2.approx", "ex2.approx", "f16"], ["ex2.approx.ftz", "ex2.approx.ftz", "bf16"]] in {
  def : IntrinsicAsPTX<row[0] # "." # row[2], row[1] # "." # row[2] # " $0, $1">;
  def : IntrinsicAsPTX<row[0] # ".v2" # row[2], row[1] # "." # row[2] # "x2 $0, $1">;
}
def : IntrinsicAsPTX<"ex2.approx.f16x2", "ex2.approx.f16x2 $0, $1">;

foreach row = [["add", "add.s32"], ["min", "min.s32"], ["max", "max.s32"], ["umin", "min.u32"],
               ["umax", "max.u32"], ["and", "and.b32"], ["or", "or.b32"], ["xor", "xor.b32"]] in
  def : IntrinsicAsPTX<"redux.sync." # row[0], "redux.sync." # row[1] # " $0, $1, $2">;
foreach stem = ["min", "max"] in
  foreach modifiers = ["", ".abs", ".NaN", ".abs.NaN"] in
    def : IntrinsicAsPTX<"redux.sync.f" # stem # modifiers,
                         "redux.sync." # stem # modifiers # ".f32 $0, $1, $2">;
def : IntrinsicAsPTX<"elect.sync", "elect.sync $0|$1, $2">;
foreach count = [["x1", "$1"], ["x2", "$1, $2"], ["x4", "$1, $2, $3, $4"]] in
  foreach transposition = ["", ".trans"] in
    foreach space = [[".p0", ""], [".p3", ".shared"]] in {
      defvar start = "stmatrix.sync.aligned.m8n8." # count[0] # transposition;
      def : IntrinsicAsPTX<start # ".b16" # space[0], start # space[1] # ".b16 [$0], {" # count[1] # "}">;
    }

foreach row = [["ca", "4"], ["ca", "8"], ["ca", "16"], ["cg", "16"]] in {
  defvar opcode = "cp.async." # row[0] # ".shared.global";
  def : IntrinsicAsPTX<opcode # "." # row[1], opcode # " [$0], [$1], " # row[1]>;
  def : IntrinsicAsPTX<opcode # "." # row[1] # ".s", opcode # " [$0], [$1], " # row[1] # ", $2">;
}
def : IntrinsicAsPTX<"cp.async.commit.group", "cp.async.commit_group">;
def : IntrinsicAsPTX<"cp.async.wait.group", "cp.async.wait_group $0">;
def : IntrinsicAsPTX<"cp.async.wait.all", "cp.async.wait_all">;
def : IntrinsicAsPTX<"st.bulk", "st.bulk [$0], $1, $2">;
def : IntrinsicAsPTX<"st.bulk.shared.cta", "st.bulk.shared::cta [$0], $1, $2">;
foreach space = ["", ".global"] in {
  def : IntrinsicAsPTX<"applypriority" # space # ".L2.evict.normal",
                       "applypriority" # space # ".L2::evict_normal [$0], $1">;
  def : IntrinsicAsPTX<"discard" # space # ".L2", "discard" # space # ".L2 [$0], $1">;
}

def : IntrinsicAsPTX<"griddepcontrol.wait", "griddepcontrol.wait">;
def : IntrinsicAsPTX<"griddepcontrol.launch.dependents", "griddepcontrol.launch_dependents">;
def : IntrinsicAsPTX<"isspacep.shared.cluster", "isspacep.shared::cluster $0, $1">;
def : IntrinsicAsPTX<"fence.sc.cluster", "fence.sc.cluster">;

//===--- Barriers ---------------------------------------------------------===//

foreach space = ["", ".shared"] in {
  def : IntrinsicAsPTX<"mbarrier.init" # space, "mbarrier.init" # space # ".b64 [$0], $1">;
  def : IntrinsicAsPTX<"mbarrier.inval" # space, "mbarrier.inval" # space # ".b64 [$0]">;
  def : IntrinsicAsPTX<"mbarrier.test.wait" # space, "mbarrier.test_wait" # space # ".b64 $0, [$1], $2">;
  foreach action = [["arrive", "arrive"], ["arrive.drop", "arrive_drop"]] in
    foreach count = [["", ""], [".noComplete", ", $2"]] in
      def : IntrinsicAsPTX<"mbarrier." # action[0] # count[0] # space,
                           "mbarrier." # action[1] # count[0] # space # ".b64 $0, [$1]" # count[1]>;
  foreach opcode = ["cp.async.mbarrier.arrive", "cp.async.mbarrier.arrive.noinc"] in
    def : IntrinsicAsPTX<opcode # space, opcode # space # ".b64 [$0]">;
}
def : IntrinsicAsPTX<"mbarrier.pending.count", "mbarrier.pending_count.b64 $0, $1">;

foreach scope = ["cta", "cluster"] in {
  foreach space = ["cta", "cluster"] in {
    defvar suffix = ".scope." # scope # ".space." # space;
    defvar modifiers = "." # scope # ".shared::" # space # ".b64 ";
    foreach action = ["expect", "complete"] in
      def : IntrinsicAsPTX<"mbarrier." # action # ".tx" # suffix,
                           "mbarrier." # action # "_tx.relaxed" # modifiers # "[$0], $1">;
    foreach action = [["arrive", "arrive"], ["arrive.drop", "arrive_drop"]] in
      foreach expectation = [["", ""], [".expect.tx", ".expect_tx"]] in
        foreach order = [["", ".release"], [".relaxed", ".relaxed"]] in
          def : IntrinsicAsPTX<"mbarrier." # action[0] # expectation[0] # order[0] # suffix,
                               "mbarrier." # action[1] # expectation[1] # order[1] # modifiers #
                               !if(!eq(space, "cta"), "$0, [$1], $2", "_, [$0], $1")>;
  }
  foreach action = [["test", ""], ["try", ""], ["try", ".tl"]] in
    foreach parity = ["", ".parity"] in
      foreach order = [["", ".acquire"], [".relaxed", ".relaxed"]] in
        def : IntrinsicAsPTX<"mbarrier." # action[0] # ".wait" # parity # action[1] # order[0] #
                             ".scope." # scope # ".space.cta",
                             "mbarrier." # action[0] # "_wait" # parity # order[1] # "." # scope #
                             ".shared.b64 $0, [$1], $2">;
}

//===--- Bulk copies and tensor copies ------------------------------------===//

// These leave out the cache policy, which is a hint, and the blocks of a multicast, of which a
// cluster of one block has no choice.
defvar BulkCopy = "cp.async.bulk";
// After a #, TableGen would take the name of a global variable for text.
class AtBarrier<string opcode> { string Text = opcode # ".mbarrier::complete_tx::bytes"; }
foreach space = ["cta", "cluster"] in
  def : IntrinsicAsPTX<BulkCopy # ".global.to.shared." # space,
                       AtBarrier<BulkCopy # ".shared::" # space # ".global">.Text #
                       " [$0], [$2], $3, [$1]">;
def : IntrinsicAsPTX<BulkCopy # ".shared.cta.to.cluster",
                     AtBarrier<BulkCopy # ".shared::cluster.shared::cta">.Text # " [$0], [$2], $3, [$1]">;
def : IntrinsicAsPTX<BulkCopy # ".shared.cta.to.global",
                     BulkCopy # ".global.shared::cta.bulk_group [$0], [$1], $2">;
def : IntrinsicAsPTX<BulkCopy # ".shared.cta.to.global.bytemask",
                     BulkCopy # ".global.shared::cta.bulk_group.cp_mask [$0], [$1], $2, $5">;
def : IntrinsicAsPTX<BulkCopy # ".prefetch.L2", BulkCopy # ".prefetch.L2.global [$0], $1">;
def : IntrinsicAsPTX<BulkCopy # ".commit.group", BulkCopy # ".commit_group">;
foreach read = ["", ".read"] in
  def : IntrinsicAsPTX<BulkCopy # ".wait.group" # read, BulkCopy # ".wait_group" # read # " $0">;

// The operand `map`, and the `count` coordinates that follow it.
class TensorOperand<int map, int count> {
  string Text = "[$" # map # ", {" #
                !interleave(!foreach(i, !range(count), "$" # !add(map, i, 1)), ", ") # "}]";
}
// `mode` is ".tile.2d" or so in NVVM, and `modifiers` say the same in PTX.
multiclass TensorLoads<string mode, string modifiers, int count> {
  foreach space = [["", "cluster"], [".cta", "cta"]] in
    def : IntrinsicAsPTX<BulkCopy # ".tensor.g2s" # space[0] # mode,
                         AtBarrier<BulkCopy # ".tensor" # modifiers # ".shared::" # space[1] # ".global">.Text #
                         " [$0], " # TensorOperand<2, count>.Text # ", [$1]">;
  def : IntrinsicAsPTX<BulkCopy # ".tensor.prefetch" # mode,
                       BulkCopy # ".prefetch.tensor" # modifiers # ".L2.global " #
                       TensorOperand<0, count>.Text>;
}
class TensorStore<string name, string opcode, int count>
    : IntrinsicAsPTX<BulkCopy # ".tensor." # name,
                     opcode # ".global.shared::cta.bulk_group " # TensorOperand<1, count>.Text # ", [$0]">;
foreach rank = 1...5 in {
  defvar size = "." # rank # "d";
  defm : TensorLoads<".tile" # size, size, rank>;
  def : TensorStore<"s2g.tile" # size, BulkCopy # ".tensor" # size, rank>;
  foreach operator = ["add", "min", "max", "inc", "dec", "and", "or", "xor"] in
    def : TensorStore<"reduce." # operator # ".tile" # size,
                      "cp.reduce.async.bulk.tensor" # size # "." # operator, rank>;
}
defm : TensorLoads<".tile.gather4.2d", ".2d.tile::gather4", 5>;
def : TensorStore<"s2g.tile.scatter4.2d", BulkCopy # ".tensor.2d.tile::scatter4", 5>;
foreach pointer = ["p0", "p4", "p101"] in
  def : IntrinsicAsPTX<"prefetch.tensormap." # pointer, "prefetch.tensormap [$0]">;

foreach space = [[".p1", ".global"], [".p3", ".shared::cta"]] in
  foreach row = [["global_address", "64 [$0], $1"], ["global_stride", "64 [$0], $1, $2"],
                 ["box_dim", "32 [$0], $1, $2"], ["global_dim", "32 [$0], $1, $2"],
                 ["element_stride", "32 [$0], $1, $2"], ["rank", "32 [$0], $1"],
                 ["elemtype", "32 [$0], $1"], ["interleave_layout", "32 [$0], $1"],
                 ["swizzle_mode", "32 [$0], $1"], ["swizzle_atomicity", "32 [$0], $1"],
                 ["fill_mode", "32 [$0], $1"]] in
    def : IntrinsicAsPTX<"tensormap.replace." # !subst("_", ".", row[0]) # space[0],
                         "tensormap.replace.tile." # row[0] # space[1] # ".b1024.b" # row[1]>;

//===--- Fences -----------------------------------------------------------===//

foreach opcode = ["fence.mbarrier_init.release.cluster", "fence.proxy.async", "fence.proxy.async.global"] in
  def : IntrinsicAsPTX<opcode, opcode>;
foreach row = [["acquire", "cluster"], ["release", "cta"]] in {
  def : IntrinsicAsPTX<"fence.proxy.async.shared_" # row[1], "fence.proxy.async.shared::" # row[1]>;
  foreach proxy = [["", ""], [".proxy.async_generic", ".proxy.async::generic"]] in
    def : IntrinsicAsPTX<"fence" # proxy[0] # "." # row[0] # ".sync_restrict.space." # row[1] # ".scope.cluster",
                         "fence" # proxy[1] # "." # row[0] # ".sync_restrict::shared::" # row[1] # ".cluster">;
}
foreach scope = ["cta", "cluster", "gpu", "sys"] in
  foreach row = [["release", ""], ["acquire", " [$0], $1"]] in
    def : IntrinsicAsPTX<"fence.proxy.tensormap_generic." # row[0] # "." # scope,
                         "fence.proxy.tensormap::generic." # row[0] # "." # scope # row[1]>;

//===--- Clusters ---------------------------------------------------------===//

foreach axis = ["x", "y", "z", "w"] in
  foreach register = ["clusterid", "nclusterid", "cluster_ctaid", "cluster_nctaid"] in
    def : IntrinsicAsPTX<"read.ptx.sreg." # !subst("_", ".", register) # "." # axis,
                         "mov.u32 $0, %" # register # "." # axis>;
foreach register = ["ctarank", "nctarank"] in
  def : IntrinsicAsPTX<"read.ptx.sreg.cluster." # register, "mov.u32 $0, %cluster_" # register>;
def : IntrinsicAsPTX<"is_explicit_cluster", "mov.pred $0, %is_explicit_cluster">;
foreach space = [["", ""], [".shared.cluster", ".shared::cluster"]] in {
  def : IntrinsicAsPTX<"mapa" # space[0], "mapa" # space[1] # ".u64 $0, $1, $2">;
  def : IntrinsicAsPTX<"getctarank" # space[0], "getctarank" # space[1] # ".u64 $0, $1">;
}
foreach action = ["arrive", "arrive.relaxed", "wait"] in
  foreach alignment = ["", ".aligned"] in
    def : IntrinsicAsPTX<"barrier.cluster." # action # alignment, "barrier.cluster." # action # alignment>;

foreach row = [["", ""], [".multicast", ".multicast::cluster::all"]] in
  def : IntrinsicAsPTX<"clusterlaunchcontrol.try_cancel.async" # row[0] # ".shared",
                       AtBarrier<"clusterlaunchcontrol.try_cancel.async.shared::cta">.Text # row[1] #
                       ".b128 [$0], [$1]">;
// Their replacements do not read the answer.
defvar Query = "clusterlaunchcontrol.query_cancel.";
def : IntrinsicAsPTX<Query # "is_canceled", Query # "is_canceled.pred.b128 $0, _">;
foreach axis = ["x", "y", "z"] in
  def : IntrinsicAsPTX<Query # "get_first_ctaid." # axis,
                       Query # "get_first_ctaid::" # axis # ".b32.b128 $0, _">;
foreach change = ["inc", "dec"] in {
  defvar opcode = "setmaxnreg." # change # ".sync.aligned.u32";
  def : IntrinsicAsPTX<opcode, opcode # " $0">;
}

//===--- Matrices ---------------------------------------------------------===//

class Registers<int first, int count> {
  string Text = "{" # !interleave(!foreach(i, !range(count), "$" # !add(first, i)), ", ") # "}";
}
foreach space = [[".p0", ""], [".p3", ".shared"]] in
  foreach count = [1, 2, 4] in {
    defvar store = "stmatrix.sync.aligned.m16n8.x" # count # ".trans";
    def : IntrinsicAsPTX<store # ".b8" # space[0],
                         store # space[1] # ".b8 [$0], " # Registers<1, count>.Text>;
    defvar padded = [".b8x16.b4x16_p64", ".b8x16.b6x16_p32"];
    defvar loads = !foreach(order, ["", ".trans"], ["m8n8.x" # count # order, ".b16"]) #
                   !foreach(types, padded, ["m8n16.x" # count, types]) #
                   !foreach(types, !if(!eq(count, 1), []<string>, padded # [".b8"]),
                            ["m16n16.x" # !div(count, 2) # ".trans", types]);
    foreach row = loads in
      def : IntrinsicAsPTX<"ldmatrix.sync.aligned." # row[0] # row[1] # space[0],
                           "ldmatrix.sync.aligned." # row[0] # space[1] # row[1] # " " #
                           Registers<0, count>.Text # ", [$" # count # "]">;
  }
