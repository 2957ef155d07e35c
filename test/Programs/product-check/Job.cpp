//===- Job.cpp - One launch, for the executor or for a GPU ----------------===//

#include "Job.h"
#include "Kernel.h"

using namespace ptx;

Buffer ptx::runInExecutor(const std::string &Text, const Job &Work) {
  Kernel K(Text, Work.Kernel);
  return runInExecutor(K, Work, Launch().Seed);
}

Buffer ptx::runInExecutor(Kernel &K, const Job &Work, uint64_t Seed) {
  K.dropBuffers();
  std::vector<Kernel::Argument> Arguments;
  Arguments.reserve(Work.Inputs.size() + 1 + Work.Numbers.size());
  for (const Buffer &Input : Work.Inputs)
    Arguments.push_back(
        Kernel::pass(K.addBuffer("input" + std::to_string(Arguments.size()),
                                 4 * Input.size(), Input.data())));
  Arguments.push_back(
      Kernel::pass(K.addBuffer("output", 4 * Work.OutputWords)));
  for (uint32_t Number : Work.Numbers)
    Arguments.push_back(Kernel::pass(Number));
  Launch Shape{{Work.Grid[0], Work.Grid[1], 1}, {Work.Block, 1, 1}};
  Shape.FillsSharedMemory = true;
  Shape.Seed = Seed;
  K.launch(Shape, Arguments);

  const Region &Written = K.get("output");
  if (std::count(Written.IsWritten.begin(), Written.IsWritten.end(), false))
    throw std::runtime_error(Work.Kernel + " leaves some output unwritten");
  Buffer Output(Work.OutputWords);
  std::memcpy(Output.data(), Written.Bytes.data(), Written.Size);
  return Output;
}
