//===- RegisterFile.cpp - The registers of PTX, as values of IR -----------===//

#include "Import/PTX/RegisterFile.h"
#include "IR/Asm.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

/// LLVM has no 8-bit register, so a byte goes through one of 16 bits.
static unsigned getCarryingBits(const PTXValue &Register) {
  return Register.Bits == 8 ? 16 : Register.Bits;
}

static std::string getMove(const PTXValue &Register, StringRef ForByte) {
  return Register.Bits == 8   ? ForByte.str()
         : Register.Bits == 1 ? "mov.pred"
                              : "mov.b" + utostr(Register.Bits);
}

Value *RegisterFile::read(const PTXValue &Register) {
  AsmCall Move =
      callAsm(B, AsmKind::Volatile,
              getMove(Register, "cvt.u16.u8") + " $0, " + Register.Text + ";",
              B.getIntNTy(getCarryingBits(Register)));
  return B.CreateTrunc(Move.Results[0], B.getIntNTy(Register.Bits));
}

bool RegisterFile::write(const PTXValue &Register, Value *V) {
  callAsm(B, AsmKind::Volatile,
          getMove(Register, "cvt.u8.u16") + " " + Register.Text + ", $0;", {},
          B.CreateZExt(V, B.getIntNTy(getCarryingBits(Register))));
  return true;
}
