//===- Spellings.td - Other people's operations ------------*- tablegen -*-===//
//
// A spelling names an instruction, an intrinsic or a library function that is not ours,
// and the expander that rewrites it. The pass nvptx-ext-expand applies these records.
//
//===----------------------------------------------------------------------===//

// Whose name it is, which decides how it is recognised. `name` is an enumerator of the
// C++ enum SpellingOrigin.
class Origin<string name> { string Code = "SpellingOrigin::" # name; }
def FromInstruction : Origin<"Instruction">;
def FromIntrinsic : Origin<"Intrinsic">;
def FromCLibrary : Origin<"CLibrary">;
// A routine of compiler-rt, which no GPU has.
def FromRuntime : Origin<"Runtime">;
// A function of C that we supply only if the user has named libdevice.
def FromCMath : Origin<"CMath">;
def FromLibDevice : Origin<"LibDevice">;
// An intrinsic of libNVVM that LLVM lacks.
def FromSpecification : Origin<"Specification">;

// `function` is a C++ function in the namespace nvptx_ext, in any file of lib/Ops; see
// lib/IR/Expander.h. docs/reference/operations.md lists its spellings beside `summary`, unless that
// is empty.
class Expander<string function, string summary = ""> {
  // The record declares the function, so no header has to.
  string Code = "[](const Match &M) { extern Expander " # function # "; return " #
                function # "(M); }";
  string Summary = summary;
}

// `expander` gets each use of `name`. An intrinsic is named without the suffixes of its
// types. lib/IR/Expander.h explains the other fields.
class Spelling<string name, Expander expander, Origin origin = FromIntrinsic,
               Operator operator = OpNone, bit onFloats = false> {
  string Name = name;
  string From = origin.Code;
  string Expand = expander.Code;
  string Summary = expander.Summary;
  Operator Which = operator;
  bit OnFloats = onFloats;
  string Computes = "std::nullopt";
  bits<8> Length = 1;
}

def SpellingTable : GenericTable {
  let FilterClass = "Spelling";
  let Fields = ["Name", "From", "Expand", "Summary", "Which", "OnFloats", "Computes",
                "Length"];
  string TypeOf_From = "code";
  string TypeOf_Expand = "code";
  string TypeOf_Which = "OperatorID";
  string TypeOf_Computes = "code";
}

// `name` on half, bfloat, float and double, and on fixed vectors of them.
class OnFloats<string name, Expander expander, Operator operator = OpNone,
               Origin origin = FromIntrinsic>
    : Spelling<name, expander, origin, operator, onFloats = true>;

// The constrained and the vector-predicated intrinsic of the operation `name`. It does
// no harm if LLVM lacks one of the two.
multiclass Variants<string name, Expander expander, Operator operator = OpNone> {
  def : OnFloats<"llvm.experimental.constrained." # name, expander, operator>;
  def : OnFloats<"llvm.vp." # name, expander, operator>;
}
multiclass IntrinsicAndVariants<string name, Expander expander, Operator operator = OpNone>
    : Variants<name, expander, operator> {
  def : OnFloats<"llvm." # name, expander, operator>;
}
multiclass InstructionAndVariants<string name, Expander expander, Operator operator = OpNone>
    : Variants<name, expander, operator> {
  def : OnFloats<name, expander, operator, FromInstruction>;
}

// `name` computes our operation `op`, on `length` elements.
class Synonym<string name, Expander expander, Origin origin, Operation op, int length = 1>
    : Spelling<name, expander, origin> {
  let Computes = "Operation" # op.Op;
  let Length = length;
}
