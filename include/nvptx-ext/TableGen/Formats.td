//===- Formats.td - Number formats -------------------------*- tablegen -*-===//

// Stand-ins for NVPTX's register classes. InstrTable finds the real ones by
// these names.
let Namespace = "NVPTXExt" in {
  def R16 : Register<"r16">;
  def R32 : Register<"r32">;
  def R64 : Register<"r64">;
}
def B16 : RegisterClass<"NVPTXExt", [i16, f16, bf16], 16, (add R16)>;
def B32 : RegisterClass<"NVPTXExt", [i32, f32], 32, (add R32)>;
def B64 : RegisterClass<"NVPTXExt", [i64, f64], 64, (add R64)>;

// The register class for a value of `size` bits. NVPTX has none below 16 bits.
class RegsFor<int size> {
  RegisterClass Class = !cond(!le(size, 16) : B16, !le(size, 32) : B32,
                              true : B64);
}

// A record has the name of its row in Flags.h. `ptx` is the format as the name
// of an instruction spells it. lib/Target/Formats.h explains the other fields.
class Format<string ptx, ValueType irType, string encoding> {
  defvar row = !cast<NumberFormat>("NumberFormat_" # NAME);
  bits<8> Value = row.Value;
  Format Self = !cast<Format>(NAME);
  string Name = row.Name;
  string PTX = ptx;
  ValueType Type = irType;
  string IRType = "MVT::" # !cast<string>(irType);
  int Bits = irType.Size;
  RegisterClass Regs = RegsFor<Bits>.Class;

  string Encoding = "FormatEncoding::" # encoding;
  string Semantics = "std::nullopt";
  string LLVMName = "";
  int FractionBits;
  int MagnitudeBits;
  int PaddingBits = 0;
  int Bias;
  int MaxExponent;
  int LeastExponent;
  bit HasNaN;
  bit HasInfinity = false;
  int RandomBits = 16;
  Format WidensTo = Self;

  // The initializer of the C++ fields from FractionBits to RandomBits.
  string Layout = !interleave([FractionBits, MagnitudeBits, PaddingBits, Bias,
                               MaxExponent, LeastExponent, RandomBits], ", ");
}

// A sign, an exponent and a fraction. `semantics` is its name in APFloat.
class FloatFormat<string ptx, ValueType irType, string semantics,
                  int exponentBits, int fractionBits, bit hasNaN = true,
                  bit hasInfinity = hasNaN>
    : Format<ptx, irType, "FloatingPoint"> {
  defvar bias = !sub(!shl(1, !sub(exponentBits, 1)), 1);
  let Semantics = "APFloat::S_" # semantics;
  let LLVMName = semantics;
  let FractionBits = fractionBits;
  let MagnitudeBits = !add(exponentBits, fractionBits);
  let Bias = bias;
  // Without an infinity, the highest exponent field holds numbers too.
  let MaxExponent = !if(hasInfinity, bias, !add(bias, 1));
  let LeastExponent = !sub(!sub(1, bias), fractionBits);
  let HasNaN = hasNaN;
  let HasInfinity = hasInfinity;
}

def Double : FloatFormat<"f64", f64, "IEEEdouble", 11, 52>;
def Float : FloatFormat<"f32", f32, "IEEEsingle", 8, 23>;

let WidensTo = Float in {
  def Half : FloatFormat<"f16", f16, "IEEEhalf", 5, 10> { let RandomBits = 13; }
  def BFloat : FloatFormat<"bf16", bf16, "BFloat", 8, 7>;
  def TF32 : FloatFormat<"tf32", i32, "FloatTF32", 8, 10> { let PaddingBits = 13; }
}

let WidensTo = Half in {
  def E4M3 : FloatFormat<"e4m3", i8, "Float8E4M3FN", 4, 3, hasInfinity = false>;
  def E5M2 : FloatFormat<"e5m2", i8, "Float8E5M2", 5, 2>;
  def E2M3 : FloatFormat<"e2m3", i8, "Float6E2M3FN", 2, 3, hasNaN = false>;
  def E3M2 : FloatFormat<"e3m2", i8, "Float6E3M2FN", 3, 2, hasNaN = false>;
  def E2M1 : FloatFormat<"e2m1", i4, "Float4E2M1FN", 2, 1, hasNaN = false>;
}

let WidensTo = BFloat in {
  let FractionBits = 0, MagnitudeBits = 8, Bias = 127, MaxExponent = 127,
      LeastExponent = -127, HasNaN = true, LLVMName = "Float8E8M0FNU" in
  def UE8M0 : Format<"ue8m0", i8, "PowerOfTwo">;

  let FractionBits = 6, MagnitudeBits = 7, Bias = 0, MaxExponent = 1,
      LeastExponent = -6, HasNaN = false in
  def S2F6 : Format<"s2f6", i8, "FixedPoint">;

  let FractionBits = 3, MagnitudeBits = 8, Bias = 15, MaxExponent = 16,
      LeastExponent = -17, HasNaN = true in
  def UE5M3 : Format<"ue5m3", i8, "UnsignedFloat">;
}

defvar Formats = [Double, Float, Half, BFloat, TF32, E4M3, E5M2, E2M3, E3M2,
                  E2M1, UE8M0, S2F6, UE5M3];

def FormatID : GenericEnum {
  let FilterClass = "Format";
  let ValueField = "Value";
}

def FormatTable : GenericTable {
  let FilterClass = "Format";
  let CppTypeName = "FormatInfo";
  let Fields = ["Self", "Name", "PTX", "LLVMName", "IRType", "Encoding", "Semantics",
                "Layout", "HasNaN", "HasInfinity", "WidensTo"];
  string TypeOf_Self = "FormatID";
  string TypeOf_IRType = "code";
  string TypeOf_Encoding = "code";
  string TypeOf_Semantics = "code";
  string TypeOf_Layout = "code";
  string TypeOf_WidensTo = "FormatID";
}
