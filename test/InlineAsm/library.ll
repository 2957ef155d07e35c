; Each release of LLVM can use the device library, in asm that has a loop, a guard and memory.
; RUN: %ptx -mcpu=sm_75 -nvptx-ext-emulate %s | %expect %s
; RUN: %optimized -mcpu=sm_75 %s | %assemble llc -mcpu=sm_75 -o - | %expect %s

target triple = "nvptx64-nvidia-cuda"

; In each of three rounds, four lanes sum their numbers. The first adds that up, and counts.
; LAUNCH: rounds bf16:2=0 --block=4 = 18 3
define ptx_kernel void @rounds(ptr %sums) {
  call void asm sideeffect "{
    .reg .b32 lane, total, left; .reg .b16 h; .reg .pred first, more;
    mov.u32 lane, %laneid; setp.eq.u32 first, lane, 0; mov.u32 left, $1;
  again${:uid}:
    redux.sync.add.u32 total, lane, 15;
    cvt.rn.bf16.u32 h, total;
    @first red.add.noftz.bf16 [$0], h;
    mov.b16 h, 0x3F80;
    @first red.add.noftz.bf16 [$0+2], h;
    sub.u32 left, left, 1; setp.ne.u32 more, left, 0;
    @more bra again${:uid};
  }", "l,n,~{memory}"(ptr %sums, i32 3)
  ret void
}
