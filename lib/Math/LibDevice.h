//===- LibDevice.h - Finding, reading and calling libdevice -----*- C++ -*-===//

#ifndef NVPTX_EXT_MATH_LIBDEVICE_H
#define NVPTX_EXT_MATH_LIBDEVICE_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace nvptx_ext {

/// Stands for -nvptx-ext-libdevice in this thread, unless \p Choice is empty.
class ScopedLibDevice {
public:
  explicit ScopedLibDevice(llvm::StringRef Choice);
  ~ScopedLibDevice();
  ScopedLibDevice(const ScopedLibDevice &) = delete;
  ScopedLibDevice &operator=(const ScopedLibDevice &) = delete;

private:
  llvm::StringRef Outer;
};

/// Calls libdevice's function for the C function \p Name, through a declaration
/// that linkLibDevice resolves. Errors name the intrinsic \p Caller.
llvm::Value *callLibDevice(llvm::IRBuilderBase &B, llvm::StringRef Name,
                           llvm::StringRef Caller, llvm::Type *Result,
                           llvm::ArrayRef<llvm::Value *> Operands);

/// What the calls of a declaration ask of libdevice.
struct LibDeviceRequest {
  /// The function of libdevice.
  std::string Name;
  /// The name that the user wrote.
  llvm::StringRef Caller;
  /// If not, the declaration is the user's, who may define it elsewhere.
  bool IsOurs;
};
/// Empty if \p F is not to come from libdevice.
std::optional<LibDeviceRequest> getLibDeviceRequest(const llvm::Function &F);

/// Reads libdevice, but no body of a function yet. The module's identifier is
/// the path. The text of an error can follow "needs libdevice, but ".
llvm::Expected<std::unique_ptr<llvm::Module>>
openLibDevice(llvm::LLVMContext &Ctx);

} // namespace nvptx_ext

#endif // NVPTX_EXT_MATH_LIBDEVICE_H
