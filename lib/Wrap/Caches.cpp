//===- Caches.cpp - ccache and sccache behind wrap ------------------------===//

#include "Target/Wording.h"
#include "Wrap/Compilers.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <dlfcn.h>

using namespace llvm;
using namespace nvptx_ext;

/// The file that \p Program names in the end. Empty if there is none.
static std::string resolveProgram(StringRef Program) {
  ErrorOr<std::string> Found = sys::findProgramByName(Program);
  SmallString<128> Real;
  return Found && !sys::fs::real_path(*Found, Real) ? Real.str().str() : "";
}

bool nvptx_ext::isCcache(StringRef Program) {
  return sys::path::filename(resolveProgram(Program)) == "ccache";
}

/// sccache also takes the place of a compiler by a hard link.
static bool isSccache(StringRef Program) {
  std::string Real = resolveProgram(Program);
  return sys::path::filename(Real) == "sccache" ||
         sys::fs::equivalent(Real, resolveProgram("sccache"));
}

/// As ccache tells compilers apart: by the size and the time of their file.
static std::string describeOwnBuild(const WrapOptions &Options) {
  // Under Python, our code is in a library.
  Dl_info Place;
  sys::fs::file_status File;
  if (Options.Own.size() > 1 &&
      dladdr(reinterpret_cast<void *>(&describeOwnBuild), &Place) != 0)
    consumeError(errorCodeToError(sys::fs::status(Place.dli_fname, File)));
  else
    consumeError(errorCodeToError(sys::fs::status(Options.Own[0], File)));
  return formatv("{0} {1}", File.getSize(),
                 sys::toTimeT(File.getLastModificationTime()));
}

Error nvptx_ext::runThroughCcache(const WrapOptions &Options, StringRef Folder,
                                  Arguments Command) {
  Arguments Wrap = Options.getCommand("wrap");
  std::string Key = (Folder + "/key").str();
  if (Error E =
          writeFile(Key, describeOwnBuild(Options) + " " +
                             join(drop_begin(Wrap, Options.Own.size()), " ")))
    return E;
  Expected<SubprocessResult> UsersFiles = runQuietly(
      {resolveProgram(Command[0]), "--get-config", "extra_files_to_hash"});
  if (!UsersFiles)
    return UsersFiles.takeError();
  setVariable("CCACHE_EXTRAFILES",
              Key + ":" + StringRef(UsersFiles->Messages).trim());
  // ccache would split a path at its spaces, so it gets only a name.
  constexpr StringLiteral Prefix = "nvptx-ext-wrap";
  if (Error E = writeScript(Folder, Prefix, Wrap))
    return E;
  setVariable("PATH", Folder + ":" + getVariable("PATH"));
  setVariable("CCACHE_PREFIX", Prefix);
  return runTool(Command);
}

/// sccache runs nvcc's tools itself, in a server, where they would not meet our
/// stand-ins.
Expected<Arguments> nvptx_ext::bypassSccache(Arguments Command) {
  if (Command.size() > 1 && sys::path::filename(Command[0]) == "sccache")
    Command.erase(Command.begin());
  if (!isSccache(Command[0]) && !isCcache(Command[0]))
    return Command;
  std::string Path = getVariable("PATH");
  StringRef Name = sys::path::filename(Command[0]);
  for (StringRef Folder : split(Path, ':')) {
    ErrorOr<std::string> Next = sys::findProgramByName(Name, {Folder});
    if (Next && !isSccache(*Next) && !isCcache(*Next)) {
      Command[0] = *Next;
      return Command;
    }
  }
  return makeError("{0} is a link to a cache, and the PATH has no other {1}",
                   Command[0], Name);
}
