// LLVM's math intrinsics compile inside MLIR too, which links no libdevice for them.
// REQUIRES: newest-llvm, mlir, libdevice
// DEFINE: %{compile} = mlir-opt %s --load-pass-plugin=%plugin --gpu-module-to-binary=format=isa -o %t.mlir
// RUN: %{compile} -nvptx-ext-libdevice=%libdevice
// RUN: %extract-ptx %t.mlir | %unfuse > %t.ptx
// RUN: ptx-run %t.ptx exponential 1 | grep '^2.718281'
// RUN: ptx-run --type=f64 %t.ptx power 9 0.5 | grep '^3 '

// RUN: not %{compile} -nvptx-ext-libdevice=none 2>&1 | FileCheck %s
// CHECK: in function exponential: llvm.exp{{.*}} libdevice

module attributes {gpu.container_module} {
  gpu.module @kernels [#nvvm.target<chip = "sm_80", features = "+ptx70">] {
    llvm.func @exponential(%x: f32) -> f32 {
      %r = llvm.intr.exp(%x) : (f32) -> f32
      llvm.return %r : f32
    }

    llvm.func @power(%x: f64, %y: f64) -> f64 {
      %r = llvm.intr.pow(%x, %y) : (f64, f64) -> f64
      llvm.return %r : f64
    }
  }
}
