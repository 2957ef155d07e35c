; RUN: %ptx -mcpu=sm_80 -pass-remarks=nvptx-ext %s 2> %t.remarks | FileCheck %s --check-prefix=SM80
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %ptx -mcpu=sm_90 %s | FileCheck %s --check-prefix=SM90

; The attribute outlives inlining into a function that lacks it.
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80

; A value that means off overrides the option. Any other value means on.
; DEFINE: %{off} = not %llc -mcpu=sm_80 -nvptx-ext-emulate -o %t.ptx 2>&1 | grep 'needs sm_89'
; RUN: sed 's/"nvptx-ext-emulate"/&="false"/' %s | %{off}
; RUN: sed 's/"nvptx-ext-emulate"/&="False"/' %s | %{off}
; RUN: sed 's/"nvptx-ext-emulate"/&="off"/' %s | %{off}
; RUN: sed 's/"nvptx-ext-emulate"/&="OFF"/' %s | %{off}
; RUN: sed 's/"nvptx-ext-emulate"/&="no"/' %s | %{off}
; RUN: sed 's/"nvptx-ext-emulate"/&="No"/' %s | %{off}
; RUN: sed 's/"nvptx-ext-emulate"/&="0"/' %s | %{off}
; RUN: sed 's/"nvptx-ext-emulate"/&="true"/' %s | %ptx -mcpu=sm_80
; RUN: sed 's/"nvptx-ext-emulate"/&="1"/' %s | %ptx -mcpu=sm_80
; RUN: sed 's/"nvptx-ext-emulate"/&="none"/' %s | %ptx -mcpu=sm_80

target triple = "nvptx64-nvidia-cuda"

declare i8 @llvm.nvvm.cvt.float.to.e4m3(float, i8, i8, i1)
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)

; REMARK: remark: {{.*}} emulated float to e4m3 (rn, satfinite) on sm_80; it is native with sm_89 and PTX 8.1, or sm_90 and PTX 7.8
; SM80-LABEL: ) saturating(
; SM80-NOT: e4m3
; SM90-LABEL: ) saturating(
; SM90: cvt.rn.satfinite.e4m3x2.f32
define i8 @saturating(float %x) "nvptx-ext-emulate" {
  %r = call i8 @llvm.nvvm.cvt.float.to.e4m3(float %x, i8 2, i8 1, i1 false)
  ret i8 %r
}

; Native pieces are used where they help.
; REMARK: remark: {{.*}} emulated float to e4m3 (rn) on sm_80; it is native on no target
; SM90-LABEL: ) overflowing(
; SM90: cvt.rn.satfinite.e4m3x2.f32
define i8 @overflowing(float %x) "nvptx-ext-emulate" {
  %r = call i8 @llvm.nvvm.cvt.float.to.e4m3(float %x, i8 2, i8 0, i1 false)
  ret i8 %r
}

; SM90-LABEL: ) clamped(
; SM90: cvt.rn.tf32.f32
define i32 @clamped(float %x) "nvptx-ext-emulate" {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 1, i1 false)
  ret i32 %r
}

define i8 @caller(float %x) {
  %r = call i8 @saturating(float %x)
  ret i8 %r
}
