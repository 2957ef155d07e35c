//===- SystemCalls.h - The functions that a driver defines ------*- C++ -*-===//

#ifndef PTX_EXEC_SYSTEMCALLS_H
#define PTX_EXEC_SYSTEMCALLS_H

#include "Memory.h"

namespace ptx {

/// Runs one call by \p Thread, and returns its result.
using SystemCall = uint64_t (*)(Memory &Variables, unsigned Thread,
                                const std::vector<uint64_t> &Arguments);

/// Null if \p Name is not modelled.
SystemCall findSystemCall(const std::string &Name);

} // namespace ptx

#endif // PTX_EXEC_SYSTEMCALLS_H
