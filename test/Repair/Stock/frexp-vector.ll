; Repair: repairExponents
; The optimizer crashes on a frexp of a shuffled vector.
; RUN: not --crash opt -mcpu=sm_80 -O2 %s -o /dev/null
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x41000000 --type=f64 --result=f32 = 0.5
define float @f(<2 x float> %floats) {
  %chosen = shufflevector <2 x float> %floats, <2 x float> poison, <2 x i32> zeroinitializer
  %both = call { <2 x float>, <2 x i32> } @llvm.frexp(<2 x float> %chosen)
  %fractions = extractvalue { <2 x float>, <2 x i32> } %both, 0
  %r = extractelement <2 x float> %fractions, i32 0
  ret float %r
}
