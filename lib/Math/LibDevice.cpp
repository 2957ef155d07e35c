//===- LibDevice.cpp - Finding, reading and calling libdevice -------------===//

#include "Math/LibDevice.h"
#include "Target/MathFunctions.h"
#include "Target/Wording.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<std::string> LibDevicePath(
    "nvptx-ext-libdevice", cl::value_desc("path"),
    cl::desc("The libdevice.10.bc that math functions come from, or 'none'"));

static constexpr StringLiteral LibDevicePrefix = "__nv_";
static constexpr StringLiteral PathInToolkit = "nvvm/libdevice/libdevice.10.bc";

/// Our declarations are named PREFIX + NAME + "." + CALLER, which no function
/// that PTX can have is.
static constexpr StringLiteral RequestPrefix = "nvptx-ext.libdevice.";

static bool isLibDeviceForbidden() {
  return StringRef(LibDevicePath).equals_insensitive("none");
}

Value *nvptx_ext::callLibDevice(IRBuilderBase &B, StringRef Name,
                                StringRef Caller, Type *Result,
                                ArrayRef<Value *> Operands) {
  auto Parameters =
      map_to_vector(Operands, [](Value *V) { return V->getType(); });
  return B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(
          (RequestPrefix + Name + "." + Caller).str(),
          FunctionType::get(Result, Parameters, /*isVarArg=*/false)),
      Operands);
}

std::optional<LibDeviceRequest>
nvptx_ext::getLibDeviceRequest(const Function &F) {
  if (!F.isDeclaration() || F.isIntrinsic())
    return std::nullopt;
  StringRef Name = F.getName();
  if (Name.consume_front(RequestPrefix)) {
    auto [Function, Caller] = Name.split('.');
    return LibDeviceRequest{(LibDevicePrefix + Function).str(), Caller,
                            /*IsOurs=*/true};
  }
  // Unless the option names a file, the user may mean to link these later.
  if (LibDevicePath.empty() || isLibDeviceForbidden() ||
      !(Name.consume_front(LibDevicePrefix) || isCMathName(Name)))
    return std::nullopt;
  return LibDeviceRequest{(LibDevicePrefix + Name).str(), F.getName(),
                          /*IsOurs=*/false};
}

/// Where a CUDA toolkit may be. The last two are those that Clang tries.
static SmallVector<std::string> getToolkitCandidates() {
  SmallVector<std::string> Candidates;
  for (StringRef Variable : {"CUDA_HOME", "CUDA_PATH"})
    Candidates.push_back(sys::Process::GetEnv(Variable).value_or(""));
  SmallString<128> Assembler;
  if (ErrorOr<std::string> Found = sys::findProgramByName("ptxas");
      Found && !sys::fs::real_path(*Found, Assembler))
    Candidates.emplace_back(
        sys::path::parent_path(sys::path::parent_path(Assembler)));
  Candidates.append({"/usr/local/cuda", "/usr/lib/cuda"});
  return Candidates;
}

static Expected<std::string> findLibDevice() {
  if (isLibDeviceForbidden())
    return makeError("-{0}=none forbids it", LibDevicePath.ArgStr);
  if (!LibDevicePath.empty())
    return LibDevicePath.getValue();
  for (StringRef Toolkit : getToolkitCandidates()) {
    SmallString<128> Path(Toolkit);
    sys::path::append(Path, PathInToolkit);
    if (!Toolkit.empty() && sys::fs::exists(Path))
      return std::string(Path);
  }
  return makeError("none was found");
}

static Expected<std::unique_ptr<Module>> readLibDevice(LLVMContext &Ctx) {
  Expected<std::string> Path = findLibDevice();
  if (!Path)
    return Path.takeError();
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(*Path);
  if (!File)
    return makeError("'{0}' cannot be read ({1})", *Path,
                     File.getError().message());
  Expected<std::unique_ptr<Module>> Library =
      getOwningLazyBitcodeModule(std::move(*File), Ctx);
  if (!Library)
    return makeError("'{0}' is not libdevice ({1})", *Path,
                     toString(Library.takeError()));
  const Function *Sample = (*Library)->getFunction("__nv_sinf");
  if (!Sample || Sample->isDeclaration())
    return makeError("'{0}' is not libdevice (it does not define __nv_sinf)",
                     *Path);
  return Library;
}

Expected<std::unique_ptr<Module>> nvptx_ext::openLibDevice(LLVMContext &Ctx) {
  Expected<std::unique_ptr<Module>> Library = readLibDevice(Ctx);
  if (Library)
    return Library;
  return makeError(
      "{0}; pass -{1}=PATH, where PATH is {2} in a CUDA toolkit{3}",
      toString(Library.takeError()), LibDevicePath.ArgStr, PathInToolkit,
      LibDevicePath.empty() ? ", or set CUDA_HOME" : "");
}
