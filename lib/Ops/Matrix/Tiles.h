//===- Tiles.h - A wmma.mma as several mma.sync -----------------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_MATRIX_TILES_H
#define NVPTX_EXT_OPS_MATRIX_TILES_H

#include "IR/Options.h"
#include "Ops/Matrix/Fragments.h"
#include "Target/Statements.h"

namespace nvptx_ext {

class TileBuilder {
public:
  /// \p Record is that of \p Opcode.
  TileBuilder(const TiledProduct &Record, llvm::StringRef Opcode,
              const Options &Opts);

  /// False if the modifiers do not go together. Then nothing else may be
  /// called.
  bool isValid() const { return Part; }
  /// D, A, B and C.
  llvm::SmallVector<Product::OperandList> getOperandLists() const;
  /// As buildProduct.
  llvm::Expected<Words> build(llvm::IRBuilderBase &B,
                              llvm::ArrayRef<llvm::Value *> Operands) const;

private:
  /// The words of one part that has sums of this \p Type.
  unsigned getSumWords(std::optional<FormatID> Type) const {
    return Type == Half ? 2 : Part->M / 4;
  }

  const Options &Opts;
  const Product *Part;
  unsigned NumParts;
  TiledProduct::SplitID Split;
  /// Empty for integers. Those of a product of halves may differ.
  std::optional<FormatID> TypeOfC, TypeOfD;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_MATRIX_TILES_H
