//===- RemainderReduction.cpp - The remainder of two magnitudes -----------===//
//
// Identity: for any integer q, ax - q*ay has the remainder that ax has, and one
// fma computes it without error if it is no larger than ay.
//
// Method: try the integer nearest to ax * rcp(ay), and keep the result if it is
// in range. Otherwise, take a significand's worth of bits off the quotient in
// each turn of a loop.
//
// Bound: rcp.approx.f32 is off by at most 1 ulp; rcp.approx.f64, by at most
// 100%. Every add and multiply names its rounding, or ptxas might fuse it.
//
// Special cases: a NaN, an infinite ax or a zero ay makes q NaN or infinite,
// and so the result NaN. Only an infinite ay needs code.
//
// docs/internals/remainder-proof.md proves each step, with the names used here.
//
//===----------------------------------------------------------------------===//

#include "Ops/Remainder/RemainderWriter.h"
#include "Ops/Remainder/SharedLoop.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;
using namespace nvptx_ext::RemainderHints;

/// The greatest exponent of $M; see scaleDivisor. It is low enough for q + M to
/// stay finite, and high enough for m to fit a float.
static int getMaxScale(const fltSemantics &Semantics) {
  return APFloat::semanticsMaxExponent(Semantics) - 23;
}

static APFloat getReciprocal(const APFloat &Value, RoundingMode Rounding) {
  APFloat Result = APFloat::getOne(Value.getSemantics());
  Result.divide(Value, Rounding);
  return Result;
}

void RemainderWriter::estimateReciprocal() {
  // A Newton step that is rounded down never ends above 1/ay. The rcp takes y,
  // since the hardware has no free abs for its operand.
  if (IsDouble)
    return emit(R"(
      rcp.approx.ftz.f64 rc, $y;
      abs.f64 rc, rc;
      neg.f64 nay, $ay;
      fma.rm.f64 t, nay, rc, $One;
      fma.rm.f64 rc, rc, t, rc;)");
  emit("rcp.approx.ftz.f32 rc, $ay;");
  if (!isNearest())
    emit("mul.rz.f32 rc, rc, 0f3F7FFFFE; // 1 - 2^-23");
}

/// r = From - q * $step, where q is From * $rc rounded to a multiple of the ulp
/// of \p Magic. This is cheaper than cvt.rni, which shares a slow unit with
/// rcp.
void RemainderWriter::subtractMultiple(StringRef From, const APFloat &Magic) {
  alias("from", From);
  bind("Magic", Magic);
  emit(R"(
    fma.rn.f$N t, $from, $rc, $Magic;
    sub.rn.f$N q, $Magic, t;
    fma.rn.f$N r, q, $step, $from;)");
}

/// A quotient of halves is below 2^40, so two steps do without a branch.
void RemainderWriter::reduceHalf() {
  if (!has(DivisorFinite)) {
    // Clamping an infinite ay avoids 0 * Inf. The min also drops a NaN, but rc
    // is then a NaN too.
    emit("min.f32 m, $ay, 0f47800000; // 2^16");
    bind("step", "m");
  }
  bind("r", "r");
  // For ROUND_RN the steps take even multiples, which is right for a tie.
  int Exponent = FractionBits + isNearest();
  subtractMultiple("ax", powerOfTwo(Exponent));
  subtractMultiple("r", powerOfTwo(Exponent) + powerOfTwo(Exponent - 1));
  if (!isNearest())
    return makeNonNegative();
  emit("mul.rn.f32 rl, $rc, 0f3F7FFF00; // 1 - 2^-16, so that a tie stays");
  bind("rc", "rl");
  subtractMultiple("r",
                   powerOfTwo(FractionBits) + powerOfTwo(FractionBits - 1));
}

void RemainderWriter::reduce() {
  if (IsConstant) {
    bind("ay", Constant);
    bind("rc", getReciprocal(Constant, APFloat::rmTowardZero));
  }
  alias("step", "ay");
  if (Format == Half)
    return reduceHalf();

  subtractMultiple("ax", powerOfTwo(FractionBits));
  bindLimit();
  emit(R"(
    abs.f$N t, r;
    setp.lt.f$N p, t, $limit;
    @p bra REDUCED;)");

  if (has(CallsLoop))
    callLoop();
  else
    reduceLargeQuotient();
  emit("REDUCED:");
  if (!isNearest())
    makeNonNegative();
}

/// A remainder's magnitude is below $limit, or for ROUND_RN at most that.
void RemainderWriter::bindLimit() {
  alias("limit", "ay");
  if (isNearest() && IsConstant) {
    bind("limit", scale(Constant, -1));
  } else if (isNearest()) {
    bind("Half", powerOfTwo(-1));
    emit("mul.rz.f$N h, $ay, $Half;");
    bind("limit", "h");
  }
}

void RemainderWriter::callLoop() {
  bind("Loop", SharedLoop{IsDouble, isNearest()}.getName());
  emit(R"(
    {
    .param .b$N dividend;
    .param .b$N divisor;
    .param .b$N rest;
    st.param.f$N [dividend], $ax;
    st.param.f$N [divisor], $ay;
    call (rest), $Loop, (dividend, divisor);
    ld.param.f$N r, [rest];
    })");
}

/// Splits ay into m * u, where u is a power of two and m >= 1, so that r / m
/// cannot overflow. Sets $nm = -m, $M = 2^FractionBits * u, and $rh + $rl = 1/m
/// to well over a significand's precision.
void RemainderWriter::scaleDivisor() {
  // Exponents are worked on in the high 32 bits.
  auto BindHighWord = [&](StringRef Name, const APInt &Bits) {
    bind(Name, "0x" + utohexstr(Bits.getHiBits(32).getZExtValue()));
  };
  BindHighWord("Exponent", APFloat::getInf(Semantics).bitcastToAPInt());
  BindHighWord("MaxM", powerOfTwo(getMaxScale(Semantics)).bitcastToAPInt());
  BindHighWord("Inverse", powerOfTwo(0).bitcastToAPInt() * 2);
  bind("Scale", powerOfTwo(FractionBits));
  bind("i", IsDouble ? "{0, i}" : "i");
  bind("j", IsDouble ? "{0, j}" : "j");
  emit("mul.rn.f$N t, $ay, $Scale;");
  emit(IsDouble ? "mov.b64 {_, i}, t;" : "mov.b32 i, t;");
  emit(R"(
    and.b32 i, i, $Exponent;
    min.u32 i, i, $MaxM;
    sub.u32 j, $Inverse, i;
    mov.b$N M, $i;
    mov.b$N t, $j;
    mul.rn.f$N m, $ay, t;
    mul.rn.f$N m, m, $Scale;
    neg.f$N nm, m;)");
  // PTX documents no error bound for rcp.approx.f64, and one is needed here.
  emit(IsDouble ? R"(
    cvt.rn.f32.f64 i, m;
    rcp.approx.ftz.f32 i, i;
    cvt.f64.f32 rh, i;
    fma.rn.f64 t, nm, rh, $One;
    fma.rn.f64 t, t, t, t;)"
                : R"(
    rcp.approx.ftz.f32 rh, m;
    fma.rn.f32 t, nm, rh, $One;)");
  emit("mul.rn.f$N rl, t, rh;");
  for (StringRef Name : {"nm", "M", "rh", "rl"})
    bind(Name, Name);
}

void RemainderWriter::scaleConstantDivisor() {
  int Exponent =
      std::min(ilogb(Constant) + FractionBits, getMaxScale(Semantics));
  APFloat NegatedM = -scale(Constant, FractionBits - Exponent);
  APFloat High = getReciprocal(-NegatedM, APFloat::rmNearestTiesToEven);
  APFloat Residual = NegatedM;
  Residual.fusedMultiplyAdd(High, powerOfTwo(0), APFloat::rmNearestTiesToEven);
  bind("nm", NegatedM);
  bind("M", powerOfTwo(Exponent));
  bind("rh", High);
  bind("rl", Residual * High);
}

/// Leaves r in [-ay, ay), or for ROUND_RN in [-ay/2, ay/2].
void RemainderWriter::reduceLargeQuotient() {
  if (IsConstant)
    scaleConstantDivisor();
  else
    scaleDivisor();

  // Rounding t up keeps the final r below +ay even when t underflows.
  StringRef Divide = R"(
    mul.rp.f$N t, r, $rl;
    fma.rn.f$N q, r, $rh, t;
    abs.f$N t, q;
    setp.ge.f$N p, t, $M;)";
  emit("mov.b$N r, $ax;");
  if (IsDouble) {
    // The loop is rotated, since ptxas turns a predicated f64 fma into selects.
    emit(Divide);
    emit(R"(
      @!p bra LAST;
      LOOP:
      fma.rn.f64 r, q, $nm, r;)");
    emit(Divide);
    emit(R"(
      @p bra LOOP;
      LAST:)");
  } else {
    emit("LOOP:");
    emit(Divide);
    emit(R"(
      @p fma.rn.f32 r, q, $nm, r;
      @p bra LOOP;)");
  }

  emit(R"(
    copysign.f$N M, q, $M;
    add.rn.f$N t, q, M;
    sub.rn.f$N q, t, M;)");
  if (has(DivisorFinite) && !isNearest())
    return emit("fma.rn.f$N r, q, $nm, r;");
  // Below the limit, ax is its own remainder. That covers an infinite ay.
  emit(R"(
    setp.geu.f$N p, $ax, $limit;
    @p fma.rn.f$N r, q, $nm, r;)");
  if (isNearest())
    makeNearest();
}

/// Moves r from [-ay, ay) to [0, ay). r is never -0.
void RemainderWriter::makeNonNegative() {
  emit(IsDouble ? R"(
    setp.lt.s64 p, r, 0;
    @p add.rn.f64 r, r, $ay;)"
                : R"(
    add.rn.f32 t, r, $ay;
    min.u32 r, r, t;)");
}

/// Where p holds, moves r by ay toward zero if 2|r| > ay, or if they are equal
/// and the quotient is odd, as the low bit of t tells. Adding that bit to the
/// bits of 2|r| makes those two conditions one comparison.
void RemainderWriter::makeNearest() {
  emit(R"(
    and.b$N t, t, 1;
    abs.f$N q, r;
    add.rn.f$N q, q, q;
    add.u$N q, q, t;
    mov.b$N t, $ay;
    setp.gt.and.u$N p, q, t, p;
    copysign.f$N t, r, t;
    @p sub.rn.f$N r, r, t;)");
}
