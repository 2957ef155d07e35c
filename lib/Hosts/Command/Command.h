//===- Command.h - The program nvptx-ext ------------------------*- C++ -*-===//

#ifndef NVPTX_EXT_HOSTS_COMMAND_COMMAND_H
#define NVPTX_EXT_HOSTS_COMMAND_COMMAND_H

#include "Wrap/System.h"

namespace nvptx_ext {

/// Returns the exit status. \p Own are the words that start this program.
/// \p Toolkits are further folders that may hold ptxas or libdevice.
int runCommand(const Arguments &Own, const Arguments &Given,
               const Arguments &Toolkits = {});

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOSTS_COMMAND_COMMAND_H
