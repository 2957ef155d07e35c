// A frontend that links nvptx-ext. It builds a 3xTF32 split and an MXFP4 block
// quantizer, and prints their PTX; or it compiles FILE.
//
//   frontend TARGET [FILE]

#include "nvptx-ext/Compile.h"
#include "nvptx-ext/Support.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace nvptx_ext;

static const ExitOnError Check("error: ");
static constexpr ConversionSpec ToE2M1 = {
    NumberFormat::Float, NumberFormat::E2M1, FPRoundingMode::ROUND_RN,
    SaturationMode::SATFINITE};

static Value *startFunction(IRBuilder<> &B, Module &M, StringRef Name,
                            Type *Result, Type *Parameter) {
  Function *F = Function::Create(FunctionType::get(Result, Parameter, false),
                                 Function::ExternalLinkage, Name, M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  return F->getArg(0);
}

/// x = big + small, nearly. Three tensor-core products of such parts come close
/// to one of floats.
static void buildSplit(Module &M) {
  IRBuilder<> B(M.getContext());
  auto *Parts = FixedVectorType::get(B.getInt32Ty(), 2);
  Value *X = startFunction(B, M, "split_3xtf32", Parts, B.getFloatTy());
  Value *Big = Check(createFloatToTF32(B, X, FPRoundingMode::ROUND_RZ));
  Value *Rest = B.CreateFSub(X, B.CreateBitCast(Big, X->getType()));
  Value *Small = Check(createFloatToTF32(B, Rest, FPRoundingMode::ROUND_RNA));
  B.CreateRet(B.CreateInsertElement(
      B.CreateInsertElement(Parts, Big, uint64_t{0}), Small, 1));
}

/// 32 finite floats become 32 e2m1 codes and the power of two that scales them.
static void buildQuantizer(Module &M) {
  constexpr unsigned BlockSize = 32;
  IRBuilder<> B(M.getContext());
  auto *Codes = FixedVectorType::get(B.getInt32Ty(), BlockSize / 8);
  auto *Block = StructType::get(Codes, B.getInt8Ty());
  Value *X = startFunction(B, M, "quantize_mxfp4", Block,
                           FixedVectorType::get(B.getFloatTy(), BlockSize));

  // The largest magnitude lands in e2m1's highest binade, which starts at 4.
  Value *Largest =
      B.CreateFPMaxReduce(B.CreateUnaryIntrinsic(Intrinsic::fabs, X));
  Value *Exponent = Check(createConversion(
      B, {NumberFormat::Float, NumberFormat::UE8M0, FPRoundingMode::ROUND_RZ},
      Largest));
  Value *Scale =
      B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Exponent, B.getInt8(2));
  Value *Inverse =
      Check(createConversion(B, {NumberFormat::UE8M0, NumberFormat::Float},
                             B.CreateSub(B.getInt8(254), Scale)));
  Value *Nibbles = Check(createConversion(
      B, ToE2M1, B.CreateFMul(X, B.CreateVectorSplat(BlockSize, Inverse))));

  Value *Result = B.CreateInsertValue(PoisonValue::get(Block),
                                      B.CreateBitCast(Nibbles, Codes), 0);
  B.CreateRet(B.CreateInsertValue(Result, Scale, 1));
}

static std::unique_ptr<MemoryBuffer> buildBitcode() {
  LLVMContext Ctx;
  Module M("kernels", Ctx);
  buildSplit(M);
  buildQuantizer(M);
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  return MemoryBuffer::getMemBufferCopy(Bitcode, M.getName());
}

int main(int Argc, char **Argv) {
  TargetSpec Target = Check(TargetSpec::create(Argc > 1 ? Argv[1] : ""));
  Target.setEmulation(true);
  if (Support FP4 = querySupport(ToE2M1, Target); FP4.Level != Support::Native)
    errs() << "note: fp4 is emulated, because " << FP4.Reason << '\n';

  std::unique_ptr<MemoryBuffer> Input =
      Argc > 2 ? Check(errorOrToExpected(MemoryBuffer::getFile(Argv[2])))
               : buildBitcode();
  Compilation Result = compile(*Input, Target);
  errs() << Result.Diagnostics;
  outs() << Result.PTX;
  return Result.PTX.empty();
}
