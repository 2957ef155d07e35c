//===- LibDevice.cpp - Finding, reading and calling libdevice -------------===//

#include "Math/LibDevice.h"
#include "Target/MathFunctions.h"
#include "Target/Toolkit.h"
#include "Target/Vocabulary.h"
#include "Target/Wording.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<std::string> LibDevicePath(
    "nvptx-ext-libdevice", cl::value_desc("path"),
    cl::desc(
        "The libdevice.10.bc that math functions come from, 'auto' or 'none'"));

static constexpr StringLiteral LibDevicePrefix = "__nv_";
static constexpr StringLiteral PathInToolkit = "nvvm/libdevice/libdevice.10.bc";

/// Our declarations are named PREFIX + NAME + "." + CALLER, which no function
/// that PTX can have is.
static constexpr StringLiteral RequestPrefix = "nvptx-ext.libdevice.";

static thread_local StringRef ScopedChoice;

ScopedLibDevice::ScopedLibDevice(StringRef Choice)
    : Outer(std::exchange(ScopedChoice, Choice)) {}

ScopedLibDevice::~ScopedLibDevice() { ScopedChoice = Outer; }

static StringRef getLibDeviceChoice() {
  return ScopedChoice.empty() ? StringRef(LibDevicePath) : ScopedChoice;
}

static bool isLibDeviceForbidden() {
  return getLibDeviceChoice().equals_insensitive("none");
}

static bool isLibDeviceLookedFor() {
  return getLibDeviceChoice().empty() ||
         getLibDeviceChoice().equals_insensitive("auto");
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
  // Without the option, the user may mean to link these later.
  if (getLibDeviceChoice().empty() || isLibDeviceForbidden() ||
      !(Name.consume_front(LibDevicePrefix) || isCMathName(Name)))
    return std::nullopt;
  return LibDeviceRequest{(LibDevicePrefix + Name).str(), F.getName(),
                          /*IsOurs=*/false};
}

static Expected<std::string> findLibDevice() {
  if (isLibDeviceForbidden())
    return makeError("{0} forbids it",
                     formatv(getVocabulary().LibDevice, "none"));
  if (!isLibDeviceLookedFor())
    return getLibDeviceChoice().str();
  if (std::optional<std::string> Path = findInToolkit(PathInToolkit))
    return *Path;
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
  return makeError("{0}; pass {1}, where PATH is {2} in a CUDA toolkit{3}",
                   toString(Library.takeError()),
                   formatv(getVocabulary().LibDevice, "PATH"), PathInToolkit,
                   isLibDeviceLookedFor() ? ", or set CUDA_HOME" : "");
}
