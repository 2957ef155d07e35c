; Full debug info assembles with every PTX version. Stock LLVM's needs 7.5.
; REQUIRES: ptxas
; RUN: not %assemble llc -mcpu=sm_80 %s -o - 2>&1 | FileCheck %s --check-prefix=STOCK
; STOCK: requires PTX ISA .version 7.5

; All but the tables stays as it is.
; RUN: sed 's/FullDebug/&, nameTableKind: None/' %s | llc -mcpu=sm_80 -o %t.expected
; RUN: %ptx -mcpu=sm_80 %s | diff - %t.expected
; RUN: %lower -mcpu=sm_80 %s | llc -mcpu=sm_80 | diff - %t.expected
; RUN: sed 's/FullDebug/&, nameTableKind: GNU/' %s | %ptx -mcpu=sm_80 | diff - %t.expected

; RUN: llc -mcpu=sm_80 -mattr=+ptx75 %s -o %t.expected
; RUN: %ptx -mcpu=sm_80 -mattr=+ptx75 %s | diff - %t.expected

target triple = "nvptx64-nvidia-cuda"

@count = addrspace(1) global i32 0, !dbg !7

define void @set(i32 %n) !dbg !3 {
    #dbg_value(i32 %n, !5, !DIExpression(), !4)
  store i32 %n, ptr addrspace(1) @count, !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "a frontend", emissionKind: FullDebug, globals: !{!7})
!1 = !DIFile(filename: "kernel.py", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "set", scope: !0, file: !1, line: 2, type: !DISubroutineType(types: !{null, !6}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 3, column: 5, scope: !3)
!5 = !DILocalVariable(name: "n", arg: 1, scope: !3, file: !1, line: 2, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "count", scope: !0, file: !1, line: 1, type: !6, isDefinition: true)
