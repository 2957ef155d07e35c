; Code that uses nothing of ours compiles to the same bytes as without the
; plugin. These are the things for which NVPTX's selector keeps state.
; REQUIRES: selector
; DEFINE: %{flags} =
; DEFINE: %{same} = llc %{flags} %s -o %t.stock && %ptx %{flags} %s | diff %t.stock -

; REDEFINE: %{flags} = -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -O0
; RUN: %{same}
; REDEFINE: %{flags} = -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -O3
; RUN: %{same}
; REDEFINE: %{flags} = -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100a -compile-twice
; RUN: %{same}

; First, so that the stock selector is primed without optimization.
define float @unoptimized(float %x, float %y) noinline optnone {
  %m = fmul contract float %x, %y
  %r = fadd contract float %m, %x
  ret float %r
}

define float @flushed(float %x, float %y) "denormal-fp-math-f32"="preserve-sign" {
  %m = fmul contract float %x, %y
  %a = fadd contract float %m, %x
  %r = fdiv afn float %a, %y
  ret float %r
}

define float @approximate(float %x, float %y) {
  %r = frem afn float %x, %y
  ret float %r
}

define <2 x double> @fast(<2 x double> %x, <2 x double> %y) {
  %r = frem fast <2 x double> %x, %y
  ret <2 x double> %r
}

define ptx_kernel void @scopes(ptr %p, ptr noalias readonly %q) {
  %a = load atomic i32, ptr %p syncscope("block") acquire, align 4
  fence syncscope("cluster") seq_cst
  %b = load i32, ptr %q
  %c = call i32 asm "add.s32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  %d = call i32 @llvm.nvvm.f2tf32.rna(float 1.0)
  %e = xor i32 %c, %d
  store atomic i32 %e, ptr %p syncscope("device") release, align 4
  ret void
}
