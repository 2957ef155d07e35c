//===- Forms.td - Intrinsics and their forms ---------------*- tablegen -*-===//
//
// An intrinsic says what a call looks like. A form is one combination of its
// flags: a machine instruction, its PTX text, and the targets that have it.
//
//===----------------------------------------------------------------------===//

defvar RZ = FPRoundingMode_ROUND_RZ;
defvar RN = FPRoundingMode_ROUND_RN;
defvar RP = FPRoundingMode_ROUND_RP;
defvar RM = FPRoundingMode_ROUND_RM;
defvar RNA = FPRoundingMode_ROUND_RNA;
defvar SatFinite = SaturationMode_SATFINITE;
def RS : Flag<"stochastic", 0, ".rs">;
def ByUE8M0 : Flag<"scaled", 0, ".scaled::n2::ue8m0">;
def Relu : Flag<"relu", 1, ".relu">;

// A family's intrinsics take `numSources` values, and then `numFlags` flags: those
// of the list (rounding, saturation, relu) that start at index `firstFlag`. The
// family's C++ half is a FamilyDescriptor; see lib/Target/Family.h.
class Family<int numSources, int numFlags, int firstFlag = 0> {
  bits<8> NumSources = numSources;
  bits<8> FirstFlag = firstFlag;
  bits<8> NumFlags = numFlags;
}

def FamilyID : GenericEnum { let FilterClass = "Family"; }

// Tells apart the operations of a family that has several for the same formats.
class Operator;
def OpNone : Operator;
def OperatorID : GenericEnum { let FilterClass = "Operator"; }

// An operation without its flags.
class Signature<Family family, Format source, Format result,
                Operator operator = OpNone> {
  Family Kind = family;
  Operator Which = operator;
  Format Source = source;
  Format Result = result;
}

// An intrinsic for one element type; the records of an overloaded intrinsic
// share their name. Each also takes vectors.
class ExtIntrinsic<string name, Family family, Format source, Format result>
    : Signature<family, source, result> {
  string Name = "llvm.nvvm." # name;
  bits<8> NumSources = family.NumSources;
  bits<8> FirstFlag = family.FirstFlag;
  bits<8> NumFlags = family.NumFlags;
}

def IntrinsicTable : GenericTable {
  let FilterClass = "ExtIntrinsic";
  let CppTypeName = "IntrinsicInfo";
  let Fields = ["Name", "Kind", "Source", "Result", "NumSources", "FirstFlag",
                "NumFlags"];
  string TypeOf_Kind = "FamilyID";
  string TypeOf_Source = "FormatID";
  string TypeOf_Result = "FormatID";
}

// The value of the flag of one kind, or 0 if there is none.
class FlagValue<list<Flag> flags, string kind> {
  int Value = !foldl(0, flags, sum, f, !add(sum, !if(!eq(f.Kind, kind), f.Value, 0)));
}

class Operation<Signature signature, list<Flag> flags, bit packed = false> {
  assert !le(!size(!filter(f, flags, !eq(f.Kind, "rounding"))), 1),
         NAME # " has more than one rounding";

  Format Source = signature.Source;
  Format Result = signature.Result;
  // The initializer of the C++ struct Operation.
  string Op = "{" # !cast<string>(signature.Kind) # ", " #
              !cast<string>(Source) # ", " # !cast<string>(Result) #
              ", FPRoundingMode(" # FlagValue<flags, "rounding">.Value #
              "), SaturationMode(" # FlagValue<flags, "saturation">.Value # "), " #
              !if(FlagValue<flags, "relu">.Value, "true", "false") # ", " #
              !if(packed, "true", "false") # ", " # !cast<string>(signature.Which) # "}";
  string Modifiers = !interleave(!foreach(f, flags, f.Modifier), "");
}

class Form<Signature signature, list<Flag> flags, Requirement needs,
           bit packed = false>
    : Instruction, Operation<signature, flags, packed> {
  let Namespace = "NVPTXExt";
  let OutOperandList = (outs signature.Result.Regs:$d);
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;

  // The form as errors and the reference call it.
  string Mnemonic;
  bits<8> Lanes = 1;
  string Needs = needs.Code;
  Instruction Opcode = !cast<Instruction>(NAME);
}

def FormTable : GenericTable {
  let FilterClass = "Form";
  let Fields = ["Op", "Opcode", "Mnemonic", "Lanes", "Needs"];
  string TypeOf_Op = "code";
  string TypeOf_Needs = "code";
}

// Stands where an error was reported. Its text is invalid PTX on purpose, so that
// a host that ignores the error gets nothing that assembles.
def REPORTED_ERROR : Instruction {
  let Namespace = "NVPTXExt";
  let OutOperandList = (outs);
  let InOperandList = (ins variable_ops);
  let AsmString = "nvptx_ext_reported_an_error;";
  let hasSideEffects = true;
}
