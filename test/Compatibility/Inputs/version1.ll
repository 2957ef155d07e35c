target triple = "nvptx64-nvidia-cuda"

declare float @llvm.nvvm.fmod.f32(float, float, i8)
declare i8 @llvm.nvvm.cvt.float.to.e4m3(float, i8, i8, i1)
declare float @llvm.nvvm.cvt.e4m3.to.float.any.suffix(i8, i8 immarg, i8 immarg, i1 immarg)
declare bfloat @llvm.nvvm.cvt.scaled.e4m3.to.bfloat(i8, i8, i8, i8, i1)
declare <2 x bfloat> @llvm.nvvm.cvt.rs.float.to.bfloat(<2 x float>, i32, i8, i1)

define float @wrap(float %x, float %y) {
  %r = call float @llvm.nvvm.fmod.f32(float %x, float %y, i8 4)
  ret float %r
}

define float @quantize(float %x) "nvptx-ext-emulate" {
  %code = call i8 @llvm.nvvm.cvt.float.to.e4m3(float %x, i8 2, i8 1, i1 false)
  %r = call float @llvm.nvvm.cvt.e4m3.to.float.any.suffix(i8 %code, i8 0, i8 0, i1 false)
  ret float %r
}

define bfloat @scale(i8 %x, i8 %scale) "nvptx-ext-emulate"="true" {
  %r = call bfloat @llvm.nvvm.cvt.scaled.e4m3.to.bfloat(i8 %x, i8 %scale, i8 2, i8 0, i1 false)
  ret bfloat %r
}

define bfloat @dither(float %x, i32 %random) {
  %pair = insertelement <2 x float> zeroinitializer, float %x, i32 0
  %both = call <2 x bfloat> @llvm.nvvm.cvt.rs.float.to.bfloat(<2 x float> %pair, i32 %random, i8 0, i1 false) "nvptx-ext-emulate"
  %r = extractelement <2 x bfloat> %both, i32 0
  ret bfloat %r
}
