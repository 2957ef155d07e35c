include(${LLVM_CMAKE_DIR}/TableGen.cmake)
set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
set(LLVM_TARGET_DEFINITIONS NVPTXExt.td)

add_custom_command(OUTPUT Flags.td
  COMMAND ${CMAKE_C_COMPILER} -E -P -x c ${CMAKE_CURRENT_SOURCE_DIR}/Flags.td.in -o Flags.td
  DEPENDS Flags.td.in ../Flags.h
  VERBATIM)

set(options -DLLVM_${LLVM_VERSION_MAJOR}
            DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/Flags.td
            EXTRA_INCLUDES ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/lib/Compat ${LLVM_INCLUDE_DIRS})
tablegen(LLVM NVPTXExtGenAsmWriter.inc -gen-asm-writer ${options})
tablegen(LLVM NVPTXExtGenInstrInfo.inc -gen-instr-info ${options})
tablegen(LLVM NVPTXExtGenRegisterInfo.inc -gen-register-info ${options})
tablegen(LLVM NVPTXExtGenTables.inc -gen-searchable-tables ${options})
set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/lib/Hosts/Command/Options.td)
tablegen(LLVM NVPTXExtGenOptions.inc -gen-opt-parser-defs ${options})
add_custom_target(NVPTXExtTableGen DEPENDS ${TABLEGEN_OUTPUT})
