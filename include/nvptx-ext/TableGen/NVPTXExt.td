//===- NVPTXExt.td - All records of nvptx-ext --------------*- tablegen -*-===//
//
// The records make up a small target of their own, so that LLVM's TableGen
// backends generate instruction descriptors and a printer for them.
//
//===----------------------------------------------------------------------===//

include "llvm/TableGen/SearchableTable.td"
include "llvm/Target/Target.td"

include "Flags.td"
include "Targets.td"
include "Formats.td"
include "Forms.td"
include "Spellings.td"

include "CvtForm.td"
include "Conversions.td"
include "Upgrades.td"
include "Headers.td"
include "WordMath.td"
include "Remainders.td"
include "Standard.td"
include "Math.td"
include "Specification.td"

include "Features.td"
include "Rules.td"
include "NVVMRules.td"
include "Products.td"
include "FP8Arithmetic.td"
include "Statements.td"
include "Replacements.td"
include "Respellings.td"
include "Emulations.td"
include "CopyEmulations.td"
include "IntrinsicsAsPTX.td"
include "WMMA.td"
include "LLVMVersion.td"
defm : InOrder<NVVMRules # RulesOfThisRelease>;

def NVPTXExtInstrInfo : InstrInfo;
def NVPTXExt : Target { let InstructionSet = NVPTXExtInstrInfo; }
