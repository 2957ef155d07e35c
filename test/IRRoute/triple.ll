; Without a triple, opt drops -mcpu. The pass must not then leave frem as it is.
; RUN: not %lower -mcpu=sm_80 %s -disable-output 2>&1 | FileCheck %s -DWHY='no target triple'
; RUN: not %lower -mtriple=unknown %s -disable-output 2>&1 | FileCheck %s -DWHY='the unknown triple unknown'
; CHECK: error: {{.*}} nvptx-ext-lower cannot tell the target, because the module has [[WHY]]; pass -mtriple=nvptx64-nvidia-cuda, or name the GPU as in nvptx-ext-lower<cpu=sm_90>

; Both ways out work.
; DEFINE: %{run} = %assemble llc -march=nvptx64 -mcpu=sm_80 | ptx-run - f 1e9 7 | FileCheck %s --check-prefix=VALUE
; RUN: %lower -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 %s | %{run}
; RUN: opt -load-pass-plugin=%plugin '-passes=nvptx-ext-lower<cpu=sm_80>' %s | %{run}
; So does -march, which overrides a triple.
; RUN: %lower -mtriple=x86_64-linux-gnu -march=nvptx64 -mcpu=sm_80 %s | %{run}
; VALUE: {{^}}6 (0x40C00000)

; A module with nothing for us needs no triple.
; RUN: sed s/frem/fdiv/ %s | %lower -disable-output

define float @f(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}
