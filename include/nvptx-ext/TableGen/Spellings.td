//===- Spellings.td - Others' names for operations ---------*- tablegen -*-===//
//
// A spelling is an instruction, intrinsic or library function that computes one of
// our operations. lib/Transforms/Adopt.cpp replaces each by our intrinsic.
//
//===----------------------------------------------------------------------===//

// Whose name it is, which decides when it is replaced. `name` is an enumerator of
// the C++ enum SpellingOrigin.
class Origin<string name> { string Code = "SpellingOrigin::" # name; }
def FromInstruction : Origin<"Instruction">;
def FromIntrinsic : Origin<"Intrinsic">;
def FromNVVM : Origin<"NVVM">;
def FromCLibrary : Origin<"CLibrary">;
def FromLibDevice : Origin<"LibDevice">;
def FromHeader : Origin<"Header">;

// `name` computes `signature` with `flags`. The records of an overloaded name
// differ in their source format. `length` is the number of elements that an NVVM
// intrinsic or a header's function packs into its operands. Such a function computes
// the operation if its further arguments are `modes`.
class Spelling<Origin origin, string name, Signature signature,
               list<Flag> flags, int length = 1, list<int> modes = []>
    : Operation<signature, flags> {
  string From = origin.Code;
  string Name = name;
  bits<8> Length = length;
  string Modes = "{" # !interleave(modes, ", ") # "}";
}

def SpellingTable : GenericTable {
  let FilterClass = "Spelling";
  let Fields = ["Name", "From", "Op", "Length", "Modes"];
  string TypeOf_Modes = "code";
  string TypeOf_From = "code";
  string TypeOf_Op = "code";
}

// A function of C's math library, and libdevice's function of that name.
multiclass MathFunction<string name, Signature signature, list<Flag> flags> {
  def : Spelling<FromCLibrary, name, signature, flags>;
  def : Spelling<FromLibDevice, "__nv_" # name, signature, flags>;
}
