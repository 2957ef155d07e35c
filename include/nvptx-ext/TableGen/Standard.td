//===- Standard.td - LLVM's own operations -----------------*- tablegen -*-===//
//
// These families have no intrinsic of ours. Where NVPTX would abort on one of
// their spellings or give a wrong result, lib/Standard expands it.
//
//===----------------------------------------------------------------------===//

// Arithmetic and narrowing, in the rounding that the call names.
def RoundedArithmetic : Family<numSources = 0, numFlags = 0>;
def IntegerConversion : Family<numSources = 0, numFlags = 0>;
// What a CPU leaves to its C library, and a GPU can do in a few instructions.
def Elementary : Family<numSources = 0, numFlags = 0>;
// llvm.convert.to.arbitrary.fp and llvm.convert.from.arbitrary.fp.
def ArbitraryFormat : Family<numSources = 0, numFlags = 0>;

foreach name = ["Add", "Sub", "Mul", "Div", "Sqrt", "MulAdd", "RoundToIntegral", "Narrow",
                "FromSigned", "FromUnsigned", "ToSigned", "ToUnsigned", "ToSignedSaturating",
                "ToUnsignedSaturating", "LRound", "LRint",
                "Canonicalize", "Frexp", "Ldexp", "Modf", "PowI",
                "Encode", "Decode"] in
  def Op # name : Operator;

// `name` on each floating-point type. The format of a record is that of the first
// operand, or that of the result if the operand is an integer.
multiclass OnEachType<Family family, Operator operator, string name,
                      Origin origin = FromIntrinsic> {
  foreach format = [Half, BFloat, Float, Double] in
    def : Spelling<origin, name, Signature<family, format, format, operator>, []>;
}

// The constrained and the vector-predicated intrinsic of the operation `name`. One
// that LLVM does not have is never met.
multiclass Variants<Family family, Operator operator, string name> {
  defm : OnEachType<family, operator, "llvm.experimental.constrained." # name>;
  defm : OnEachType<family, operator, "llvm.vp." # name>;
}
multiclass IntrinsicAndVariants<Family family, Operator operator, string name>
    : Variants<family, operator, name> {
  defm : OnEachType<family, operator, "llvm." # name>;
}
multiclass CastAndVariants<Operator operator, string name>
    : Variants<IntegerConversion, operator, name> {
  defm : OnEachType<IntegerConversion, operator, name, FromInstruction>;
}

defm : Variants<RoundedArithmetic, OpAdd, "fadd">;
defm : Variants<RoundedArithmetic, OpSub, "fsub">;
defm : Variants<RoundedArithmetic, OpMul, "fmul">;
defm : Variants<RoundedArithmetic, OpDiv, "fdiv">;
defm : Variants<RoundedArithmetic, OpSqrt, "sqrt">;
defm : IntrinsicAndVariants<RoundedArithmetic, OpFMA, "fma">;
defm : Variants<RoundedArithmetic, OpMulAdd, "fmuladd">;
defm : Variants<RoundedArithmetic, OpRoundToIntegral, "rint">;
defm : Variants<RoundedArithmetic, OpRoundToIntegral, "nearbyint">;
defm : Variants<RoundedArithmetic, OpNarrow, "fptrunc">;
defm : OnEachType<RoundedArithmetic, OpNarrow, "llvm.fptrunc.round">;

defm : CastAndVariants<OpFromSigned, "sitofp">;
defm : CastAndVariants<OpFromUnsigned, "uitofp">;
defm : CastAndVariants<OpToSigned, "fptosi">;
defm : CastAndVariants<OpToUnsigned, "fptoui">;
defm : OnEachType<IntegerConversion, OpToSignedSaturating, "llvm.fptosi.sat">;
defm : OnEachType<IntegerConversion, OpToUnsignedSaturating, "llvm.fptoui.sat">;
foreach long = ["l", "ll"] in {
  defm : IntrinsicAndVariants<IntegerConversion, OpLRound, long # "round">;
  defm : IntrinsicAndVariants<IntegerConversion, OpLRint, long # "rint">;
}

defm : OnEachType<Elementary, OpCanonicalize, "llvm.canonicalize">;
defm : OnEachType<Elementary, OpFrexp, "llvm.frexp">;
defm : OnEachType<Elementary, OpModf, "llvm.modf">;
defm : IntrinsicAndVariants<Elementary, OpLdexp, "ldexp">;
defm : IntrinsicAndVariants<Elementary, OpPowI, "powi">;
// Of these, only the variants need us: they become the plain operation.
foreach name = ["ceil", "copysign", "fcmp", "fcmps", "floor", "fpext", "is.fpclass",
                "maximum", "maxnum", "minimum", "minnum", "round", "roundeven", "roundtozero",
                "trunc"] in
  defm : Variants<Elementary, OpNone, name>;

defm : OnEachType<ArbitraryFormat, OpEncode, "llvm.convert.to.arbitrary.fp">;
defm : OnEachType<ArbitraryFormat, OpDecode, "llvm.convert.from.arbitrary.fp">;
