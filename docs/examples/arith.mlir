// Narrow floats in nothing but arith, through the standard GPU pipeline:
//
//   mlir-opt arith.mlir --load-pass-plugin=NVPTXExtMLIR.so --load-pass-plugin=NVPTXExt.so \
//     --pass-pipeline='builtin.module(nvptx-ext-convert-arith,gpu-lower-to-nvvm-pipeline{cubin-chip=sm_80 cubin-features=+ptx70 cubin-format=isa})'

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // Rounds a float to fp8, and back.
    func.func @through_fp8(%x: f32) -> f32 {
      %code = arith.truncf %x : f32 to f8E4M3FN
      %r = arith.extf %code : f8E4M3FN to f32
      return %r : f32
    }

    // An exact remainder.
    func.func @wrap(%x: f32, %y: f32) -> f32 {
      %r = arith.remf %x, %y : f32
      return %r : f32
    }

    // Each thread widens one MXFP4 block.
    gpu.func @dequantize(%codes: memref<?xvector<4xi32>>, %scales: memref<?xf8E8M0FNU>,
                         %out: memref<?xvector<32xbf16>>) kernel {
      %i = gpu.thread_id x
      %words = memref.load %codes[%i] : memref<?xvector<4xi32>>
      %block = vector.bitcast %words : vector<4xi32> to vector<32xf4E2M1FN>
      %scale = memref.load %scales[%i] : memref<?xf8E8M0FNU>
      %each = vector.broadcast %scale : f8E8M0FNU to vector<32xf8E8M0FNU>
      %r = arith.scaling_extf %block, %each
          : vector<32xf4E2M1FN>, vector<32xf8E8M0FNU> to vector<32xbf16>
      memref.store %r, %out[%i] : memref<?xvector<32xbf16>>
      gpu.return
    }
  }
}
