//===- Generator.h - A random program, for a GPU or for the host *- C++ -*-===//
//
// A program has no undefined behaviour. Where LLVM leaves bits unspecified, the
// program replaces them before they can be seen.
//
//===----------------------------------------------------------------------===//

#ifndef PROGRAM_CHECK_GENERATOR_H
#define PROGRAM_CHECK_GENERATOR_H

#include "Choices.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

namespace fuzz {

/// The bytes that each thread reads, and that it may write.
constexpr unsigned InputBytes = 1024, OutputBytes = 16384;
/// The size of the buffers in which a thread moves and updates numbers.
constexpr unsigned BufferBytes = 192;
constexpr unsigned NumThreads = 64;

/// The value of the kernel's byval parameter, which is one such buffer.
std::vector<uint8_t> getParameterBytes();

/// One value that a program stores in its output.
struct Observation {
  unsigned Offset, Size;
};

/// Builds `void thread(ptr input, ptr output, ptr parameter)`, and for a GPU
/// the kernel `all` that calls it. Both versions of a seed store the same
/// bytes.
class Generator {
public:
  /// With \p Only, just the observation of that number is stored.
  Generator(llvm::Module &M, uint64_t Seed, bool IsForHost,
            std::optional<unsigned> Only);
  std::vector<Observation> run();

private:
  struct Number {
    llvm::Value *V;
    /// Whether the bits of its NaNs are unspecified, as after arithmetic.
    bool HasLooseNaNs = false;
    /// One bit for each element that is poison.
    uint32_t Poison = 0;
    bool IsUsed = false;
  };

  // In Generator.cpp: the numbers that are at hand.
  void add(Number N) { Pool.push_back({N.V, N.HasLooseNaNs, N.Poison}); }
  /// One of the pool that \p Fits, or else a new one of the type \p Otherwise.
  Number pick(llvm::function_ref<bool(llvm::Type *)> Fits,
              llvm::Type *Otherwise);
  Number pick(llvm::Type *T);
  Number pickAny();
  Number pickInteger();
  Number pickFloat();
  llvm::Value *loadInput(llvm::Type *T);
  /// Replaces the poison elements.
  Number withoutPoison(Number N);
  /// Makes all bits of \p N specified.
  llvm::Value *settle(Number N);
  llvm::Value *toBits(llvm::Value *V);
  void observe(Number N);
  void addKernel();

  // In Arithmetic.cpp.
  void computeIntegers();
  void callIntegerIntrinsic();
  void shiftAndExtend();
  void shiftWithGuard();
  void computeFloats();
  void changeSign();
  void useExponent();
  void compareAndSelect();
  void convert();
  void convertNarrowFloats();
  llvm::Value *callConversion(llvm::Value *X, llvm::Type *Element,
                              llvm::StringRef From, llvm::StringRef To);
  llvm::Value *flush(llvm::Value *X, llvm::DenormalMode::DenormalModeKind Kind);
  llvm::Value *asOperand(Number N);
  void addResult(llvm::Value *V, uint32_t Poison);

  // In Movement.cpp.
  void reinterpret();
  void shuffle();
  void moveElement();
  void readVariable();
  void passThroughCall();
  void passThroughMemory();
  void overlapAccesses();
  void branchOrLoop();
  llvm::Value *buildAggregate(llvm::Type *T);
  void addParts(llvm::Value *V);
  llvm::Value *conceal(llvm::Value *V);
  llvm::Value *createSlot(llvm::Type *T);

  // In Memory.cpp.
  void moveBetweenBuffers();
  void updateAtomically();
  void pollInput();
  llvm::Value *getOwnPart(unsigned Space);
  llvm::Value *pickBuffer();
  llvm::Value *chooseBuffer();
  llvm::Value *pickPlace(llvm::Value *Buffer, unsigned Bytes);
  void addBuffer(llvm::Value *Buffer);

  llvm::Module &M;
  Choices Random;
  const bool IsForHost;
  const std::optional<unsigned> Only;
  llvm::IRBuilder<llvm::NoFolder> B;
  llvm::Function *Thread;
  /// That of float. The host's version flushes by itself.
  llvm::DenormalMode Denormals;
  std::vector<Number> Pool;
  std::vector<Observation> Observations;
};

/// 1 for a scalar.
unsigned getLength(const llvm::Type *T);

} // namespace fuzz

#endif // PROGRAM_CHECK_GENERATOR_H
