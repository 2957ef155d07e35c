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
  let DropsLastOperand = true in {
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
def : Dropped<"cp", ["async", "bulk", "prefetch", "L2", "global", "L2::cache_hint?"]>;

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
let IsPortable = false in {
  // No kernel starts before the one in front of it has ended.
  def : Dropped<"griddepcontrol", ["wait|launch_dependents"]>;
  // Each block is a cluster of its own.
  def : Respelling<"isspacep", ["shared::cluster"], ".shared">;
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
