; An intrinsic that the target lacks is emulated as its statement of PTX would be.
; REQUIRES: newest-llvm
; RUN: %python %S/Inputs/emulated_calls.py > %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o %t.native.ptx
; RUN: %ptx -mcpu=sm_50 -mattr=+ptx70 -nvptx-ext-emulate %t.ll | ptx-compare %t.native.ptx - | grep '^88 of 88'
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate %t.ll | ptx-compare %t.native.ptx - | grep '^88 of 88'

; RUN: %ptx -mcpu=sm_100a -mattr=+ptx88 %s | %expect %s
; RUN: %ptx -mcpu=sm_75 -nvptx-ext-emulate %s | %expect %s
; RUN: %ptx -mcpu=sm_75 -nvptx-ext-emulate -O0 %s | %expect %s
; RUN: %optimized -mcpu=sm_75 %s | %assemble llc -mcpu=sm_75 -o - | %expect %s
; RUN: not %llc -mcpu=sm_75 %s -o %t 2>&1 | grep 'llvm.nvvm.redux.sync.add needs sm_80 .* or -nvptx-ext-emulate'

target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [512 x i8] undef, align 16

; The lanes have the numbers -1 to 30.
; LAUNCH: reduce s32:6 --block=32 = 464 -1 0 -1 0 1106247680
define ptx_kernel void @reduce(ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %x = sub i32 %lane, 1
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1)
  %min = call i32 @llvm.nvvm.redux.sync.min(i32 %x, i32 -1)
  %umin = call i32 @llvm.nvvm.redux.sync.umin(i32 %x, i32 -1)
  %umax = call i32 @llvm.nvvm.redux.sync.umax(i32 %x, i32 -1)
  %float = sitofp i32 %x to float
  %max = call float @llvm.nvvm.redux.sync.fmax.abs(float %float, i32 -1)
  %elected = call {i32, i1} @llvm.nvvm.elect.sync(i32 -1)
  %leads = extractvalue {i32, i1} %elected, 1
  br i1 %leads, label %store, label %end
store:
  %a = insertvalue {i32, i32, i32, i32, i32, float} poison, i32 %sum, 0
  %b = insertvalue {i32, i32, i32, i32, i32, float} %a, i32 %min, 1
  %c = insertvalue {i32, i32, i32, i32, i32, float} %b, i32 %umin, 2
  %d = insertvalue {i32, i32, i32, i32, i32, float} %c, i32 %umax, 3
  %e = insertvalue {i32, i32, i32, i32, i32, float} %d, i32 %lane, 4
  %f = insertvalue {i32, i32, i32, i32, i32, float} %e, float %max, 5
  store {i32, i32, i32, i32, i32, float} %f, ptr %out
  br label %end
end:
  ret void
}

; LAUNCH: copy x32:4=0x11111111,0x22222222 = 00000000 00000000 00333333 00000000
define ptx_kernel void @copy(ptr addrspace(1) %data) {
  call void @llvm.nvvm.griddepcontrol.wait()
  call void @llvm.nvvm.cp.async.cg.shared.global.16.s(ptr addrspace(3) @tile, ptr addrspace(1) %data, i32 11)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.wait.group(i32 0)
  ; ptxas rejects the name of a variable in its own st.bulk.
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %start = getelementptr i64, ptr addrspace(3) @tile, i32 %lane
  call void @llvm.nvvm.st.bulk.shared.cta(ptr addrspace(3) %start, i64 8, i64 0)
  %words = load <4 x i32>, ptr addrspace(3) @tile
  store <4 x i32> %words, ptr addrspace(1) %data
  ret void
}

; The second row of the matrix comes from lanes 4 to 7.
; LAUNCH: matrix u32:4 --block=32 = 4 5 6 7
define ptx_kernel void @matrix(ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %row = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %lane
  call void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) %row, i32 %lane)
  %words = load <4 x i32>, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i32 16)
  store <4 x i32> %words, ptr %out
  ret void
}
