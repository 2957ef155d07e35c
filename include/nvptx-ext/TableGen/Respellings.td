//===- Respellings.td - Statements that need no function ---*- tablegen -*-===//
//
// These are tried before the emulations. Replacements.td explains the records.
//
//===----------------------------------------------------------------------===//

defvar Spaces = "global|local|const|param|shared|shared::cta";
defvar Scopes = "cta|gpu|sys";
defvar Orderings = "relaxed|acquire|release|acq_rel";
defvar CacheModifiers = !interleave(
    ["nc|ca|cg|cs|lu|cv|wb|wt", L1Hints, L2Hints, "L2::cache_hint|L2::64B|L2::128B|L2::256B"], "|");
// What an access may have, besides an ordering and a scope.
defvar AccessModifiers = !interleave([
    Spaces, CacheModifiers, "add|and|or|xor|inc|dec|min|max|exch|cas|noftz|v2|v4|v8",
    "b8|b16|b32|b64|b128|f32|f64", IntegerTypes, Halves, BFloats], "|");
defvar AllAccessModifiers = !interleave(
    [AccessModifiers, Orderings, Scopes, "cluster|weak|volatile|mmio|async"], "|");

//===--- Hints, which change no result ------------------------------------===//

let PassedOn = AllAccessModifiers in {
  let NumDroppedOperands = 1 in {
    let On = Below<sm_80>.Code in def : Respelling<"ld|st|cp", ["L2::cache_hint"]>;
    def : Respelling<"atom|red", ["L2::cache_hint"]>;
  }
  let On = Below<sm_80>.Code in def : Respelling<"ld|cp", ["L2::256B"]>;
  let On = Below<sm_75>.Code in def : Respelling<"ld|cp", ["L2::64B|L2::128B"]>;
  let On = Below<sm_70>.Code in def : Respelling<"ld|st", [L1Hints]>;
  def : Respelling<"ld|st", [L2Hints]>;
}
let PassedOn = "global" in def : Respelling<"prefetch", [L2Hints], ".L2">;
def : Dropped<"prefetch", ["global?", "L1::32B", "valid_addr"]>;
def : Dropped<"prefetch", ["tensormap", "const|param?"]>;
def : Dropped<"applypriority|discard", ["global?", "L2|L2::evict_normal"]>;
let PassedOn = "tensor|1d|2d|3d|4d|5d|tile|tile::gather4|L2::cache_hint" in
def : Dropped<"cp", ["async", "bulk", "prefetch", "L2", "global"]>;
// Each warp keeps the registers that its kernel was assembled with.
def : Dropped<"setmaxnreg", ["inc|dec", "sync", "aligned", "u32"]>;

//===--- Newer names ------------------------------------------------------===//

// PTX before 7.8 has only the short name.
let PassedOn = AllAccessModifiers in def : Respelling<"ld|st|atom|red", ["shared::cta"], ".shared">;
// An untyped register serves for any type of its size.
def : Respelling<".reg", ["f16x2"], ".b32">;

//===--- What an older GPU never has to wait for --------------------------===//

// A thread may sleep for no time at all.
def : Dropped<"nanosleep", ["u32"]>;
// Emulated copies arrive at once.
def : Dropped<"cp", ["async", "commit_group|wait_group|wait_all"]>;
// No kernel starts before the one in front of it has ended.
let IsPortable = false in def : Dropped<"griddepcontrol", ["wait|launch_dependents"]>;

//===--- Clusters of one block --------------------------------------------===//

let IsForOneBlock = true, On = Below<sm_90>.Code in {
  let PassedOn = AllAccessModifiers # "|to" in
  def : Respelling<"ld|st|atom|red|cvta|isspacep", ["shared::cluster"], ".shared">;

  let PassedOn = "x|y|z|w" in {
    let NewStem = "%ctaid" in def : Respelling<"%clusterid", []>;
    let NewStem = "%nctaid" in def : Respelling<"%nclusterid", []>;
  }
  let NewStem = "0" in {
    def : Respelling<"%cluster_ctaid", ["x|y|z|w"]>;
    def : Respelling<"%cluster_nctaid", ["w"]>;
    def : Respelling<"%cluster_ctarank|%is_explicit_cluster", []>;
  }
  let NewStem = "1" in {
    def : Respelling<"%cluster_nctaid", ["x|y|z"]>;
    def : Respelling<"%cluster_nctarank", []>;
  }
  // Only if each of its numbers is 1.
  def : Dropped<".reqnctapercluster", []>;
  def : Respelling<"fence", ["acquire|release", "cluster", "mbarrier_init|" #
                             "sync_restrict::shared::cta|sync_restrict::shared::cluster"], ".acq_rel.cta">;
}
let IsPortable = false in def : Dropped<".explicitcluster|.maxclusterrank|.blocksareclusters", []>;

// This is the default.
let PassedOn = "async|bulk|tensor|1d|2d|3d|4d|5d|global|shared::cta|shared::cluster|tile|tile::gather4|" #
               "mbarrier::complete_tx::bytes|multicast::cluster|L2::cache_hint" in
def : Respelling<"cp", ["cta_group::1"]>;

// An emulated try_cancel always fails, and then there is no block to name.
let IsPortable = false in {
  let NewStem = "mov", NumDroppedOperands = 1, NewOperand = "0" in
  def : Respelling<"clusterlaunchcontrol", ["query_cancel", "is_canceled", "pred", "b128"], ".pred">;
  def : Dropped<"clusterlaunchcontrol", [
      "query_cancel", "get_first_ctaid|get_first_ctaid::x|get_first_ctaid::y|get_first_ctaid::z",
      "v4?", "b32", "b128"]>;
}

//===--- Proxies ----------------------------------------------------------===//

// Emulated copies use ordinary loads and stores, for their data and for their maps.
let IsPortable = false, On = Below<sm_90>.Code in {
  def : Dropped<"fence", ["proxy", "async", "global|shared::cta|shared::cluster?"]>;
  def : Dropped<"fence", ["proxy", "async::generic", "acquire|release", "cluster",
                          "sync_restrict::shared::cta|sync_restrict::shared::cluster"]>;
  let PassedOn = Scopes # "|cluster" in {
    def : Respelling<"fence", ["proxy", "tensormap::generic", "release"], ".acq_rel">;
    let NumDroppedOperands = 2 in
    def : Respelling<"fence", ["proxy", "tensormap::generic", "acquire"], ".acq_rel">;
  }
}

//===--- Orderings and scopes ---------------------------------------------===//

let PassedOn = Scopes, On = Needs<sm_70, 60>.Code in
def : Respelling<"fence", ["acquire|release"], ".acq_rel">;
// A wider scope is always right.
let PassedOn = AllAccessModifiers # "|sc" in
def : Respelling<"ld|st|atom|red|fence", ["cluster"], ".gpu">;

// Before Volta, a volatile access is the relaxed one, and membar is the only fence.
let On = Below<sm_70>.Code in {
  let PassedOn = AccessModifiers in def : Respelling<"ld|st", ["weak"]>;
  let PassedOn = AccessModifiers in
  def : Respelling<"ld|st", ["relaxed", Scopes, "mmio?"], ".volatile">;
  let PassedOn = !strconcat(AccessModifiers, "|", Scopes) in
  def : Respelling<"atom|red", ["relaxed"]>;

  // An atom without a scope has that of the GPU.
  foreach row = [["cta", ".cta", ".cta"], ["gpu?", "", ".gl"], ["sys", ".sys", ".sys"]] in {
    defvar scope = row[0];
    defvar scopeOfAtom = row[1];
    defvar fence = "membar" # row[2];
    let NewStem = "membar" in def : Respelling<"fence", ["sc|acq_rel|acquire|release?", scope], row[2]>;
    let PassedOn = AccessModifiers in {
      let After = fence in {
        def : Respelling<"ld", ["acquire", scope], ".volatile">;
        def : Respelling<"atom", ["acquire", scope], scopeOfAtom>;
      }
      let Before = fence in {
        def : Respelling<"st", ["release", scope], ".volatile">;
        def : Respelling<"atom|red", ["release", scope], scopeOfAtom>;
      }
      let Before = fence, After = fence in def : Respelling<"atom", ["acq_rel", scope], scopeOfAtom>;
    }
  }
}
// Maxwell's atomics always have the GPU's scope, so .sys has no replacement.
let PassedOn = AccessModifiers, On = Below<sm_60>.Code in def : Respelling<"atom|red", ["cta|gpu"]>;
