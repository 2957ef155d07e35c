//===- OptionTable.inc - An OptTable, in each LLVM release ------*- C++ -*-===//
//
// Defines OptionID and OptionTable from the output of -gen-opt-parser-defs,
// whose name is in the macro OPTIONS_FILE. It needs llvm and llvm::opt in scope.
//
//===----------------------------------------------------------------------===//

namespace {

enum OptionID {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include OPTIONS_FILE
#undef OPTION
};

#if LLVM_VERSION_MAJOR >= 21
#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include OPTIONS_FILE
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE
#define OPTION_STRINGS OptionStrTable, OptionPrefixesTable,
#else
#define PREFIX(Name, Value)                                                    \
  constexpr StringLiteral Name##Array[] = Value;                               \
  constexpr ArrayRef<StringLiteral> Name(Name##Array,                          \
                                         std::size(Name##Array) - 1);
#include OPTIONS_FILE
#undef PREFIX
#define OPTION_STRINGS
#endif

constexpr OptTable::Info InfoTable[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include OPTIONS_FILE
#undef OPTION
};

struct OptionTable : GenericOptTable {
  OptionTable() : GenericOptTable(OPTION_STRINGS InfoTable) {}
};

} // namespace

#undef OPTION_STRINGS
#undef OPTIONS_FILE
