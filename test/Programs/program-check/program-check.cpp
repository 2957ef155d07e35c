//===- program-check.cpp - Random programs, here and on the host ----------===//

#include "Generator.h"
#include "Host.h"
#include "Kernel.h"
#include "Tool.h"
#include "nvptx-ext/Compile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"
#include <sys/wait.h>
#include <unistd.h>

using namespace fuzz;
using namespace llvm;

static constexpr const char *Usage =
    R"(usage: program-check [options] FIRST COUNT
Compiles the random program of each seed, launches it in the executor, and compares
its output with that of the same program on the host.
  --ptxas=PATH  also assemble each program for sm_75 and later
  --only=N      store only the value of this number, and drop all other code
  --print=WHAT  print the ir, the ptx, or the ir of the host
)";

static constexpr unsigned SecondsPerProgram = 120;

namespace {
/// The exit status of the process that checks one program.
enum Outcome : uint8_t { Agrees = 0, Differs = 3 };

struct Program {
  std::unique_ptr<LLVMContext> Ctx = std::make_unique<LLVMContext>();
  std::unique_ptr<Module> M = std::make_unique<Module>("random", *Ctx);
  std::vector<Observation> Observations;

  Program(uint64_t Seed, bool IsForHost, std::optional<unsigned> Only) {
    M->setDataLayout(Triple("nvptx64-nvidia-cuda").computeDataLayout());
    Observations = Generator(*M, Seed, IsForHost, Only).run();
    for (bool Changed = Only.has_value(); std::exchange(Changed, false);)
      for (BasicBlock &Block : *M->getFunction("thread"))
        for (Instruction &I : make_early_inc_range(reverse(Block)))
          if (isInstructionTriviallyDead(&I)) {
            I.eraseFromParent();
            Changed = true;
          }
    if (verifyModule(*M, &errs()))
      reportFatalInternalError("the generator made invalid IR");
  }
  std::string getText() const { return formatv("{0}", *M); }
};
} // namespace

static std::vector<uint8_t> makeInput(Choices &Random) {
  std::vector<uint8_t> Input;
  while (Input.size() < size_t(NumThreads) * InputBytes)
    for (unsigned Bytes = 2U << Random.below(3), Left = 8; Left > 0;
         Left -= Bytes)
      append_range(Input, ArrayRef(ptx::Kernel::pass(
                                       Random.bits(8 * Bytes).getZExtValue()))
                              .take_front(Bytes));
  return Input;
}

/// The first value that \p Run does not store as it is in \p Got.
static std::string compare(ThreadFunction *Run, ArrayRef<Observation> Places,
                           ArrayRef<uint8_t> Input, ArrayRef<uint8_t> Got) {
  for (size_t Thread : seq(NumThreads)) {
    alignas(32) uint8_t In[InputBytes], Out[OutputBytes] = {};
    std::copy_n(&Input[Thread * InputBytes], InputBytes, In);
    Run(In, Out, getParameterBytes().data());
    for (auto [Number, Place] : enumerate(Places)) {
      auto GetHex = [&, &Place = Place](const uint8_t *Output) {
        return toHex(
            to_vector(reverse(ArrayRef(Output + Place.Offset, Place.Size))));
      };
      if (std::string Is = GetHex(&Got[Thread * OutputBytes]);
          Is != GetHex(Out))
        return formatv("value {0} of thread {1} is {2}, not {3}", Number,
                       Thread, Is, GetHex(Out));
    }
  }
  return "";
}

static Outcome check(uint64_t Seed, const ptx::Arguments &Args) {
  std::optional<unsigned> Only;
  if (!Args.Options.at("only").empty())
    Only = std::stoi(Args.Options.at("only"));
  Program Ours(Seed, /*IsForHost=*/false, Only);
  Choices Random(~Seed, *Ours.Ctx);
  nvptx_ext::TargetSpec Target = cantFail(nvptx_ext::TargetSpec::create(
      Random.among({"sm_52", "sm_75", "sm_80", "sm_80", "sm_89", "sm_90",
                    "sm_100a", "sm_120a"}),
      /*PTXVersion=*/87));
  Target.setEmulation(true);
  nvptx_ext::CompileOptions Options;
  Options.OptLevel = Random.among({0, 2, 2, 3});
  // LLVM's optimizer may fold x - 0 to x, which shows unless the result is
  // flushed as x is.
  if (DenormalMode Mode = Ours.M->getFunction("all")->getDenormalModeF32Raw();
      Mode.inputsAreZero() && Mode != DenormalMode::getPreserveSign())
    Options.OptLevel = 0;
  Options.Assembler = Args.Options.at("ptxas");
  Options.Assembles =
      !Options.Assembler.empty() && Target.getArch().getSM() >= 75;
  Options.AssemblerArguments = {"-O0"};
  auto Report = [&](const Twine &Problem) {
    outs() << "seed " << Seed << ", " << Target.getArch().getName() << " -O"
           << Options.OptLevel << ": " << Problem << '\n';
    return Differs;
  };

  StringRef Printed = Args.Options.at("print");
  std::string IR = Ours.getText();
  if (Printed == "ir" || Printed == "host")
    outs() << Program(Seed, Printed == "host", Only).getText();
  outs().flush();
  nvptx_ext::CompiledProgram Compiled =
      nvptx_ext::compileProgram(MemoryBufferRef(IR, "random"), Target, Options);
  if (Compiled.PTX.empty())
    return Report(Compiled.getLog());
  outs() << (Printed == "ptx" ? Compiled.PTX : "");

  std::vector<uint8_t> Input = makeInput(Random);
  ptx::Kernel K(Compiled.PTX, "all");
  std::vector<uint8_t> Zeros(size_t(NumThreads) * OutputBytes);
  ptx::Launch Shape{{1, 1, 1}, {NumThreads, 1, 1}};
  // LLVM may load the padding of an aggregate along with its parts.
  Shape.FillsLocalMemory = true;
  K.launch(Shape, {K.pass(K.addBuffer("input", Input.size(), Input.data())),
                   K.pass(K.addBuffer("output", Zeros.size(), Zeros.data())),
                   getParameterBytes()});

  // The host's backend has rare faults of its own, but other ones at each
  // level.
  std::string Difference;
  for (CodeGenOptLevel Level :
       {CodeGenOptLevel::None, CodeGenOptLevel::Default}) {
    Program Theirs(Seed, /*IsForHost=*/true, Only);
    Difference = compare(
        compileForHost({std::move(Theirs.M), std::move(Theirs.Ctx)}, Level),
        Ours.Observations, Input, K.get("output").Bytes);
    if (Difference.empty())
      return Agrees;
  }
  return Report(Difference);
}

/// Each program gets a process, because LLVM may crash or hang on it.
static bool checkAll(const ptx::Arguments &Args) {
  uint64_t First = std::stoull(Args.Positional[0]),
           Count = std::stoull(Args.Positional[1]), NumAgreeing = 0;
  for (uint64_t Seed : seq(First, First + Count)) {
    outs().flush();
    if (fork() == 0) {
      alarm(SecondsPerProgram);
      Outcome Result = check(Seed, Args);
      outs().flush();
      _exit(Result);
    }
    int Status = 0;
    wait(&Status);
    if (Status == 0)
      ++NumAgreeing;
    else if (!WIFEXITED(Status) || WEXITSTATUS(Status) != Differs)
      outs() << "seed " << Seed << ": the process ends with status " << Status
             << '\n';
  }
  outs() << NumAgreeing << " of " << Count << " programs agree\n";
  return NumAgreeing == Count;
}

int main(int Argc, char **Argv) {
  return ptx::Tool{
      Usage, 2, {{"ptxas", ""}, {"only", ""}, {"print", ""}}, checkAll}
      .run(Argc, Argv);
}
