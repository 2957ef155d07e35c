//===- FP8Arithmetic.td - add, sub, mul and fma on four fp8 -*- tablegen -*-===//

// Four elements, each in the low bits of a field of `width` bits.
class Quad<Format format, int width = format.Bits, string ptx = format.PTX # "x4"> {
  string PTX = "." # ptx;
  string Code = "{" # !cast<string>(format) # ", " # width # "}";
}
defvar Quads = [Quad<E4M3>, Quad<E5M2>, Quad<E2M3>, Quad<E3M2>, Quad<E2M1>,
                Quad<E2M1, 8, "e2m1p4x4">, Quad<UE8M0>];

// The mnemonic names the type of the result, and then those of `named`. Each statement
// but mul has one more source, of the result's type.
class FP8Arithmetic<string stem, Format result, list<Quad> named, bit saturates> {
  defvar sources = named # !listsplat(Quad<result>, !if(!eq(stem, "mul"), 0, 1));
  string Mnemonic = stem # !if(saturates, ".satfinite", "") # Quad<result>.PTX #
                    !interleave(!foreach(q, named, q.PTX), "");
  Format Result = result;
  bit Saturates = saturates;
  bits<8> NumSources = !size(sources);
  string Sources = "{" # !interleave(!foreach(q, sources, q.Code), ", ") # "}";
  string Needs = Requirement<[Since<sm_100a, 94>, Since<sm_103a, 94>]>.Code;
}

def FP8ArithmeticTable : GenericTable {
  let FilterClass = "FP8Arithmetic";
  let Fields = ["Mnemonic", "Result", "Saturates", "NumSources", "Sources", "Needs"];
  string TypeOf_Result = "FormatID";
  string TypeOf_Sources = "code";
  string TypeOf_Needs = "code";
}

foreach result = [E4M3, E5M2] in foreach saturates = [false, true] in foreach a = Quads in {
  foreach stem = ["add", "sub"] in
    def : FP8Arithmetic<stem, result, [a], saturates>;
  foreach stem = ["mul", "fma"] in foreach b = Quads in
    def : FP8Arithmetic<stem, result, [a, b], saturates>;
}
