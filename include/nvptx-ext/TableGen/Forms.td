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
defvar PZO = SaturationMode_PZO;
def RS : Flag<"stochastic", 0, ".rs">;
def ByUE8M0 : Flag<"scaled", 0, ".scaled::n2::ue8m0">;
def ByOneUE8M0 : Flag<"scaled-ftz", 0, ".scaled::n1::ue8m0">;
def Relu : Flag<"relu", 1, ".relu">;

// Operations that are checked, folded and lowered alike. The C++ half of a family
// is an IntrinsicFamily; see lib/IR/Family.h.
class Family;
def FamilyID : GenericEnum { let FilterClass = "Family"; }

// Each operation of this family is one instruction, so it needs no C++ of its own.
def Direct : Family;

// Tells apart operations that have the same family and formats, or the same expander.
class Operator;
def OpNone : Operator;
def OperatorID : GenericEnum { let FilterClass = "Operator"; }

// What an operation does besides computing its results. With no effect, LLVM may
// merge, move and drop it.
class Effect;
// The threads of a warp run it together, so it must not move across a branch.
def Convergent : Effect;
def ReadsMemory : Effect;
def WritesMemory : Effect;

// An operation without its flags.
class Signature<Family family, Format source, Format result,
                Operator operator = OpNone, list<Effect> effects = []> {
  Family Kind = family;
  string Which = !cast<string>(operator);
  Format Source = source;
  Format Result = result;
  list<Effect> Effects = effects;
}

class HasEffect<Signature signature, Effect effect> {
  bit Value = !not(!empty(!filter(e, signature.Effects, !eq(e, effect))));
}
// The initializer of the C++ struct SideEffects.
class EffectsOf<Signature signature> {
  string Code = "{" # !interleave(!foreach(e, [Convergent, ReadsMemory, WritesMemory],
                          !if(HasEffect<signature, e>.Value, "true", "false")), ", ") # "}";
}

// A result or an operand of an intrinsic. lib/Target/Forms.h explains the kinds.
class Slot<string kind, ValueType type, int length = 1, bit isFlag = false> {
  string Code = "{Slot::" # kind # ", MVT::" # !cast<string>(type) # ", " # length # "}";
  bit IsFlag = isFlag;
}
class PerElement<Format format> : Slot<"PerElement", format.Type>;
class SharedOrPerElement<Format format> : Slot<"SharedOrPerElement", format.Type>;
class Fixed<ValueType type, int length = 1> : Slot<"Fixed", type, length>;
def RoundingFlag : Slot<"Rounding", i8, isFlag = true>;
def SaturationFlag : Slot<"Saturation", i8, isFlag = true>;
def ReluFlag : Slot<"Relu", i1, isFlag = true>;

// The intrinsic llvm.nvvm.`name` for one signature; the records of an overloaded
// intrinsic share their name. Flags come last among the operands. Several results are
// returned as a struct.
class ExtIntrinsic<string name, Signature signature, list<Slot> results,
                   list<Slot> operands> {
  assert !not(!or(!empty(results), !empty(operands))),
         name # " needs a result and an operand";
  string Name = "llvm.nvvm." # name;
  Family Kind = signature.Kind;
  Format Source = signature.Source;
  Format Result = signature.Result;
  string Which = signature.Which;
  string Effects = EffectsOf<signature>.Code;
  bits<8> NumResults = !size(results);
  bits<8> NumSources = !size(!filter(s, operands, !not(s.IsFlag)));
  bits<8> NumFlags = !size(!filter(s, operands, s.IsFlag));
  string Slots = "{" # !interleave(!foreach(s, !listconcat(results, operands), s.Code), ", ") # "}";
}

def IntrinsicTable : GenericTable {
  let FilterClass = "ExtIntrinsic";
  let CppTypeName = "IntrinsicInfo";
  let Fields = ["Name", "Kind", "Source", "Result", "Which", "Effects", "NumResults",
                "NumSources", "NumFlags", "Slots"];
  string TypeOf_Kind = "FamilyID";
  string TypeOf_Source = "FormatID";
  string TypeOf_Result = "FormatID";
  string TypeOf_Which = "code";
  string TypeOf_Effects = "code";
  string TypeOf_Slots = "code";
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
              !if(packed, "true", "false") # ", " # signature.Which # "}";
  string Modifiers = !interleave(!foreach(f, flags, f.Modifier), "");
}

class Form<Signature signature, list<Flag> flags, Requirement needs,
           bit packed = false>
    : Instruction, Operation<signature, flags, packed> {
  let Namespace = "NVPTXExt";
  let OutOperandList = (outs signature.Result.Regs:$d);
  let hasSideEffects = false;
  let isConvergent = HasEffect<signature, Convergent>.Value;
  let mayLoad = HasEffect<signature, ReadsMemory>.Value;
  let mayStore = HasEffect<signature, WritesMemory>.Value;

  // The form as errors and the reference call it.
  string Mnemonic;
  bits<8> Lanes = 1;
  string Needs = needs.Code;
  string Effects = EffectsOf<signature>.Code;
  Instruction Opcode = !cast<Instruction>(NAME);
}

def FormTable : GenericTable {
  let FilterClass = "Form";
  let Fields = ["Op", "Opcode", "Mnemonic", "Lanes", "Needs", "Effects"];
  string TypeOf_Op = "code";
  string TypeOf_Needs = "code";
  string TypeOf_Effects = "code";
}

// It takes its operator by name, because a multiclass cannot refer to its own records here.
class DirectSignature<string operator, list<Effect> effects>
    : Signature<Direct, Float, Float, OpNone, effects> {
  let Which = operator;
}

// The intrinsic llvm.nvvm.`name`, and the one instruction that it becomes. In
// `operandText`, $d0, $d1... are the results and $s0, $s1... the operands.
multiclass DirectIntrinsic<string name, string mnemonic, string operandText,
                           list<ValueType> results, list<ValueType> operands,
                           Requirement needs, list<Effect> effects = []> {
  def Op # NAME : Operator;
  defvar signature = DirectSignature<"Op" # NAME, effects>;
  def : ExtIntrinsic<name, signature, !foreach(t, results, Fixed<t>),
                     !foreach(t, operands, Fixed<t>)>;
  def "" : Form<signature, [], needs> {
    let Mnemonic = mnemonic;
    let OutOperandList = !dag(outs, !foreach(t, results, RegsFor<t.Size>.Class),
                              !foreach(i, !range(results), "d" # i));
    let InOperandList = !dag(ins, !foreach(t, operands, RegsFor<t.Size>.Class),
                             !foreach(i, !range(operands), "s" # i));
    let AsmString = mnemonic # " \t" # operandText # ";";
  }
}

// Stands where an error was reported, and prints as ErrorMarker of lib/IR/Diagnostic.h.
def REPORTED_ERROR : Instruction {
  let Namespace = "NVPTXExt";
  let OutOperandList = (outs);
  let InOperandList = (ins variable_ops);
  let AsmString = "${:error}";
  let hasSideEffects = true;
}
