; Repair: repairExponents
; The optimizer crashes on a frexp of a select of vectors.
; RUN: not --crash opt -mcpu=sm_80 -O2 %s -o /dev/null
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 8 = 0.5
define float @f(float %x) {
  %floats = insertelement <2 x float> zeroinitializer, float %x, i32 0
  %positive = fcmp ogt <2 x float> %floats, zeroinitializer
  %chosen = select <2 x i1> %positive, <2 x float> %floats, <2 x float> splat (float 3.0)
  %both = call { <2 x float>, <2 x i32> } @llvm.frexp(<2 x float> %chosen)
  %fractions = extractvalue { <2 x float>, <2 x i32> } %both, 0
  %r = extractelement <2 x float> %fractions, i32 0
  ret float %r
}
