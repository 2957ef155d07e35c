//===- Selector.cpp - The SelectionDAG selector ---------------------------===//

#include "ISel/Selector.h"
#include "Host/Carrier.h"
#include "Host/HostTarget.h"
#include "Host/InstrTable.h"
#include "IR/Diagnostic.h"
#include "MC/InstPrinter.h"
#include "Target/Legality.h"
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
  void selectOperation(SDNode *N, const Carried<SDUse> &What);
  void selectError(SDNode *N, const Carried<SDUse> &What, std::string Message);

  const PTXTarget Target;
  /// The errors of the block that is being selected.
  SmallVector<std::pair<SDLoc, std::string>, 0> Errors;
};

} // namespace

void Selector::Select(SDNode *N) {
  std::optional<Carried<SDUse>> What = getCarried(*N);
  if (!What)
    DelegatingSelector::Select(N);
  else if (What->Error.empty())
    selectOperation(N, *What);
  else
    selectError(N, *What, What->Error.str());
}

void Selector::selectOperation(SDNode *N, const Carried<SDUse> &What) {
  const Form *F = findForm(What.Op);
  if (!F || !F->Needs.isMetBy(Target))
    return selectError(N, What, toString(checkTarget(What.Op, Target)));

  SDLoc DL(N);
  auto *Divisor = What.Op.Family == Remainder
                      ? dyn_cast<ConstantFPSDNode>(What.Sources[1])
                      : nullptr;
  SmallVector<SDValue> Operands;
  forEachOperand(
      What.Op, What.Hints, What.Sources.size(),
      Divisor ? &Divisor->getValueAPF() : nullptr,
      [&](size_t Source) { Operands.push_back(What.Sources[Source]); },
      [&](uint64_t Value) {
        Operands.push_back(CurDAG->getTargetConstant(Value, DL, MVT::i64));
      });
  ReplaceNode(N, CurDAG->getMachineNode(InstrTable::toHostOpcode(F->Opcode), DL,
                                        N->getVTList(), Operands));
}

/// The operands of \p N stay in use, so that their errors are found too.
void Selector::selectError(SDNode *N, const Carried<SDUse> &What,
                           std::string Message) {
  SDLoc DL(N);
  Errors.emplace_back(DL, std::move(Message));
  SmallVector<SDValue> Operands(What.Sources);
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
