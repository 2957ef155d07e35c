//===- DelegatingPrinter.cpp - A printer in front of NVPTX's --------------===//

#include "Host/DelegatingPrinter.h"
#include "Host/InstrTable.h"
#include "Host/VersionRequest.h"
#include "Host/VersionStream.h"
#include "MC/InstPrinter.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/TargetRegistry.h"
#include <mutex>

using namespace llvm;
using namespace nvptx_ext;

namespace {

class DelegatingPrinter final : public MCInstPrinter {
public:
  explicit DelegatingPrinter(std::unique_ptr<MCInstPrinter> Printer)
      : MCInstPrinter(*Printer), Stock(std::move(Printer)) {}

  void printInst(const MCInst *MI, uint64_t Address, StringRef Annotation,
                 const MCSubtargetInfo &STI, raw_ostream &OS) override {
    std::optional<MCInst> Own = toOurs(*MI);
    if (!Own)
      return Stock->printInst(MI, Address, Annotation, STI, OS);
    printInstruction(
        *Own, [&](raw_ostream &OS, MCRegister Reg) { printRegName(OS, Reg); },
        OS);
    printAnnotation(OS, Annotation);
  }
  std::pair<const char *, uint64_t>
  getMnemonic(const MCInst &MI) const override {
    std::optional<MCInst> Own = toOurs(MI);
    return Own ? nvptx_ext::getMnemonic(*Own) : Stock->getMnemonic(MI);
  }
  void printRegName(raw_ostream &OS, MCRegister Reg) override {
    Stock->printRegName(OS, Reg);
  }

private:
  static std::optional<MCInst> toOurs(const MCInst &MI) {
    std::optional<unsigned> Opcode = InstrTable::toOurOpcode(MI.getOpcode());
    if (!Opcode)
      return std::nullopt;
    MCInst Copy = MI;
    Copy.setOpcode(*Opcode);
    return Copy;
  }

  std::unique_ptr<MCInstPrinter> Stock;
};

} // namespace

static MCStreamer *createStreamer(MCContext &Ctx,
                                  std::unique_ptr<formatted_raw_ostream> OS,
                                  std::unique_ptr<MCInstPrinter> Stock,
                                  std::unique_ptr<MCCodeEmitter> Emitter,
                                  std::unique_ptr<MCAsmBackend> Backend) {
  if (std::optional<PTXVersion> Version =
          parsePTXVersion(getRequestedPTXVersion(Ctx.getTargetOptions())))
    OS = replaceVersion(std::move(OS), *Version);
  return createAsmStreamer(
      Ctx, std::move(OS), std::make_unique<DelegatingPrinter>(std::move(Stock)),
      std::move(Emitter), std::move(Backend));
}

/// Through the streamer, because NVPTX registers none. Its printer it registers
/// again whenever a host initializes the target.
void nvptx_ext::installPrinter(const Target &NVPTX) {
  static std::mutex Mutex;
  static SmallPtrSet<const Target *, 2> Done;
  std::lock_guard Lock(Mutex);
  if (Done.insert(&NVPTX).second)
    TargetRegistry::RegisterAsmStreamer(const_cast<Target &>(NVPTX),
                                        createStreamer);
}
