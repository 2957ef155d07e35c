//===- Assembler.cpp - Asking ptxas about many modules at once ------------===//

#include "Assembler.h"
#include "IR/Emulation.h"
#include "Target/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr StringLiteral EndOfHeader = ".address_size 64\n";

namespace {

class Assembler {
public:
  Assembler(StringRef Program, OffloadArch Arch, StringRef Header)
      : Program(Program), Arch(Arch), Header(Header) {}

  /// What ptxas prints if it refuses \p Body.
  std::optional<std::string> findFault(StringRef Body) const;
  void check(SmallVector<Outcome *, 0> Batch) const;

private:
  StringRef Program;
  OffloadArch Arch;
  StringRef Header;
};

} // namespace

std::optional<std::string> Assembler::findFault(StringRef Body) const {
  ExitOnError Check("error: cannot run " + Program.str() + ": ");
  SmallString<64> Input, Log;
  Check(errorCodeToError(sys::fs::createTemporaryFile("in", "ptx", Input)));
  Check(errorCodeToError(sys::fs::createTemporaryFile("log", "txt", Log)));
  FileRemover RemoveInput(Input), RemoveLog(Log);
  Check(writeToOutput(Input, [&](raw_ostream &OS) {
    OS << Header << EndOfHeader << Body;
    return Error::success();
  }));
  if (sys::ExecuteAndWait(Program,
                          {Program, "--compile-only", "-arch", Arch.getName(),
                           Input, "-o", "/dev/null"},
                          std::nullopt, {std::nullopt, Log, Log}) == 0)
    return std::nullopt;
  return Check(errorOrToExpected(MemoryBuffer::getFile(Log)))
      ->getBuffer()
      .str();
}

/// Most errors come all at once, each with its line. For the others, the batch
/// is halved.
void Assembler::check(SmallVector<Outcome *, 0> Batch) const {
  std::string Body;
  std::vector<Outcome *> OwnerOfLine(Header.count('\n') + 2);
  for (Outcome *O : Batch) {
    StringRef Text = StringRef(O->Text).split(EndOfHeader).second;
    // Several modules may define the same helper.
    Body += join(split(Text, HelperPrefix), "h" + utostr(Body.size()));
    OwnerOfLine.insert(OwnerOfLine.end(), Text.count('\n'), O);
  }
  std::optional<std::string> Fault = findFault(Body);
  if (!Fault)
    return;

  static const Regex Located(", line ([0-9]+); (error|fatal) *: (.*)");
  for (StringRef Line : split(*Fault, '\n')) {
    SmallVector<StringRef> Parts;
    size_t Number = 0;
    if (Located.match(Line, &Parts) && to_integer(Parts[1], Number) &&
        Number < OwnerOfLine.size() && OwnerOfLine[Number]) {
      Outcome &Owner = *OwnerOfLine[Number];
      if (std::exchange(Owner.What, Outcome::Rejected) == Outcome::Compiled)
        Owner.Text = Parts[3];
      else
        Owner.Text += "; " + Parts[3].str();
    }
  }
  size_t Size = Batch.size();
  erase_if(Batch, [](Outcome *O) { return O->What == Outcome::Rejected; });
  if (Batch.size() < Size)
    return check(std::move(Batch));
  if (Size == 1) {
    *Batch.front() = {Outcome::Rejected, Fault->empty() ? "a signal" : *Fault};
    return;
  }
  check(to_vector<0>(ArrayRef(Batch).take_front(Size / 2)));
  check(to_vector<0>(ArrayRef(Batch).drop_front(Size / 2)));
}

Error nvptx_ext::assemble(ArrayRef<Outcome *> Outcomes, OffloadArch Arch,
                          ArrayRef<std::string> Programs) {
  SmallVector<Outcome *, 0> Compiled;
  copy_if(Outcomes, std::back_inserter(Compiled),
          [](Outcome *O) { return O->What == Outcome::Compiled; });
  if (Compiled.empty())
    return Error::success();
  std::string Header =
      StringRef(Compiled[0]->Text).split(EndOfHeader).first.str();

  // A ptxas that has dropped a chip still checks PTX against its .target.
  for (OffloadArch Chip : {Arch, OffloadArch(50), OffloadArch(75),
                           OffloadArch(110, Arch.getKind())}) {
    for (StringRef Program : Programs) {
      Assembler PTXAS(Program, Chip, Header);
      if (PTXAS.findFault(""))
        continue;
      constexpr size_t BatchSize = 128;
      for (size_t I = 0; I < Compiled.size(); I += BatchSize)
        PTXAS.check(to_vector<0>(
            ArrayRef(Compiled).drop_front(I).take_front(BatchSize)));
      return Error::success();
    }
  }
  return makeError("no ptxas takes this header:\n{0}", Header);
}
