//===- ParseProducts.cpp - Dense mma.sync ---------------------------------===//

#include "Parser.h"
#include "TensorCore.h"

using namespace ptx;

namespace {

/// The data, the byte and the thread that give the scales of A or of B.
using ScaleRegisters = std::array<Register, 3>;

struct MatrixProduct {
  unsigned M, K, NumBlocks;
  MatrixType TypeOfA, TypeOfB, Sum, Scale;
  DotProduct Dot;
  std::vector<Register> A = {}, B = {}, C = {};
  ScaleRegisters ScalesOfA = {}, ScalesOfB = {};

  /// The lane's two results in its first or its second \p Row.
  uint64_t compute(const Sources &S, unsigned Lane, unsigned Row) const;

private:
  /// A row or a column, from the quad that starts at the lane \p Quad. Its
  /// registers are each \p Stride of those from \p First on.
  std::vector<Factor> readLine(const Sources &S, unsigned Quad,
                               const MatrixType &Type, const Register *First,
                               unsigned Stride) const;
  /// \p Lanes of a quad have scales, and \p Own of those has this line's.
  void scale(const Sources &S, unsigned Quad, const ScaleRegisters &Scales,
             unsigned Lanes, unsigned Own, std::vector<Factor> &Line) const;
};

} // namespace

std::vector<Factor> MatrixProduct::readLine(const Sources &S, unsigned Quad,
                                            const MatrixType &Type,
                                            const Register *First,
                                            unsigned Stride) const {
  std::vector<Factor> Line;
  Line.reserve(K);
  for (size_t Word = 0; Line.size() < K; ++Word)
    for (unsigned Bit = 0; Bit < 32; Bit += Type.Bits)
      Line.push_back(Type.decode(
          S.Registers[First[Word / 4 * Stride]][Quad + Word % 4] >> Bit &
          lowBits(Type.Bits)));
  return Line;
}

void MatrixProduct::scale(const Sources &S, unsigned Quad,
                          const ScaleRegisters &Scales, unsigned Lanes,
                          unsigned Own, std::vector<Factor> &Line) const {
  if (NumBlocks == 0)
    return;
  auto [Data, ByteID, ThreadID] = Scales;
  uint64_t Byte = S.Registers[ByteID][Quad],
           Lane = S.Registers[ThreadID][Quad] * Lanes + Own;
  if (Byte > 3 || Byte % NumBlocks != 0 || Lane > 3)
    throw std::runtime_error("a selector of scales is out of range");
  for (unsigned I = 0; I < K; ++I)
    Line[I] = Line[I] * Scale.decode(S.Registers[Data][Quad + Lane] >>
                                     8 * (Byte + I * NumBlocks / K));
}

uint64_t MatrixProduct::compute(const Sources &S, unsigned Lane,
                                unsigned Row) const {
  unsigned Quad = Lane / 4 * 4;
  std::vector<Factor> OfA = readLine(S, Quad, TypeOfA, &A[Row], M / 8);
  scale(S, Quad, ScalesOfA, 2, Row, OfA);
  uint64_t Both = 0;
  for (unsigned Side : {0, 1}) {
    unsigned Owner = Lane / WarpSize * WarpSize + 4 * (Lane % 4 * 2 + Side);
    std::vector<Factor> OfB = readLine(S, Owner, TypeOfB, B.data(), 1);
    scale(S, Owner, ScalesOfB, 1, 0, OfB);
    unsigned Bit = (2 * Row + Side) * Sum.Bits;
    uint32_t D = S.Registers[C[Bit / 32]][Lane] >> Bit % 32 & lowBits(Sum.Bits);
    Both |= uint64_t(Dot.compute(OfA, std::move(OfB), D)) << Side * Sum.Bits;
  }
  return Both;
}

DotProduct ptx::takeDotProduct(ModifierSet &Parts, unsigned SM,
                               const MatrixType &Element,
                               const MatrixType &Sum) {
  DotProduct Dot{TensorCore(SM, Element, Sum)};
  if (Element.Bits == 1) {
    Parts.require({"popc"});
    Dot.CountsDifferences = Parts.require({"xor", "and"}) == "xor";
  } else if (Sum.isInteger()) {
    Dot.Saturates = !Parts.take({"satfinite"}).empty();
  }
  return Dot;
}

static MatrixProduct readModifiers(const std::string &Mnemonic, unsigned SM) {
  ModifierSet Parts(Mnemonic);
  for (std::string_view Word : {"sync", "aligned"})
    Parts.require({Word});
  if (Parts.require({"row", "col"}) != "row" ||
      Parts.require({"row", "col"}) != "col")
    throw notModelled(Mnemonic);
  std::string Shape = Parts.require(
      {"m8n8k16", "m8n8k32", "m8n8k128", "m16n8k4", "m16n8k8", "m16n8k16",
       "m16n8k32", "m16n8k64", "m16n8k128", "m16n8k256"});
  std::string Kind = Parts.take(
      {"kind::f8f6f4", "kind::mxf8f6f4", "kind::mxf4", "kind::mxf4nvf4"});
  bool IsPacked = startsWith(Kind, "kind::mxf4");
  unsigned NumBlocks = 0;
  std::string Scale = "ue8m0";
  if (startsWith(Kind, "kind::mx")) {
    Parts.require({"block_scale"});
    std::string Count =
        Parts.take({"scale_vec::1X", "scale_vec::2X", "scale_vec::4X"});
    NumBlocks = Count.empty() ? 1 + IsPacked : Count.end()[-2] - '0';
    Scale = Parts.require({"ue8m0", "ue4m3"});
  }
  std::string Sum = Parts.require({"f16", "f32", "s32"});
  auto TakeElement = [&] {
    return MatrixType(
        Parts.require({"f16", "bf16", "tf32", "s8", "u8", "s4", "u4", "b1",
                       "e4m3", "e5m2", "e3m2", "e2m3", "e2m1"}),
        IsPacked);
  };
  MatrixType A = TakeElement(), B = TakeElement();
  Parts.require({Sum});
  DotProduct Dot = takeDotProduct(Parts, SM, A, MatrixType(Sum));
  Parts.finish();
  return {Shape[1] == '8' ? 8U : 16U,
          getWidth(Shape),
          NumBlocks,
          A,
          B,
          MatrixType(Sum),
          MatrixType(Scale),
          Dot};
}

std::vector<Register> Parser::parseFragment(size_t Size) {
  std::vector<Register> List = parseVector(/*Width=*/32);
  if (List.size() != Size)
    throw notModelled("a fragment of this size");
  accept(",");
  return List;
}

/// Volta's own product is four of 8 x 8, one for each pair of quads.
void Parser::parseVoltaProduct() {
  std::vector<Register> D = parseFragment(8), A = parseFragment(2),
                        B = parseFragment(2), C = parseFragment(8), Results;
  MatrixType Half("f16");
  DotProduct Dot{TensorCore(Source.SM, Half, MatrixType("f32"))};
  Current.IsCounted = true;
  for (unsigned I = 0; I < D.size(); I += 2) {
    Results.push_back(emitForWholeWarp([=](const Sources &S, unsigned Lane) {
      // The lower quad has the first four rows and columns.
      auto ReadLine = [&](const std::vector<Register> &Words, unsigned Line) {
        unsigned Owner = (Lane & ~0x13U) + Line / 4 * 16 + Line % 4;
        std::vector<Factor> Elements(4);
        for (unsigned K = 0; K < 4; ++K)
          Elements[K] = Half.decode(
              S.Registers[Words[K / 2]][Owner] >> K % 2 * 16 & 0xFFFF);
        return Elements;
      };
      std::vector<Factor> Row =
          ReadLine(A, (Lane & 1) + (I & 2) + (Lane & 16) / 4);
      uint64_t Both = 0;
      for (unsigned Side : {0, 1})
        Both |=
            uint64_t(Dot.compute(Row, ReadLine(B, (I & 4) + (Lane & 2) + Side),
                                 S.Registers[C[I + Side]][Lane]))
            << 32 * Side;
      return Both;
    }));
  }
  for (size_t I = 0; I < D.size(); ++I)
    extract(D[I], Results[I / 2], I % 2 * 32, 32);
}

void Parser::parseProduct(const std::string &Mnemonic) {
  if (Mnemonic == "mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32")
    return parseVoltaProduct();
  MatrixProduct P = readModifiers(Mnemonic, Source.SM);
  unsigned NumRows = P.M / 8, WordsPerRow = P.K * P.TypeOfA.Bits / 128,
           SumWordsPerRow = P.Sum.Bits / 16;
  std::vector<Register> D = parseFragment(size_t(NumRows) * SumWordsPerRow);
  P.A = parseFragment(size_t(NumRows) * WordsPerRow);
  P.B = parseFragment(WordsPerRow);
  P.C = parseFragment(D.size());
  if (P.NumBlocks != 0) {
    for (ScaleRegisters *Scales : {&P.ScalesOfA, &P.ScalesOfB}) {
      Register Data = parseFragment(1)[0];
      std::vector<Register> Selectors = parseFragment(2);
      *Scales = {Data, Selectors[0], Selectors[1]};
    }
  }

  Current.IsCounted = true;
  // D may be an operand too, so it is written last.
  std::vector<Register> Rows;
  Rows.reserve(NumRows);
  for (unsigned Row = 0; Row < NumRows; ++Row)
    Rows.push_back(emitForWholeWarp([P, Row](const Sources &S, unsigned Lane) {
      return P.compute(S, Lane, Row);
    }));
  for (size_t I = 0; I < D.size(); ++I)
    extract(D[I], Rows[I / SumWordsPerRow], I % SumWordsPerRow * 32, 32);
}
