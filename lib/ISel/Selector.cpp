//===- Selector.cpp - The SelectionDAG selector ---------------------------===//

#include "ISel/Selector.h"
#include "Host/Carrier.h"
#include "Host/HostTarget.h"
#include "Host/InstrTable.h"
#include "IR/Diagnostic.h"
#include "MC/RemainderSequence.h"
#include "Target/Legality.h"
#include "Target/RemainderHints.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

class Selector final : public DelegatingSelector {
public:
  explicit Selector(SelectionDAGISelLegacy &Pass)
      : DelegatingSelector(Pass), Target(getPTXTarget(TM)) {}

  void Select(SDNode *N) override;
  void PostprocessISelDAG() override;

private:
  void selectOperation(SDNode *N, const CarriedNode &Carried);
  SmallVector<SDValue> getRemainderOperands(const CarriedNode &Carried,
                                            const SDLoc &DL);
  void selectError(SDNode *N, const CarriedNode &Carried, std::string Message);

  const PTXTarget Target;
  /// The errors of the block that is being selected.
  SmallVector<std::pair<SDLoc, std::string>, 0> Errors;
};

} // namespace

void Selector::Select(SDNode *N) {
  std::optional<CarriedNode> Carried = getCarried(*N);
  if (!Carried)
    DelegatingSelector::Select(N);
  else if (Carried->Error.empty())
    selectOperation(N, *Carried);
  else
    selectError(N, *Carried, Carried->Error.str());
}

void Selector::selectOperation(SDNode *N, const CarriedNode &Carried) {
  const Form *F = findForm(Carried.Op);
  if (!F || !F->Needs.isMetBy(Target))
    return selectError(N, Carried, toString(checkTarget(Carried.Op, Target)));

  SDLoc DL(N);
  SmallVector<SDValue> Operands(Carried.Sources);
  if (Carried.Op.Family == Remainder || Carried.Op.Family == DivisorStep)
    Operands = getRemainderOperands(Carried, DL);
  ReplaceNode(N, CurDAG->getMachineNode(InstrTable::toHostOpcode(F->Opcode), DL,
                                        N->getVTList(), Operands));
}

SmallVector<SDValue> Selector::getRemainderOperands(const CarriedNode &Carried,
                                                    const SDLoc &DL) {
  using namespace RemainderHints;
  unsigned Hints = Carried.Hints;
  if (Carried.Op.Source == Float && flushesF32Subnormals(MF->getFunction()))
    Hints |= FlushSubnormals;
  if (Requirement{{OffloadArch(50), 43}}.isMetBy(Target))
    Hints |= HasLop3;
  if (Requirement{{OffloadArch(80), 70}}.isMetBy(Target))
    Hints |= HasBFloatCvt;
  SDValue HintsOperand = CurDAG->getTargetConstant(Hints, DL, MVT::i32);

  ArrayRef<SDUse> Sources = Carried.Sources;
  if (Carried.Op.Family == DivisorStep)
    return {Sources[0], HintsOperand};
  auto *Divisor = dyn_cast<ConstantFPSDNode>(Sources[1]);
  if (!Divisor || !hasConstantSequence(Divisor->getValueAPF()))
    return {Sources[0], Sources[1], HintsOperand, Sources[2], Sources[3]};
  // This leaves the divisor step unused.
  uint64_t Bits = Divisor->getValueAPF().bitcastToAPInt().getZExtValue();
  return {Sources[0], CurDAG->getTargetConstant(Bits, DL, MVT::i64),
          HintsOperand};
}

/// The operands of \p N stay in use, so that their errors are found too.
void Selector::selectError(SDNode *N, const CarriedNode &Carried,
                           std::string Message) {
  SDLoc DL(N);
  Errors.emplace_back(DL, std::move(Message));
  SmallVector<SDValue> Operands(Carried.Sources);
  Operands.push_back(CurDAG->getEntryNode());
  SDNode *Marker =
      CurDAG->getMachineNode(InstrTable::toHostOpcode(NVPTXExt::REPORTED_ERROR),
                             DL, MVT::Other, Operands);
  // The result is left undefined, by a node that depends on the marker.
  ReplaceNode(N, CurDAG->getMachineNode(TargetOpcode::IMPLICIT_DEF, DL,
                                        N->getVTList(), SDValue(Marker, 0)));
}

/// Nodes are selected from the last to the first; users read the other way.
void Selector::PostprocessISelDAG() {
  DelegatingSelector::PostprocessISelDAG();
  stable_sort(Errors, [](const auto &A, const auto &B) {
    return A.first.getIROrder() < B.first.getIROrder();
  });
  for (const auto &[DL, Message] : Errors)
    reportError(MF->getFunction(), DL.getDebugLoc(), Message);
  Errors.clear();
}

std::unique_ptr<DelegatingSelector>
nvptx_ext::createSelector(SelectionDAGISelLegacy &Pass) {
  return std::make_unique<Selector>(Pass);
}
