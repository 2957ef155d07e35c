//===- System.h - Files, tools and messages of the command ------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_SYSTEM_H
#define NVPTX_EXT_WRAP_SYSTEM_H

#include "API/Subprocess.h"
#include "llvm/ADT/Twine.h"
#include <string>
#include <vector>

namespace nvptx_ext {

using Arguments = std::vector<std::string>;

/// Prints \p E, and returns the exit status for it, which is 0 for success.
int toExitStatus(llvm::Error E);
void printNote(const llvm::Twine &Message);

/// False for a device, a pipe, or a stream that is redirected to a file.
bool isOrdinaryFile(llvm::StringRef Path);
llvm::Expected<std::string> readFile(llvm::StringRef Path);
/// For a temporary file.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);
llvm::Error appendToFile(llvm::StringRef Path, llvm::StringRef Contents);
/// For a file of the user's, which stays as it was if the write fails. "-" is
/// standard output.
llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Contents);

/// Returns \p Failure. Unless that is success, removes the \p Products, which
/// must not look finished to make.
llvm::Error removeOnFailure(llvm::Error Failure, const Arguments &Products);

/// Empty if it is not set.
std::string getVariable(const char *Name);
void setVariable(const llvm::Twine &Name, const llvm::Twine &Value);

/// Runs a tool, which prints its own messages. If it fails, the error has its
/// exit status and no text.
llvm::Error runTool(const Arguments &Words);
/// Runs a tool without input, and holds its messages back.
llvm::Expected<SubprocessResult> runQuietly(const Arguments &Words);
inline bool hasSucceeded(const SubprocessResult &Result) {
  return Result.Status == 0 && Result.Signal == 0;
}
/// Prints the messages that were held back, and returns what `runTool` would.
llvm::Error passOn(const SubprocessResult &Result);

/// Calls \p Work with a new folder, and removes that even after Ctrl-C.
llvm::Error
withTemporaryFolder(llvm::function_ref<llvm::Error(llvm::StringRef)> Work);

/// Writes a program into \p Folder that runs \p Words with its own arguments
/// appended. Only the children of this process can run it.
llvm::Error writeScript(llvm::StringRef Folder, llvm::StringRef Name,
                        const Arguments &Words);

} // namespace nvptx_ext

#endif // NVPTX_EXT_WRAP_SYSTEM_H
