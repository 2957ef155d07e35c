//===- Standard.td - LLVM's own operations -----------------*- tablegen -*-===//
//
// Where NVPTX would abort on one of these or give a wrong result, an expander in
// lib/Ops/Standard rewrites it.
//
//===----------------------------------------------------------------------===//

foreach name = ["Add", "Sub", "Mul", "Div", "Sqrt", "MulAdd", "RoundToIntegral", "Narrow",
                "Signed", "Unsigned", "Upward", "Downward"] in
  def Op # name : Operator;

defvar Once = "Rounded once, in the mode that the call names";

defvar Rounded = Expander<"expandRounded", Once>;
defm : Variants<"fadd", Rounded, OpAdd>;
defm : Variants<"fsub", Rounded, OpSub>;
defm : Variants<"fmul", Rounded, OpMul>;
defm : Variants<"fdiv", Rounded, OpDiv>;
defm : Variants<"sqrt", Rounded, OpSqrt>;
defm : IntrinsicAndVariants<"fma", Rounded, OpFMA>;
defm : Variants<"fmuladd", Expander<"expandRounded", "Rounded once or twice">, OpMulAdd>;
defm : Variants<"rint", Rounded, OpRoundToIntegral>;
defm : Variants<"nearbyint", Rounded, OpRoundToIntegral>;
defm : Variants<"fptrunc", Rounded, OpNarrow>;
def : OnFloats<"llvm.fptrunc.round", Rounded, OpNarrow>;

foreach sign = [OpSigned, OpUnsigned] in {
  defvar i = !if(!eq(sign, OpSigned), "si", "ui");
  defm : InstructionAndVariants<i # "tofp", Expander<"expandFromInteger", Once>, sign>;
  defvar toInteger = Expander<"expandToInteger", "Exact">;
  defm : InstructionAndVariants<"fpto" # i, toInteger, sign>;
  def : OnFloats<"llvm.fpto" # i # ".sat", toInteger, sign>;
}
foreach long = ["l", "ll"] in {
  defm : IntrinsicAndVariants<long # "round", Expander<"expandLRound", "Exact">>;
  defm : IntrinsicAndVariants<long # "rint", Expander<"expandLRint", Once>>;
}

def : OnFloats<"llvm.canonicalize", Expander<"expandCanonicalize", "Exact">>;
def : OnFloats<"llvm.frexp", Expander<"expandFrexp", "Exact">>;
def : OnFloats<"llvm.modf", Expander<"expandModf", "Exact">>;
defm : IntrinsicAndVariants<"round", Expander<"expandRound", "Exact">>;
defm : IntrinsicAndVariants<"ldexp", Expander<"expandLdexp", Once>>;
defm : IntrinsicAndVariants<"powi", Expander<"expandPowI", "Rounded at each multiplication">>;

// LLVM compiles the plain form of these, so their variants become that.
foreach name = ["ceil", "copysign", "fcmp", "fcmps", "floor", "fpext", "is.fpclass",
                "maximum", "maxnum", "minimum", "minnum", "roundeven", "roundtozero",
                "trunc"] in
  defm : Variants<name, Expander<"expandVariant", "Exact">>;

def : Spelling<"llvm.convert.to.arbitrary.fp", Expander<"expandToArbitraryFormat", Once>>;
def : Spelling<"llvm.convert.from.arbitrary.fp", Expander<"expandFromArbitraryFormat", Once>>;

// These are in lib/Ops/Repair.
def : Spelling<"atomicrmw", Expander<"expandAtomicPair">, FromInstruction>;
def : Spelling<"va_arg", Expander<"expandVariadicArgument">, FromInstruction>;
def : Spelling<"llvm.fshl", Expander<"expandFunnelShift">, FromIntrinsic, OpUpward>;
def : Spelling<"llvm.fshr", Expander<"expandFunnelShift">, FromIntrinsic, OpDownward>;
foreach name = ["clmul", "smul.fix", "smul.fix.sat", "umul.fix", "umul.fix.sat"] in
  def : Spelling<"llvm." # name, Expander<"expandProductByElements">>;
foreach suffix = ["", ".sat"] in {
  defvar quotient = Expander<"expandFixedPointQuotient">;
  def : Spelling<"llvm.sdiv.fix" # suffix, quotient, FromIntrinsic, OpSigned>;
  def : Spelling<"llvm.udiv.fix" # suffix, quotient, FromIntrinsic, OpUnsigned>;
}
