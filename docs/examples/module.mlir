// The functions of kernel.mlir, compiled within MLIR:
//
//   mlir-opt module.mlir --load-pass-plugin=NVPTXExt.so -nvptx-ext-emulate \
//     --convert-gpu-to-nvvm --gpu-module-to-binary=format=isa

module attributes {gpu.container_module} {
  gpu.module @kernels [#nvvm.target<chip = "sm_75", features = "+ptx63">] {
    llvm.func @wrap(%x: f32, %y: f32) -> f32 {
      %r = arith.remf %x, %y : f32
      llvm.return %r : f32
    }

    llvm.func @to_tf32(%x: f32) -> i32 {
      %r = nvvm.convert.float.to.tf32 %x {rnd = #nvvm.fp_rnd_mode<rn>}
      llvm.return %r : i32
    }
  }
}
