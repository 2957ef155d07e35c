; A backend that we cannot extend gives an error, and no PTX that assembles.
; REQUIRES: selector, ptxas
; DEFINE: %{run} = test-odd-backends %s

; RUN: not %{run} no-hook 2> %t.errors > %t.ptx
; RUN: FileCheck %s --check-prefix=NO-HOOK < %t.errors
; NO-HOOK: error: {{.*}}this NVPTX pipeline was built without its passes, so frem would be inexact; build the pipeline with TargetMachine::addPassesToEmitFile
; RUN: grep nvptx_ext_reported_an_error %t.ptx && not %assemble cat %t.ptx

; RUN: not %{run} other-header -nvptx-ext-ptx=9.2 2>&1 | FileCheck %s --check-prefix=HEADER
; HEADER: error: {{.*}}cannot set PTX 9.2, because this backend does not print the usual .version line
; That header is fine without the option, and so is a pipeline that prints nothing.
; RUN: %{run} other-header
; RUN: %llc -mcpu=sm_90 -nvptx-ext-ptx=9.2 -filetype=null %s -o %t

target triple = "nvptx64-nvidia-cuda"

define float @wrap(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}
