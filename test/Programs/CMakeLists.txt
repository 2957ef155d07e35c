include(CheckCXXCompilerFlag)

# A file whose name starts with a small letter is a program.
file(GLOB executor CONFIGURE_DEPENDS ptx-exec/[A-Z]*.cpp copy-check/[A-Z]*.cpp
  product-check/[A-Z]*.cpp remainder-check/[A-Z]*.cpp)
add_library(PTXExec STATIC ${executor})
target_include_directories(PTXExec PUBLIC ptx-exec copy-check product-check remainder-check)
set_target_properties(PTXExec PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
# The tools run where they are built, and the long sweeps need the host's
# vector and fma instructions. Nothing else may be fused.
file(STRINGS ptx-exec/flags.txt flags)
separate_arguments(flags UNIX_COMMAND "${flags}")
target_compile_options(PTXExec PUBLIC ${flags})
check_cxx_compiler_flag(-march=native HAS_MARCH_NATIVE)
if(HAS_MARCH_NATIVE)
  target_compile_options(PTXExec PUBLIC -march=native)
endif()

foreach(tool ptx-compare ptx-launch ptx-run)
  add_executable(${tool} ptx-exec/${tool}.cpp)
  target_link_libraries(${tool} PRIVATE PTXExec)
endforeach()

add_subdirectory(cuda-run)

foreach(tool copy-check product-check remainder-check)
  add_executable(${tool} ${tool}/${tool}.cpp)
  target_link_libraries(${tool} PRIVATE PTXExec)
endforeach()

add_library(ConversionReference STATIC conversion-check/Conversion.cpp)
target_include_directories(ConversionReference PUBLIC conversion-check)
target_link_libraries(ConversionReference PUBLIC
  PTXExec NVPTXExtLLVMHeaders ${NVPTX_EXT_LLVM_LIBS})

add_executable(conversion-check conversion-check/Stochastic.cpp conversion-check/conversion-check.cpp)
target_link_libraries(conversion-check PRIVATE ConversionReference ${CMAKE_DL_LIBS})

add_executable(standard-check
  standard-check/ArithmeticCases.cpp
  standard-check/Cases.cpp
  standard-check/ConversionCases.cpp
  standard-check/MathCases.cpp
  standard-check/WriteIR.cpp
  standard-check/standard-check.cpp)
target_link_libraries(standard-check PRIVATE PTXExec NVPTXExt NVPTXExtInternals)

add_executable(gpu-check
  gpu-check/Conversions.cpp
  gpu-check/Copies.cpp
  gpu-check/Device.cpp
  gpu-check/Products.cpp
  gpu-check/Programs.cpp
  gpu-check/Remainders.cpp
  gpu-check/Run.cpp
  gpu-check/Standard.cpp
  gpu-check/gpu-check.cpp)
target_link_libraries(gpu-check PRIVATE PTXExec Threads::Threads ${CMAKE_DL_LIBS})

add_library(IntrinsicProbes STATIC
  intrinsic-sweep/Assembler.cpp
  intrinsic-sweep/Backend.cpp
  intrinsic-sweep/Probes.cpp)
target_include_directories(IntrinsicProbes PUBLIC intrinsic-sweep)
target_link_libraries(IntrinsicProbes PUBLIC NVPTXExt NVPTXExtInternals)

add_executable(intrinsic-sweep intrinsic-sweep/intrinsic-sweep.cpp)
target_link_libraries(intrinsic-sweep PRIVATE IntrinsicProbes)

if(LLVM_VERSION_MAJOR EQUAL 22)
  file(GLOB sources CONFIGURE_DEPENDS header-proof/*.cpp)
  add_executable(header-proof ${sources})
  target_link_libraries(header-proof PRIVATE PTXExec NVPTXExt NVPTXExtInternals)

  file(GLOB sources CONFIGURE_DEPENDS program-check/*.cpp)
  add_executable(program-check ${sources})
  target_link_libraries(program-check PRIVATE ConversionReference NVPTXExt)
  if(NOT NVPTX_EXT_LLVM_LIBS STREQUAL LLVM)
    llvm_map_components_to_libnames(jit OrcJIT native)
    target_link_libraries(program-check PRIVATE ${jit})
  endif()
endif()
