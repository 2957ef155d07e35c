# Finds the LLVM that will host the extension, and defines:
#   NVPTXExtLLVMHeaders         what it takes to compile against that LLVM
#   NVPTX_EXT_LLVM_LIBS         what a program that hosts the library links
#   NVPTX_EXT_STATIC_LLVM_LIBS  the same, even if LLVM has a shared library
#   NVPTX_EXT_UNUSED_SOURCES    the files of lib/ that are for another release
#   NVPTX_EXT_ROUTE             selector or ir

set(supported_majors 22 21 19)
# Ask for a version only without LLVM_DIR: find_package would discard an LLVM_DIR
# that has another.
foreach(major IN LISTS supported_majors)
  if(NOT LLVM_DIR)
    find_package(LLVM ${major}.1 CONFIG QUIET HINTS /usr/lib/llvm-${major})
  endif()
endforeach()
find_package(LLVM CONFIG QUIET)
if(NOT LLVM_VERSION_MAJOR IN_LIST supported_majors)
  list(JOIN supported_majors ", " names)
  message(FATAL_ERROR
    "nvptx-ext needs one of LLVM ${names}. Run utils/dev build, which installs one, "
    "or pass -DLLVM_DIR=<prefix>/lib/cmake/llvm.")
endif()
if(NOT "NVPTX" IN_LIST LLVM_TARGETS_TO_BUILD)
  message(FATAL_ERROR "The LLVM in ${LLVM_DIR} has no NVPTX backend.")
endif()
message(STATUS "Using LLVM ${LLVM_PACKAGE_VERSION} from ${LLVM_DIR}")

set(NVPTX_EXT_ROUTE ir)
set(NVPTX_EXT_UNUSED_SOURCES CodeGen/NoCodeGenPipeline.cpp)
if(LLVM_VERSION_MAJOR LESS 21)
  set(NVPTX_EXT_UNUSED_SOURCES
    CodeGen/CodeGenPipeline.cpp CodeGen/StreamFilter.cpp CodeGen/Streamer.cpp
    CodeGen/ISel/DelegatingSelector.cpp CodeGen/ISel/Selector.cpp
    CodeGen/MC/DelegatingPrinter.cpp CodeGen/MC/InstrTable.cpp)
  message(STATUS "nvptx-ext uses the IR route, because this LLVM has no hook in its backend")
elseif(LLVM_ENABLE_ASSERTIONS)
  message(STATUS "nvptx-ext uses the IR route, because this LLVM has assertions, "
                 "and with them NVPTX rejects opcodes that it does not know")
else()
  set(NVPTX_EXT_ROUTE selector)
endif()

separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
add_library(NVPTXExtLLVMHeaders INTERFACE)
target_include_directories(NVPTXExtLLVMHeaders SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
option(NVPTX_EXT_ASSERTIONS "Check our assertions even if LLVM has none" OFF)
# By default NDEBUG is as LLVM has it: some of its symbols depend on that.
# No RTTI: one binary then loads in hosts built with and without it.
target_compile_options(NVPTXExtLLVMHeaders INTERFACE
  ${llvm_definitions} $<IF:$<OR:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>,$<BOOL:${NVPTX_EXT_ASSERTIONS}>>,-UNDEBUG,-DNDEBUG>
  -fno-rtti -fno-exceptions)
target_compile_definitions(NVPTXExtLLVMHeaders INTERFACE
  NVPTX_EXT_USES_SELECTOR=$<STREQUAL:${NVPTX_EXT_ROUTE},selector>)

llvm_map_components_to_libnames(NVPTX_EXT_STATIC_LLVM_LIBS NVPTX IRReader Linker ObjCopy Option Passes)
if(LLVM_LINK_LLVM_DYLIB)
  set(NVPTX_EXT_LLVM_LIBS LLVM)
else()
  set(NVPTX_EXT_LLVM_LIBS ${NVPTX_EXT_STATIC_LLVM_LIBS})
endif()
