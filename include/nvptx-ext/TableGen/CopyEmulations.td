//===- CopyEmulations.td - Barriers, copies and clusters ---*- tablegen -*-===//
//
// Emulations that work together within a kernel. Each section is for the file of lib/Device that
// it names.
//
//===----------------------------------------------------------------------===//

// Before Volta, a lane that spins would block the others of its warp. From Hopper on, a kernel
// has the driver's maps, which we cannot read.
defvar VoltaToAda = RemovedFrom<Needs<sm_70, 63>, sm_90, sm_20.MinPTX>.Code;
defvar FromVolta = Needs<sm_70, 63>.Code;
defvar CompletesAtBarrier = "mbarrier::complete_tx::bytes";

//===--- Barriers.cpp -----------------------------------------------------===//

let On = VoltaToAda, Shares = "Barriers", IsPortable = false,
    PassedOn = "shared|shared::cta|shared::cluster|relaxed|acquire|release|cta|cluster" in {
  defvar Count = In<"u32">;
  def : Emulation<"mbarrier", ["b64"], ["init"], "initBarrier", [Address, Count]>;
  def : Emulation<"mbarrier", ["b64"], ["inval"], "invalidateBarrier", [Address]>;
  def : Emulation<"mbarrier", ["b64"], ["expect_tx|complete_tx"], "countTransactions",
                  [Address, Count]>;
  def : Emulation<"mbarrier", ["b64"], ["arrive|arrive_drop"], "arriveOnce",
                  [OutOrSink<"b64">, Address]>;
  def : Emulation<"mbarrier", ["b64"], ["arrive|arrive_drop", "expect_tx|noComplete?"], "arrive",
                  [OutOrSink<"b64">, Address, Count]>;
  def : Emulation<"mbarrier", ["b64"], ["pending_count"], "getPendingCount",
                  [Out<"u32">, In<"b64">]>;
  def : Emulation<"cp", ["b64"], ["async", "mbarrier", "arrive", "noinc?"], "arriveAfterCopies",
                  [Address]>;
  // A limit on the time may follow.
  def : Emulation<"mbarrier", ["b64"], ["test_wait|try_wait"], "testState",
                  [Out<"pred">, Address, In<"b64">, Ignored]>;
  def : Emulation<"mbarrier", ["b64"], ["test_wait|try_wait", "parity"], "testParity",
                  [Out<"pred">, Address, Count, Ignored]>;
}

//===--- Copies.cpp -------------------------------------------------------===//

defvar Bulk = ["async", "bulk"];
defvar BulkLoad = Bulk # ["shared::cta|shared::cluster", "global", CompletesAtBarrier,
                          "multicast::cluster?", "L2::cache_hint?"];
defvar BulkStore = Bulk # ["global", "shared::cta", "bulk_group", "L2::cache_hint?"];
defvar WithinShared = Bulk # ["shared::cluster", "shared::cta", CompletesAtBarrier];
defvar Reducers = "add|min|max|inc|dec|and|or|xor";
defvar Size = In<"u32">;
defvar Blocks = In<"b16", onlyWith = "multicast::cluster">;
defvar BulkStoreOperands = [Address, Address, Size, Policy, In<"b16", onlyWith = "cp_mask">];

let On = VoltaToAda, IsPortable = false in {
  let Shares = "Copies" in {
    def : Emulation<"cp", [], BulkLoad, "loadBulk", [Address, Address, Size, Address, Blocks, Policy]>;
    def : Emulation<"cp", [], BulkStore, "storeBulk", BulkStoreOperands>;
    def : Emulation<"cp", ["b32|u32|s32|b64|u64|s64|f16|bf16|f32|f64"],
                    BulkStore # ["reduce", Reducers, "noftz?"], "storeBulk", BulkStoreOperands>;

    foreach rank = 1...5 in {
      defvar tiled = ["tensor", rank # "d", "tile?"];
      def : Emulation<"cp", [], BulkLoad # tiled, "loadTensor",
                      [Address, Tensor<rank>, Address, Blocks, Policy]>;
      foreach reduction = [[]<string>, ["reduce", Reducers]] in
        def : Emulation<"cp", [], BulkStore # tiled # reduction, "storeTensor",
                        [Tensor<rank>, Address, Policy]>;
    }
    def : Emulation<"cp", [], BulkLoad # ["tensor", "2d", "tile::gather4"], "loadTensor",
                    [Address, Tensor<5>, Address, Blocks, Policy]>;
    def : Emulation<"cp", [], BulkStore # ["tensor", "2d", "tile::scatter4"], "storeTensor",
                    [Tensor<5>, Address, Policy]>;
  }
  let Shares = "Barriers" in {
    // These two look at the queue, but are no reason to have one.
    def : Emulation<"cp", [], Bulk # ["commit_group"], "commitBulkGroup", []>;
    def : Emulation<"cp", [], Bulk # ["wait_group", "read?"], "waitForBulkGroups", [Size]>;

    defvar operands = [Address, Address, Size, Address];
    def : Emulation<"cp", [], WithinShared, "copyWithinShared", operands>;
    let PassedOn = Reducers # "|b32|u32|s32|b64|u64" in
    def : Emulation<"cp", [], WithinShared # ["reduce"], "copyWithinShared", operands>;
  }
}
// Hopper lacks this one too.
let On = FromVolta, Shares = "Copies" in
def : Emulation<"cp", [], BulkStore # ["cp_mask"], "storeBulk", BulkStoreOperands>;

//===--- TensorMaps.cpp ---------------------------------------------------===//

let On = VoltaToAda, IsPortable = false in {
  defvar Replace = ["replace", "tile", "b1024"];
  let PassedOn = "global|shared|shared::cta" in {
    def : Emulation<"tensormap", ["b64"], Replace # ["global_address"], "replaceField",
                    [Address, In<"b64">]>;
    def : Emulation<"tensormap", ["b32"],
                    Replace # ["rank|elemtype|interleave_layout|swizzle_mode|swizzle_atomicity|fill_mode"],
                    "replaceField", [Address, In<"b32">]>;
    foreach row = [["b64", "global_stride"], ["b32", "box_dim|global_dim|element_stride"]] in
      def : Emulation<"tensormap", [row[0]], Replace # [row[1]], "replaceFieldOfAxis",
                      [Address, OneOf<"0|1|2|3|4">, In<row[0]>]>;
  }
  let PassedOn = Scopes # "|cluster" in
  def : Emulation<"tensormap", [], ["cp_fenceproxy", "global", "shared::cta", "tensormap::generic",
                                    "release", "sync", "aligned"],
                  "publishMap", [Address, Address, OneOf<"128">]>;
}

//===--- Clusters.cpp -----------------------------------------------------===//

let IsForOneBlock = true in {
  let On = Below<sm_90>.Code in
  foreach type = ["u32", "u64"] in {
    def : Emulation<"mapa", [type], ["shared::cluster?"], "mapAddress",
                    [Out<type>, In<type>, In<"u32">]>;
    def : Emulation<"getctarank", [type], ["shared::cluster?"], "getBlockRank", [Out<"u32">, Ignored]>;
  }
  let On = VoltaToAda, Shares = "ClusterBarrier" in {
    def : Emulation<"barrier", [], ["cluster", "arrive", "release|relaxed?", "aligned?"],
                    "arriveAtClusterBarrier", []>;
    def : Emulation<"barrier", [], ["cluster", "wait", "acquire?", "aligned?"],
                    "waitAtClusterBarrier", []>;
  }
}
let On = FromVolta, Shares = "Barriers", IsPortable = false in
def : Emulation<"clusterlaunchcontrol", ["b128"],
                ["try_cancel", "async", "shared::cta?", CompletesAtBarrier, "multicast::cluster::all?"],
                "failToCancel", [Address, Address]>;

//===--- Kernels.cpp ------------------------------------------------------===//

// PTX has no such statements. We add them to a kernel whose emulations share memory.
foreach function = ["startKernel", "afterBarrier", "endThread"] in
  def : Emulation<"hook", [], [function], function, []>;
