find_package(Threads REQUIRED)
add_subdirectory(Programs)

add_executable(test-host Unit/Host.cpp)
target_link_libraries(test-host PRIVATE NVPTXExt)

if(NVPTX_EXT_ROUTE STREQUAL selector)
  add_executable(test-odd-backends Unit/OddBackends.cpp)
  target_link_libraries(test-odd-backends PRIVATE NVPTXExt NVPTXExtLLVMHeaders)
endif()

add_executable(test-formats Unit/Formats.cpp)
target_link_libraries(test-formats PRIVATE NVPTXExt NVPTXExtInternals)

add_executable(test-jit Unit/JIT.cpp)
target_link_libraries(test-jit PRIVATE NVPTXExt NVPTXExtInternals Threads::Threads)

add_executable(test-fatal Unit/Fatal.cpp)
target_link_libraries(test-fatal PRIVATE NVPTXExt NVPTXExtInternals Threads::Threads)

add_executable(example-frontend ../docs/examples/frontend/frontend.cpp)
target_link_libraries(example-frontend PRIVATE NVPTXExt)

add_executable(test-frontend-kernels Unit/FrontendKernels.cpp)
target_link_libraries(test-frontend-kernels PRIVATE ConversionReference)

add_executable(test-block-example Unit/BlockExample.cpp)
target_link_libraries(test-block-example PRIVATE ConversionReference)

add_executable(test-requirements Unit/Requirements.cpp)
target_link_libraries(test-requirements PRIVATE NVPTXExt NVPTXExtInternals)

add_executable(test-unused-emulations Unit/UnusedEmulations.cpp)
target_link_libraries(test-unused-emulations PRIVATE NVPTXExt NVPTXExtInternals)

add_executable(test-folding Unit/Folding.cpp)
target_link_libraries(test-folding PRIVATE NVPTXExt NVPTXExtInternals ConversionReference)

add_executable(test-random-calls Unit/RandomCalls.cpp)
target_link_libraries(test-random-calls PRIVATE IntrinsicProbes)

foreach(source Unit/capi.c Unit/flags.c Unit/program.c Compatibility/Inputs/version1.c)
  cmake_path(GET source STEM name)
  add_executable(test-${name} ${source})
  set_target_properties(test-${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(test-${name} PRIVATE -pedantic-errors)
  target_link_libraries(test-${name} PRIVATE NVPTXExtC)
endforeach()

add_library(mock-driver SHARED Unit/MockDriver.cpp)
target_include_directories(mock-driver PRIVATE Programs/gpu-check)
target_link_libraries(mock-driver PRIVATE PTXExec)
set_target_properties(mock-driver PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mock)

find_package(Python3 3.9 COMPONENTS Interpreter)
find_program(NVPTX_EXT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
set(NVPTX_EXT_CUDA "" CACHE PATH
    "A CUDA 13 toolkit for the tests; by default that of utils/dev, or of the ptxas on PATH")
set(NVPTX_EXT_LEGACY_CUDA "" CACHE PATH
    "A CUDA 12 toolkit, for targets below sm_75; by default that of utils/dev")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

if(NVPTX_EXT_LIT AND Python3_FOUND)
  add_custom_target(check-nvptx-ext
    COMMAND ${NVPTX_EXT_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR}
    USES_TERMINAL)
else()
  add_custom_target(check-nvptx-ext
    COMMAND ${CMAKE_COMMAND} -E echo "The tests need Python 3 and lit. Install them, then run cmake again."
    COMMAND ${CMAKE_COMMAND} -E false)
endif()
get_directory_property(test_programs BUILDSYSTEM_TARGETS)
get_directory_property(tools DIRECTORY Programs BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM test_programs check-nvptx-ext)
if(TARGET NVPTXExtMLIR)
  add_dependencies(check-nvptx-ext NVPTXExtMLIR)
endif()
if(TARGET NVPTXExtPython AND LLVM_VERSION_MAJOR EQUAL 22)
  set_target_properties(NVPTXExtPythonNVVM PROPERTIES EXCLUDE_FROM_ALL OFF)
  add_dependencies(check-nvptx-ext NVPTXExtPythonNVVM nvvm)
endif()
add_dependencies(check-nvptx-ext NVPTXExtPlugin nvptx-ext nvptx-ext-reference cuda-run ${tools} ${test_programs})
