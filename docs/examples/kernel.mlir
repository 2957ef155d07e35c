// An exact arith.remf, and a conversion that sm_75 lacks. Through llc:
//
//   mlir-opt kernel.mlir --convert-arith-to-llvm | mlir-translate --mlir-to-llvmir \
//     | nvptx-ext-llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -nvptx-ext-emulate

llvm.func @wrap(%x: f32, %y: f32) -> f32 {
  %r = arith.remf %x, %y : f32
  llvm.return %r : f32
}

llvm.func @to_tf32(%x: f32) -> i32 {
  %r = nvvm.convert.float.to.tf32 %x {rnd = #nvvm.fp_rnd_mode<rn>}
  llvm.return %r : i32
}
