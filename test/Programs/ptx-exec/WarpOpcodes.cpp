//===- WarpOpcodes.cpp - Instructions that read other lanes ---------------===//

#include "Opcodes.h"
#include <stdexcept>

using namespace ptx;

/// Whether lane \p Other of the warp of \p L takes part with it.
static bool takesPart(const Sources &S, const uint64_t *Members, unsigned L,
                      unsigned Other) {
  return (Members[L] >> Other & 1) && S.Mask[L - L % WarpSize + Other];
}

/// Bit 32 of the result says whether the source lane was in range. \p Choose
/// takes the lane, the operand b, and the lane's segment as a mask.
template <typename Fn> static Opcode makeShuffle(bool IsUp, Fn Choose) {
  return {4, [=](const Sources &S, uint64_t *Result) {
            auto [A, B, C, Members] = S.Values;
            for (unsigned L = 0; L < S.NumLanes; ++L) {
              int Lane = int(L % WarpSize), Segment = int(C[L] >> 8 & 31);
              int Bound = (Lane & Segment) | (int(C[L] & 31) & ~Segment);
              int From = Choose(Lane, int(B[L] & 31), Segment);
              bool IsInRange = IsUp ? From >= Bound : From <= Bound;
              From = IsInRange ? From : Lane;
              Result[L] =
                  uint64_t(IsInRange) << 32 |
                  uint32_t(takesPart(S, Members, L, From) ? A[L - Lane + From]
                                                          : Unspecified);
            }
          }};
}

/// \p Combine takes the result so far, another lane's operand, the own operand,
/// and the number of that other lane.
template <typename Fn> static Opcode makeReduction(uint32_t First, Fn Combine) {
  return {2, [=](const Sources &S, uint64_t *Result) {
            for (unsigned L = 0; L < S.NumLanes; ++L) {
              uint32_t All = First;
              for (unsigned Other = 0; Other < WarpSize; ++Other)
                if (takesPart(S, S.Values[1], L, Other))
                  All = Combine(All,
                                uint32_t(S.Values[0][L - L % WarpSize + Other]),
                                S.Values[0][L], Other);
              Result[L] = All;
            }
          }};
}

template <typename T, typename Fn>
static Opcode makeRedux(T First, Fn Combine) {
  return makeReduction(First, [=](T All, T Theirs, uint64_t, unsigned) {
    return Combine(All, Theirs);
  });
}

template <typename T>
static void addRedux(OpcodeTable &Table, const std::string &Type) {
  using Limits = std::numeric_limits<T>;
  Table["redux.sync.add" + Type] = makeRedux(0U, std::plus<>());
  Table["redux.sync.min" + Type] =
      makeRedux(Limits::max(), [](T A, T B) { return std::min(A, B); });
  Table["redux.sync.max" + Type] =
      makeRedux(Limits::min(), [](T A, T B) { return std::max(A, B); });
}

static Opcode makeFloatRedux(bool IsMax, bool TakesMagnitudes, bool KeepsNaN) {
  uint32_t First = F32.encode(!KeepsNaN ? NAN : IsMax ? -INFINITY : INFINITY);
  return makeRedux(First, [=](uint32_t All, uint32_t Theirs) {
    double A = F32.decode(All),
           B = F32.decode(TakesMagnitudes ? F32.magnitude(Theirs) : Theirs);
    bool IsBelow = A < B || (A == B && std::signbit(A));
    return F32.encode(
        (std::isunordered(A, B) ? std::isnan(A) == KeepsNaN : IsBelow != IsMax)
            ? A
            : B);
  });
}

void ptx::addWarpOpcodes(OpcodeTable &Table) {
  Table["shfl.sync.up.b32"] =
      makeShuffle(true, [](int Lane, int B, int) { return Lane - B; });
  Table["shfl.sync.down.b32"] =
      makeShuffle(false, [](int Lane, int B, int) { return Lane + B; });
  Table["shfl.sync.bfly.b32"] =
      makeShuffle(false, [](int Lane, int B, int) { return Lane ^ B; });
  Table["shfl.sync.idx.b32"] =
      makeShuffle(false, [](int Lane, int B, int Segment) {
        return (Lane & Segment) | (B & ~Segment);
      });

  Table["vote.sync.all.pred"] = makeRedux(1U, std::bit_and<>());
  Table["vote.sync.any.pred"] = makeRedux(0U, std::bit_or<>());
  Table["vote.sync.uni.pred"] =
      makeReduction(1, [](uint32_t All, bool Theirs, bool Own, unsigned) {
        return All && Theirs == Own;
      });
  Table["vote.sync.ballot.b32"] =
      makeReduction(0, [](uint32_t All, bool Theirs, bool, unsigned Lane) {
        return All | uint32_t(Theirs) << Lane;
      });

  // CUB writes the modifiers in this order.
  Table["vote.ballot.sync.b32"] = Table.at("vote.sync.ballot.b32");

  addRedux<uint32_t>(Table, ".u32");
  addRedux<int32_t>(Table, ".s32");
  Table["redux.sync.and.b32"] = makeRedux(~0U, std::bit_and<>());
  Table["redux.sync.or.b32"] = makeRedux(0U, std::bit_or<>());
  Table["redux.sync.xor.b32"] = makeRedux(0U, std::bit_xor<>());

  for (const std::string Modifiers : {"", ".abs", ".NaN", ".abs.NaN"})
    for (bool IsMax : {false, true})
      Table[(IsMax ? "redux.sync.max" : "redux.sync.min") + Modifiers +
            ".f32"] =
          makeFloatRedux(IsMax, Modifiers.find("abs") != std::string::npos,
                         Modifiers.find("NaN") != std::string::npos);

  for (unsigned Width : {32, 64}) {
    auto FindEqual = [=](const Sources &S, unsigned L) {
      const uint64_t *A = S.Values[0], *Members = S.Values[1];
      uint32_t Equal = 0;
      for (unsigned Other = 0; Other < WarpSize; ++Other)
        if (takesPart(S, Members, L, Other) &&
            ((A[L] ^ A[L - L % WarpSize + Other]) & lowBits(Width)) == 0)
          Equal |= 1U << Other;
      return Equal;
    };
    Table["match.any.sync.b" + std::to_string(Width)] = {
        2, [=](const Sources &S, uint64_t *Result) {
          for (unsigned L = 0; L < S.NumLanes; ++L)
            Result[L] = FindEqual(S, L);
        }};
  }
  Table["activemask.b32"] = {
      0, [](const Sources &S, uint64_t *Result) {
        std::fill_n(Result, S.NumLanes, 0);
        for (unsigned L = 0; L < S.NumLanes; ++L)
          for (unsigned Other = 0; Other < WarpSize; ++Other)
            Result[L] |= (S.Mask[L - L % WarpSize + Other] & 1) << Other;
      }};

  // The lowest member leads, and bit 32 says whether that is this lane.
  Table["elect.sync"] = {
      1, [](const Sources &S, uint64_t *Result) {
        for (unsigned L = 0; L < S.NumLanes; ++L) {
          unsigned Leader = 0;
          while (Leader < WarpSize && !takesPart(S, S.Values[0], L, Leader))
            ++Leader;
          Result[L] = uint64_t(Leader == L % WarpSize) << 32 | Leader;
        }
      }};

  Table["trap"] = {0, [](const Sources &S, uint64_t *Result) {
                     std::fill_n(Result, S.NumLanes, 0);
                     for (unsigned L = 0; L < S.NumLanes; ++L)
                       if (S.Mask[L])
                         throw std::runtime_error(
                             "thread " + std::to_string(S.FirstThread + L) +
                             " traps");
                   }};
}
