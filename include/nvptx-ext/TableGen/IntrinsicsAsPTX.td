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
