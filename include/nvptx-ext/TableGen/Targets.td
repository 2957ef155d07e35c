//===- Targets.td - GPU targets and requirements -----------*- tablegen -*-===//
//
// A PTX version is written as LLVM writes it: 78 is PTX 7.8.
//
//===----------------------------------------------------------------------===//

class PTXVersion<int version> { bits<16> Version = version; }
def PTXVersionTable : GenericTable {
  let FilterClass = "PTXVersion";
  let CppTypeName = "VersionInfo";
  let Fields = ["Version"];
}

// The versions of the PTX ISA.
foreach version = [32, 40, 41, 42, 43, 50, 60, 61, 62, 63, 64, 65, 70, 71, 72, 73,
                   74, 75, 76, 77, 78, 80, 81, 82, 83, 84, 85, 86, 87, 88, 90,
                   91, 92, 93, 94, 95] in
  def : PTXVersion<version>;

// A target, with the lowest PTX version that can name it. LLVM emits that
// version unless it is given another. Chips of one family share the
// instructions of their 'f' targets.
class Arch<int sm, string suffix, int minPTX, int family = !div(sm, 10)> {
  bits<16> SM = sm;
  bits<16> Family = family;
  bits<16> MinPTX = minPTX;
  // The SM number under which later PTX versions know the chip, or 0.
  bits<16> RenamedTo = 0;
  // If no LLVM knows the chip, an earlier one of its family that LLVM compiles for.
  bits<16> StandIn = 0;
  bit IsTegra = !not(!empty(!filter(n, [32, 53, 62, 72, 87, 88, 101, 110], !eq(n, sm))));
  string OffloadArch = "OffloadArch(" # sm # ", OffloadArch::Kind::" #
                       !cond(!eq(suffix, "") : "Generic",
                             !eq(suffix, "f") : "FamilySpecific",
                             !eq(suffix, "a") : "ArchSpecific") # ")";
}

// A chip with a plain, an 'f' and an 'a' target. PTX 8.8 brought the 'f' kind.
multiclass Chip<int sm, int minPTX, int family = !div(sm, 10)> {
  def "" : Arch<sm, "", minPTX, family>;
  def f : Arch<sm, "f", !if(!lt(minPTX, 88), 88, minPTX), family>;
  def a : Arch<sm, "a", minPTX, family>;
}

foreach row = [[20, 32], [21, 32], [30, 32], [32, 40], [35, 32], [37, 41],
               [50, 40], [52, 41], [53, 42], [60, 50], [61, 50], [62, 50],
               [70, 60], [72, 61], [75, 63], [80, 70], [86, 71], [87, 74],
               [88, 90], [89, 78], [90, 78]] in
  def sm_ # row[0] : Arch<row[0], "", row[1]>;
def sm_90a : Arch<90, "a", 80>;
defm sm_100 : Chip<100, 86>;
let RenamedTo = 110 in
defm sm_101 : Chip<101, 86, family = 11>;
defm sm_103 : Chip<103, 88>;
let StandIn = 103 in
defm sm_107 : Chip<107, 94>;
defm sm_110 : Chip<110, 90>;
defm sm_120 : Chip<120, 87>;
defm sm_121 : Chip<121, 88>;

def ArchTable : GenericTable {
  let FilterClass = "Arch";
  let CppTypeName = "ArchInfo";
  let Fields = ["OffloadArch", "Family", "MinPTX", "RenamedTo", "StandIn", "IsTegra"];
  string TypeOf_OffloadArch = "code";
}

// Every target that includes `arch`, from PTX version `ptx` on.
class Since<Arch arch, int ptx> {
  string Code = "{" # arch.OffloadArch # ", " # ptx # "}";
}

// Met by a target that fits any of the alternatives.
class Requirement<list<Since> alternatives> {
  string Code = "Requirement{" #
                !interleave(!foreach(a, alternatives, a.Code), ", ") # "}";
}

// Like `before`, but PTX version `ptx` removed the instruction from the targets
// that include `arch`.
class RemovedFrom<Requirement before, Arch arch, int ptx> : Requirement<[]> {
  let Code = before.Code # ".removedFrom(" # Since<arch, ptx>.Code # ")";
}

class Needs<Arch arch, int ptx> : Requirement<[Since<arch, ptx>]>;
defvar AnyTarget = Needs<sm_20, sm_20.MinPTX>;

// A property of targets that our code asks about, and that is no form of ours.
class Capability<Requirement needs> {
  Capability Self = !cast<Capability>(NAME);
  string Needs = needs.Code;
}
def Lop3 : Capability<Needs<sm_50, 43>>;
// Older chips lack an fma of halves, or some of them run it slowly.
def FastHalfFMA : Capability<Needs<sm_70, 60>>;
// add, sub, mul and fma of halves.
def HalfArithmetic : Capability<Needs<sm_53, 42>>;
// add, sub, mul and fma of two floats in one register.
def PairedFloats : Capability<Needs<sm_100, 86>>;
def ApproximateTanh : Capability<Needs<sm_75, 70>>;
def BFloatFMA : Capability<Needs<sm_80, 70>>;
// add, sub and mul of bfloats, and cvt between bfloat and integers.
def BFloatArithmetic : Capability<Needs<sm_90, 78>>;

// min and max of halves and of bfloats.
def HalfMinMax : Capability<Needs<sm_80, 70>>;

// atom with and, or, xor, min and max on 64 bits, and atom.add on three types.
def LongAtomics : Capability<Needs<sm_32, 40>>;
def DoubleAtomics : Capability<Needs<sm_60, 50>>;
def HalfAtomics : Capability<Needs<sm_70, 63>>;
def HalfPairAtomics : Capability<Needs<sm_60, 62>>;

// What lib/Verify asks about.
def OrderedAccesses : Capability<Needs<sm_70, 60>>;
def ScopedAtomics : Capability<Needs<sm_60, 50>>;
def Clusters : Capability<Needs<sm_90, 78>>;
def Atomics128 : Capability<Needs<sm_90, 83>>;
def SystemAtomics128 : Capability<Needs<sm_90, 84>>;
def Registers128 : Capability<Needs<sm_70, 83>>;
def DynamicStack : Capability<Needs<sm_52, 73>>;
def Aliases : Capability<Needs<sm_30, 63>>;
def MaskedAddresses : Capability<Needs<sm_20, 71>>;

// "label - label" in a debug section.
def LabelDifferences : Capability<Needs<sm_20, 75>>;

def CapabilityID : GenericEnum { let FilterClass = "Capability"; }
def CapabilityTable : GenericTable {
  let FilterClass = "Capability";
  let CppTypeName = "CapabilityInfo";
  let Fields = ["Self", "Needs"];
  string TypeOf_Self = "CapabilityID";
  string TypeOf_Needs = "code";
}
