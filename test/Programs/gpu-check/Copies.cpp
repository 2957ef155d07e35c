//===- Copies.cpp - Emulated bulk copies and tensor copies on a GPU -------===//

#include "CopyCases.h"
#include "Run.h"
#include <cstdio>

using namespace gpu;
using namespace ptx;

static constexpr const char *NativeFile = "copies-native.ptx";

void gpu::checkCopies(Run &R, unsigned NumCases) {
  const Module *Native = R.load(NativeFile);
  std::string NativeText = readFile(R.Folder + "/" + NativeFile);
  std::map<std::string, const Module *> Emulated =
      R.loadAll("copies-emulated-");
  std::map<std::string, unsigned> NumWrong;
  for (unsigned Number = 0; Number < NumCases; ++Number) {
    R.checkTime();
    CopyCase Case(Number, /*HasBlackwell=*/false);
    Buffer Expected = Native ? R.GPU.run(*Native, Case.Work)
                             : runInExecutor(NativeText, Case.Work);
    for (const auto &[File, M] : Emulated) {
      std::string Difference = Case.compare(Expected, R.GPU.run(*M, Case.Work));
      if (Difference.empty())
        continue;
      ++R.Differences;
      // Each may show another fault of our model, so all are printed.
      ++NumWrong[File];
      std::printf("%s: %s\n", File.c_str(), Difference.c_str());
    }
  }
  for (const auto &Each : Emulated)
    std::printf("%s: %u of %u cases differ from %s\n", Each.first.c_str(),
                NumWrong[Each.first], NumCases,
                Native ? "the GPU's own copies" : "the executor");
}

void gpu::timeCopies(Run &R) {
  // These sizes are those of kernels.cu. The tensor exceeds the L2 cache.
  constexpr unsigned TileBytes = 16 << 10, TilesOfBlock = 8, MapBytes = 128,
                     NumRounds = 64, MaxBlocks = 1024;
  unsigned Blocks = std::min<size_t>(R.GPU.getThreads() / BlockSize, MaxBlocks);
  Job Work = {"",
              {Blocks, 1},
              BlockSize,
              {Buffer(size_t(Blocks) * TilesOfBlock * TileBytes / 4)},
              Blocks * MapBytes / 4,
              {NumRounds}};
  std::map<std::string, const Module *> Files = R.loadAll("copies-");
  std::printf("| Tiles of 16 KB | File | GB/s |\n| --- | --- | --- |\n");
  for (const char *Kernel : {"stream_loads", "stream_stores"}) {
    Work.Kernel = Kernel;
    for (const auto &[File, M] : Files) {
      R.checkTime();
      double Seconds = 0;
      R.GPU.run(*M, Work, &Seconds);
      std::printf("| %s | %s | %.1f |\n", Kernel, File.c_str(),
                  1e-9 * Blocks * NumRounds * TileBytes / Seconds);
    }
  }
}
