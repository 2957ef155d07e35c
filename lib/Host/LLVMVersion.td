//===- LLVMVersion.td - What differs between releases ------*- tablegen -*-===//

#ifdef LLVM_22
defm : RemapAllTargetPseudoPointerOperands<B64>;
#endif

// These rules follow those of NVVMRules.td, which are for the newest release.
defvar RulesOfThisRelease = []<Rule>;
