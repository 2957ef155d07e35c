//===- Steps.cpp - A long product as several short ones -------------------===//

#include "Ops/Matrix/Fragments.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace nvptx_ext;

ProductOperands::ProductOperands(const Product &P, ArrayRef<Value *> Given) {
  Value *const *Next = Given.begin();
  unsigned NumRows = P.M / 8;
  for (unsigned I : seq(NumRows * P.getWordsPerRow()))
    Codes[I % NumRows].push_back(*Next++);
  while (Codes[ColumnOfB].size() < P.getWordsPerRow())
    Codes[ColumnOfB].push_back(*Next++);
  while (C.size() < P.getSumWords())
    C.push_back(*Next++);
  if (P.NumBlocks != 0)
    Scales = {{{Next[0], Next[1], Next[2]}, {Next[3], Next[4], Next[5]}}};
}

Words FragmentBuilder::accumulate(const Product &Step, ArrayRef<Words> Rows,
                                  const Words &Column, Words Sums) {
  unsigned Length = Step.getWordsPerRow();
  for (unsigned First = 0; First < Column.size(); First += Length) {
    Words Operands;
    for (unsigned I : seq(First, First + Length))
      for (const Words &Row : Rows)
        Operands.push_back(Row[I]);
    append_range(Operands, ArrayRef(Column).slice(First, Length));
    append_range(Operands, Sums);
    Sums = multiply(Step, Operands);
  }
  return Sums;
}

Words FragmentBuilder::accumulatePairs(FormatID Format, const Lines &Factors,
                                       FormatID Sum, Words Sums) {
  if (!Target.has(TuringTensorCores))
    return convertSums(
        accumulateOnVolta(Factors, convertSums(Sums, Sum, Float)), Float, Sum);
  std::string Types = formatv(".{0}.{1}.{1}.{0}", getFormatInfo(Sum).PTX,
                              getFormatInfo(Format).PTX);
  const Product *Step = findProduct("m16n8k16", Types);
  if (!Step->Needs.isMetBy(Target))
    Step = findProduct("m16n8k8", Types);
  return accumulate(*Step, ArrayRef(Factors).drop_back(), Factors[ColumnOfB],
                    std::move(Sums));
}
