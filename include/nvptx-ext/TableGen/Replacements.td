//===- Replacements.td - What replaces a missing statement -*- tablegen -*-===//
//
// Statements.td says which statements a target lacks. Respellings.td gives another spelling
// for some of them, and Emulations.td a function of the device library for others. The same
// record serves whole files, inline asm, and the intrinsics of IntrinsicsAsPTX.td.
//
// A replacement gives the bits of the statement that it replaces, or for an approximation
// stays within its error. What it uses may be missing too, and is then replaced in turn.
//
//===----------------------------------------------------------------------===//

// The statement must have the `types` in this order, and the `modifiers` in any. It may have
// those of PassedOn too. With any further modifier, the record does not apply.
class Replacement<string stems, list<string> types, list<string> modifiers>
    : OpcodePattern<stems, modifiers> {
  string Types = !interleave(types, " ");
  // As "rn|ftz". A respelling keeps these, and a function finds them in MODIFIERS.
  string PassedOn = "";
  // The targets on which the record applies.
  string On = AnyTarget.Code;
  // Whether it takes each block for a cluster of its own.
  bit IsForOneBlock = false;
  // Whether it is also right on a GPU that has the statement.
  bit IsPortable = !not(IsForOneBlock);
}

class Below<Arch arch> : RemovedFrom<AnyTarget, arch, sm_20.MinPTX>;

//===--- Respellings ------------------------------------------------------===//

// The `modifiers` give way to `added`, which has their dots. The operands stay. A stem may also be
// a special register, or a directive of a kernel.
class Respelling<string stems, list<string> modifiers, string added = "">
    : Replacement<stems, [], modifiers> {
  string Added = added;
  // Empty if the stem stays.
  string NewStem = "";
  // A fence to put before the statement, and one to put after it.
  string Before = "";
  string After = "";
  // How many operands go at the end, and one that takes their place.
  bits<8> NumDroppedOperands = 0;
  string NewOperand = "";
  bit DropsStatement = false;
}

class Dropped<string stems, list<string> modifiers> : Respelling<stems, modifiers> {
  let DropsStatement = true;
}

def RespellingTable : GenericTable {
  let FilterClass = "Respelling";
  let Fields = ["Stems", "Modifiers", "Types", "PassedOn", "On", "IsForOneBlock", "IsPortable",
                "Added", "NewStem", "Before", "After", "NumDroppedOperands", "NewOperand",
                "DropsStatement"];
  string TypeOf_On = "code";
}

//===--- Emulations -------------------------------------------------------===//

// `type` is one of PTX, such as "u32" or "pred". lib/Target/Statements.h explains the rest.
class OperandType<string role, string shape, string type, int count = 1, string onlyWith = "",
                  string literals = "", bit isInMemory = false, bit reportsSinks = isInMemory> {
  string Code = "{OperandType::" # role # ", OperandShape::" # shape # ", \"" # type # "\", " # count #
                ", \"" # onlyWith # "\", \"" # literals # "\", " # isInMemory # ", " #
                reportsSinks # "}";
}
class Out<string type> : OperandType<"Result", "Scalar", type>;
// A result that costs work, which the function can save if nobody wants it.
class OutOrSink<string type> : OperandType<"Result", "Scalar", type, reportsSinks = true>;
class OutList<string type, int count, bit isInMemory = false>
    : OperandType<"Result", "List", type, count, isInMemory = isInMemory>;
// The results a|p, of which the second is a predicate.
class OutPair<string type> : OperandType<"Result", "Pair", type, 2>;
// With `onlyWith`, the operand is there only if the statement has one of those modifiers.
class In<string type, string onlyWith = ""> : OperandType<"Source", "Scalar", type, 1, onlyWith>;
class InList<string type, int count, bit isInMemory = false>
    : OperandType<"Source", "List", type, count, isInMemory = isInMemory>;
class OneOf<string literals> : OperandType<"Source", "Scalar", "u32", literals = literals>;
// No operand of the statement: the function gets this number in its place.
class Implied<int number> : OperandType<"Implied", "Scalar", "u32", literals = !cast<string>(number)>;
defvar Address = OperandType<"Source", "Address", "u64", 2>;
// [map, {a, b}]. The function gets the address, and five coordinates of which the spare ones are 0.
class Tensor<int coordinates> : OperandType<"Source", "Tensor", "s32", !add(coordinates, 2)>;
// All further operands.
defvar Ignored = OperandType<"Ignored", "Scalar", "">;

// `function` is in lib/Device. It gets the sources in their order, and returns the result.
class Emulation<string stems, list<string> types, list<string> modifiers, string function,
                list<OperandType> operands> : Replacement<stems, types, modifiers> {
  string Function = function;
  // What it shares with other statements of its kernel: one of Emulation::SharingID.
  string Shares = "Nothing";
  string SharesCode = "Emulation::" # Shares;
  bits<8> NumOperands = !size(operands);
  string Operands = "{" # !interleave(!foreach(o, operands, o.Code), ", ") # "}";
}

// An emulation whose result and `sources` all have the type `operand`.
class Elementwise<string stems, string types, list<string> modifiers, string function,
                  string operand, int sources>
    : Emulation<stems, [types], modifiers, function,
                [Out<operand>]<OperandType> # !listsplat(In<operand>, sources)>;

def EmulationTable : GenericTable {
  let FilterClass = "Emulation";
  let Fields = ["Stems", "Modifiers", "Types", "PassedOn", "On", "IsForOneBlock", "IsPortable",
                "Function", "SharesCode", "NumOperands", "Operands"];
  string TypeOf_SharesCode = "code";
  string TypeOf_On = "code";
  string TypeOf_Operands = "code";
}
