//===- CallEmulation.h - A statement as a call of its function --*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_CALLEMULATION_H
#define NVPTX_EXT_IMPORT_PTX_CALLEMULATION_H

#include "Import/PTX/Catalogue.h"
#include "Import/PTX/DeviceLibrary.h"
#include "Import/PTX/RegisterFile.h"

namespace nvptx_ext {

/// Reads the sources of the emulated \p Statement, calls its function, and
/// writes its results. The caller sees to its guard and its fences.
///
/// The error completes "cannot be emulated, because".
llvm::Error callEmulation(llvm::IRBuilderBase &B, const Rewrite &Statement,
                          const BlockSupport &Support, RegisterFile &Registers,
                          DeviceLibrary &Library);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_CALLEMULATION_H
