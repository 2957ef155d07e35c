//===- Parser.h - The parts of the parser -----------------------*- C++ -*-===//

#ifndef PTX_EXEC_PARSER_H
#define PTX_EXEC_PARSER_H

#include "Function.h"
#include "TensorCore.h"

namespace ptx {

const OpcodeTable &getOpcodes();

/// The new value of an atomic, from the old one and the operands.
using Update = std::function<uint64_t(uint64_t Old, uint64_t B, uint64_t C)>;
/// For an \p Operator such as "add", and a \p Type such as ".f32". Null if
/// there is none.
Update findUpdate(const std::string &Operator, const std::string &Type,
                  bool Flushes);

/// The parts of a mnemonic that have not been taken yet.
class ModifierSet {
public:
  explicit ModifierSet(const std::string &Mnemonic);

  /// Takes one of \p Choices. Empty if the mnemonic has none.
  std::string take(std::initializer_list<std::string_view> Choices);
  /// The same, but it throws if there is none.
  std::string require(std::initializer_list<std::string_view> Choices);
  /// The first that is left.
  std::string takeAny() { return Parts.empty() ? "" : take({Parts.front()}); }
  Space takeSpace();
  /// Drops the scope too: races are looked for within one block.
  Ordering takeOrdering();
  /// There are no caches. Returns whether an operand gives a policy.
  bool dropCacheHints();
  /// Throws unless all parts have been taken.
  void finish() const;

  /// The first part, and the last with its dot.
  std::string Stem, Type;

private:
  std::string Mnemonic;
  std::vector<std::string> Parts;
};

/// Takes the modifiers that say how a matrix product sums.
DotProduct takeDotProduct(ModifierSet &Parts, unsigned SM,
                          const MatrixType &Element, const MatrixType &Sum);

/// Reads one definition into a function. A callee gets a parser of its own.
class Parser : Lexer {
public:
  Parser(const File &Source, const std::string &Name, Function &F,
         const Parser *Caller = nullptr);
  void parse();

private:
  /// A .param of a .func or of a call. It lives in registers.
  struct Parameter {
    Declaration Shape;
    std::vector<Register> Words;
  };
  /// What stands in the brackets of an access.
  struct Address {
    const Parameter *InRegisters = nullptr;
    Register Base = 0;
    int64_t Offset = 0;
  };

  Register addRegister(uint64_t Value = Unspecified) {
    F.Registers.push_back(Value);
    return F.Registers.size() - 1;
  }
  void parseHeader();
  void parseBody();
  void parseBlock();
  void keepGuard(size_t First);
  void parseRegisters(const std::string &Type);
  void parseInstruction(const std::string &Mnemonic);
  void parseBranch(const std::string &Mnemonic);
  void parseIndexedBranch(const std::string &Mnemonic);
  void parseMove(const std::string &Mnemonic);
  void parseArithmetic(const std::string &Mnemonic);
  /// \p Width is that of a literal, if the operand is one.
  Register parseOperand(unsigned Width = 64);
  std::vector<Register> parseVector(unsigned Width = 64);

  // In ParseAccesses.cpp.
  Parameter &parseParameter();
  void parseVariable(Space Where);
  /// The address of the variable or the parameter \p Name, if there is one.
  std::optional<uint64_t> findAddress(const std::string &Name);
  /// With \p Coordinates, those may follow the address of a tensor map.
  Address parseAddress(std::vector<Register> *Coordinates = nullptr);
  /// A load names its registers first, and a store its address.
  std::pair<std::vector<Register>, Address> parseValuesAndAddress(bool IsLoad);
  void parseAccess(const std::string &Mnemonic);
  void accessParameter(bool IsLoad, Register Value, const Address &At,
                       unsigned Bytes, unsigned Alignment);
  void accessMemory(bool IsLoad, Register Value, Space Where, const Address &At,
                    unsigned Bytes, unsigned Alignment, Ordering Order = {});
  void parseBulkStore(ModifierSet &Parts);
  void parseHint(const std::string &Mnemonic);
  void parseCall();
  /// The first of \p Arguments is the result, if \p HasResult.
  void emitSystemCall(const std::string &Callee, bool HasResult,
                      const std::vector<const Parameter *> &Arguments);

  // In ParseAtomics.cpp.
  void parseAtomic(const std::string &Mnemonic);

  // In ParseMemoryBarriers.cpp.
  void parseMemoryBarrier(const std::string &Mnemonic);
  void parseArrivalOfCopies(const std::string &Mnemonic);

  // In ParseBulkCopies.cpp.
  void parseBulkCopy(const std::string &Mnemonic);
  void parseBulkGroup(const std::string &Mnemonic);
  void parseMapChange(const std::string &Mnemonic);

  // In ParseClusters.cpp.
  void parseRank(const std::string &Mnemonic);
  void parseClusterBarrier(ModifierSet &Parts);
  void parseLaunchControl(const std::string &Mnemonic);

  // In ParseCollectives.cpp.
  /// Waits for the lanes \p Members, and orders their accesses to memory.
  void emitWarpSync(Register Members);
  void parseBarrier(const std::string &Mnemonic);
  void parseCollective(const std::string &Mnemonic);
  /// Waits for all 32 lanes, and returns a register with each one's result.
  Register emitForWholeWarp(
      const std::function<uint64_t(const Sources &, unsigned Lane)> &Compute);

  // In ParseProducts.cpp.
  /// A list of \p Size registers, and the comma behind it.
  std::vector<Register> parseFragment(size_t Size);
  void parseVoltaProduct();
  void parseProduct(const std::string &Mnemonic);

  // In ParseWMMA.cpp.
  void parseWMMA(const std::string &Mnemonic);
  void parseFragmentAccess(ModifierSet &Parts, const std::string &Shape);
  void parseFragmentProduct(ModifierSet &Parts, const std::string &Shape);

  // In ParseCopies.cpp.
  void parseMatrixAccess(const std::string &Mnemonic);
  void parseTransposition(const std::string &Mnemonic);
  void parseAsyncCopy(const std::string &Mnemonic);

  Instruction &emit(Instruction::Kind Does);
  void emit(Opcode Op, Register Result, std::array<Register, 4> Operands);
  void emitWithCarry(const std::string &Mnemonic, Register Result,
                     std::array<Register, 4> Operands);
  void extendSign(Register Value, unsigned Width);
  void extract(Register Result, Register From, unsigned Shift, unsigned Width);
  void insert(Register Into, Register From, unsigned Shift, unsigned Width);

  const File &Source;
  const std::string Name;
  Function &F;
  const Parser *Caller;
  std::map<std::string, Parameter> Parameters;
  /// The result, if there is one, and then the parameters.
  std::vector<Parameter *> Signature;
  std::vector<std::map<std::string, Register>> Scopes;
  std::map<Register, unsigned> Widths;
  /// A register of 128 bits is two.
  std::map<Register, Register> UpperHalves;
  std::map<std::string, uint64_t> Addresses;
  std::vector<std::pair<size_t, std::string>> Unresolved;
  /// The labels of each .branchtargets.
  std::map<std::string, std::vector<std::string>> BranchTables;
  std::vector<size_t> Returns;
  /// Stands for the operand _.
  std::optional<Register> Sink;
  /// The flag that .cc sets.
  std::optional<Register> Carry;
  /// The guard and the cost of the statement that is being read.
  Instruction Current;
  /// A pragma may say that the next load needs only these bytes.
  uint64_t UsedBytes = ~0ULL;
};

} // namespace ptx

#endif // PTX_EXEC_PARSER_H
