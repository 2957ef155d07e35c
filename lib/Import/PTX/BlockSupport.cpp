//===- BlockSupport.cpp - What the emulations of a kernel share -----------===//

#include "Import/PTX/BlockSupport.h"
#include "Device/BlockStateSize.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

void BlockUsage::note(const Missing &Lack) {
  HasBarriers |= Lack.Shares == Emulation::Barriers;
  LacksBarriers |= Lack.Shares == Emulation::Barriers && !Lack.IsNative;
  HasCopies |= Lack.Shares == Emulation::Copies;
  HasClusterBarrier |= Lack.Shares == Emulation::ClusterBarrier;
}

Error BlockSupport::check(const Missing &Lack) const {
  if (HasClusterBarrier || Lack.Shares != Emulation::ClusterBarrier)
    return Error::success();
  return makeError("its block may also run code of another file; build the "
                   "kernel as a whole program");
}

static void addTo(BlockUsage &Sum, const BlockUsage &Part) {
  Sum.CallsOtherFiles |= Part.CallsOtherFiles;
  Sum.IsExported |= Part.IsExported && !Part.IsKernel;
  Sum.StaticSharedBytes += Part.IsKernel ? 0 : Part.StaticSharedBytes;
  Sum.HasBarriers |= Part.HasBarriers;
  Sum.LacksBarriers |= Part.LacksBarriers;
  Sum.HasCopies |= Part.HasCopies;
  Sum.HasClusterBarrier |= Part.HasClusterBarrier;
  Sum.Exits |= Part.Exits;
}

static BlockSupport chooseSupport(const BlockUsage &Used,
                                  const PTXTarget &Target,
                                  bool OtherFilesLackBarriers) {
  // Another file has its own state, which only its own kernels set up.
  bool IsOpen = Used.CallsOtherFiles || Used.IsExported;
  bool HasRoom =
      Used.StaticSharedBytes + BlockStateBytes <= MaxStaticSharedBytes;
  // Only with cp.async can a warp start a load and go on.
  unsigned SM = Target.Arch ? Target.Arch->getSM() : 0;
  return {Used.LacksBarriers || Used.HasCopies || Used.HasClusterBarrier ||
              (IsOpen && OtherFilesLackBarriers),
          Used.HasCopies && !IsOpen && HasRoom && SM >= 80 && SM < 90,
          Used.HasClusterBarrier && !IsOpen};
}

/// Usually a kernel holds all its statements, and gets what it needs itself.
/// Otherwise all functions, and the kernels that call any, get the same.
std::vector<BlockSupport>
nvptx_ext::planBlockSupport(ArrayRef<BlockUsage> Functions,
                            const PTXTarget &Target,
                            bool OtherFilesLackBarriers) {
  BlockUsage OfCallees;
  for (const BlockUsage &F : Functions)
    if (!F.IsKernel)
      addTo(OfCallees, F);
  bool CalleesTakePart = OfCallees.HasBarriers || OfCallees.HasCopies ||
                         OfCallees.HasClusterBarrier || OfCallees.Exits;
  BlockUsage OfAll = OfCallees;
  for (const BlockUsage &F : Functions) {
    if (!F.IsKernel || !F.MakesCalls)
      continue;
    addTo(OfAll, F);
    OfAll.StaticSharedBytes =
        std::max(OfAll.StaticSharedBytes,
                 OfCallees.StaticSharedBytes + F.StaticSharedBytes);
  }

  std::vector<BlockSupport> Supports;
  for (BlockUsage F : Functions) {
    F.IsExported = false;
    if (F.IsKernel && F.MakesCalls) {
      F.CallsOtherFiles |= OfCallees.CallsOtherFiles;
      F.StaticSharedBytes += OfCallees.StaticSharedBytes;
    }
    bool StandsAlone = !CalleesTakePart || (F.IsKernel && !F.MakesCalls);
    Supports.push_back(
        chooseSupport(StandsAlone ? F : OfAll, Target, OtherFilesLackBarriers));
  }
  return Supports;
}

bool nvptx_ext::isSystemFunction(StringRef Name) {
  return is_contained({"vprintf", "__assertfail", "malloc", "free"}, Name) ||
         Name.starts_with("__nv_") || Name == "__nvvm_reflect";
}

bool nvptx_ext::waitsAtBlockBarrier(StringRef Opcode) {
  return Opcode.starts_with("bar") &&
         !hasAnyWord(Opcode, "warp|arrive|cluster");
}
