//===- Stubs.cpp - Kernels that a guard has left empty --------------------===//

#include "Wrap/Stubs.h"
#include "Retarget/Module.h"
#include "Retarget/Traps.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

/// Compiles the source once more, with the guards of \p GPU. Empty if that
/// fails.
static Expected<std::string> compileFor(OffloadArch GPU, OffloadArch SourceArch,
                                        Step Preprocessor, Step Cicc) {
  std::string Stem = getCompanion(Cicc.getOutput(), "." + GPU.getName());
  std::string SM = utostr(GPU.getSM());
  bool HasFeatures = OffloadArch::parse("sm_" + SM + "a").has_value();
  erase_if(Preprocessor.Words, [](StringRef Word) {
    return Word.starts_with("-D__CUDA_ARCH_") &&
           !Word.starts_with("-D__CUDA_ARCH_LIST__");
  });
  Arguments Macros = {"-D__CUDA_ARCH__=" + SM + "0"};
  if (HasFeatures)
    Macros.insert(Macros.end(),
                  {"-D__CUDA_ARCH_FEAT_SM" + SM + "_ALL",
                   "-D__CUDA_ARCH_SPECIFIC__=" + SM + "0",
                   "-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + SM + "0"});
  Preprocessor.Words.insert(Preprocessor.Words.begin() + 1, Macros.begin(),
                            Macros.end());
  Preprocessor.setOutput(Stem + ".ii");

  // Under the same module ID, kernels of an unnamed namespace keep their names.
  erase(Cicc.Words, "--gen_module_id_file");
  for (size_t I = 1; I < Cicc.Words.size(); ++I) {
    StringRef Option = Cicc.Words[I - 1];
    if (is_contained({"--gen_c_file_name", "--stub_file_name",
                      "--gen_device_file_name", "--tile_bc_file_name", "-olto"},
                     Option))
      Cicc.Words[I] = Stem + Option.str();
    // A newer target stays, since code without a guard may need it.
    else if (Option == "-arch" &&
             (HasFeatures || GPU.getSM() > SourceArch.getSM()))
      Cicc.Words[I] = "compute_" + SM + (HasFeatures ? "a" : "");
  }
  Cicc.setInput(Preprocessor.getOutput());
  Cicc.setOutput(Stem + ".real.ptx");

  for (const Step &Each : {Preprocessor, Cicc}) {
    Expected<SubprocessResult> Result = runQuietly(Each.Words);
    if (!Result)
      return Result.takeError();
    if (!hasSucceeded(*Result))
      return "";
  }
  return readFile(Cicc.getOutput());
}

/// CUB puts an empty kernel into each file, to ask for its ptxVersion. It is
/// never launched, so it is not worth a second compile.
static bool isProbeOfCUB(StringRef Kernel) {
  return Kernel.contains("3cub") && Kernel.contains("11EmptyKernel");
}

Expected<std::optional<std::string>>
nvptx_ext::trapStubs(const Source &From, StringRef Text,
                     ArrayRef<OffloadArch> GPUs) {
  // The input of nvcc may be PTX, which has no guards.
  std::optional<Step> Cicc = Step::recall(From.Path);
  std::optional<Step> Preprocessor =
      Cicc ? Step::recall(Cicc->getInput()) : std::nullopt;
  if (GPUs.empty() || !Preprocessor)
    return std::nullopt;
  SmallVector<StringRef> Empty;
  for (auto [Kernel, HasEffect] : findKernelEffects(Text))
    if (!HasEffect && !isProbeOfCUB(Kernel))
      Empty.push_back(Kernel);

  StringMap<std::string> Reasons;
  for (OffloadArch GPU : GPUs) {
    if (Reasons.size() == Empty.size())
      break;
    Expected<std::string> Real =
        compileFor(GPU, From.Arch, *Preprocessor, *Cicc);
    if (!Real)
      return Real.takeError();
    MapVector<StringRef, bool> RealEffects = findKernelEffects(*Real);
    // If the file does not compile for the real GPU, any of them may be a stub.
    for (StringRef Kernel : Empty)
      if (Real->empty() || RealEffects.lookup(Kernel))
        Reasons[Kernel] = formatv(
            "it is empty in the code for {0}, which this GPU runs; have "
            "its caller choose the kernels for {0}",
            From.Arch.getName());
  }
  if (Reasons.empty())
    return std::nullopt;
  return replaceWithTraps(Text, Reasons);
}
