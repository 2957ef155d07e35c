//===- Formats.td - Number formats -------------------------*- tablegen -*-===//

// Stand-ins for NVPTX's register classes, which are found by these names.
let Namespace = "NVPTXExt" in {
  def R16 : Register<"r16">;
  def R32 : Register<"r32">;
  def R64 : Register<"r64">;
}
def B16 : RegisterClass<"NVPTXExt", [i16, f16, bf16], 16, (add R16)>;
def B32 : RegisterClass<"NVPTXExt", [i32, f32], 32, (add R32)>;
def B64 : RegisterClass<"NVPTXExt", [i64, f64], 64, (add R64)>;

// The register that holds so many bits. PTX has none below 16 to speak of.
class RegsFor<int size> {
  RegisterClass Class = !cond(!le(size, 16) : B16, !le(size, 32) : B32,
                              true : B64);
}

// Named as in Flags.h. `ptx` is the format in an instruction's name, and
// `semantics` in APFloat, if that has it in every release.
class Format<string ptx, ValueType irType, string semantics = ""> {
  defvar row = !cast<NumberFormat>("NumberFormat_" # NAME);
  bits<8> Value = row.Value;
  string Name = row.Name;
  string PTX = ptx;
  string IRType = "MVT::" # !cast<string>(irType);
  int Bits = irType.Size;
  string Semantics = !if(!empty(semantics), "std::nullopt", "APFloat::S_" # semantics);
  RegisterClass Regs = RegsFor<Bits>.Class;
  Format Self = !cast<Format>(NAME);
}

def Double : Format<"f64", f64, "IEEEdouble">;
def Float : Format<"f32", f32, "IEEEsingle">;
def Half : Format<"f16", f16, "IEEEhalf">;
def BFloat : Format<"bf16", bf16, "BFloat">;
def TF32 : Format<"tf32", i32, "FloatTF32">;
def E4M3 : Format<"e4m3", i8, "Float8E4M3FN">;
def E5M2 : Format<"e5m2", i8, "Float8E5M2">;
def E2M3 : Format<"e2m3", i8, "Float6E2M3FN">;
def E3M2 : Format<"e3m2", i8, "Float6E3M2FN">;
def E2M1 : Format<"e2m1", i4, "Float4E2M1FN">;
def UE8M0 : Format<"ue8m0", i8>;
def S2F6 : Format<"s2f6", i8>;

defvar Formats = [Double, Float, Half, BFloat, TF32, E4M3, E5M2, E2M3, E3M2,
                  E2M1, UE8M0, S2F6];

def FormatID : GenericEnum {
  let FilterClass = "Format";
  let ValueField = "Value";
}

def FormatTable : GenericTable {
  let FilterClass = "Format";
  let CppTypeName = "FormatInfo";
  let Fields = ["Self", "Name", "PTX", "IRType", "Semantics"];
  string TypeOf_Semantics = "code";
  string TypeOf_Self = "FormatID";
  string TypeOf_IRType = "code";
}
