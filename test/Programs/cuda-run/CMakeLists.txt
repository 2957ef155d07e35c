set(folder ${PROJECT_BINARY_DIR}/lib/cuda-run)

# The tests link the archive where a program has the static runtime.
file(GLOB sources CONFIGURE_DEPENDS [A-Z]*.cpp)
add_library(CUDARunStatic STATIC ${sources})
target_link_libraries(CUDARunStatic PUBLIC PTXExec Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(CUDARunStatic PROPERTIES OUTPUT_NAME cuda-run UNITY_BUILD OFF
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden ARCHIVE_OUTPUT_DIRECTORY ${folder})

add_library(CUDARun SHARED $<TARGET_OBJECTS:CUDARunStatic>)
target_link_libraries(CUDARun PRIVATE CUDARunStatic)
# Its calls of its own functions must not reach the program's.
target_link_options(CUDARun PRIVATE LINKER:-Bsymbolic,--exclude-libs=ALL)
set_target_properties(CUDARun PROPERTIES OUTPUT_NAME cuda-run LIBRARY_OUTPUT_DIRECTORY ${folder})

add_executable(cuda-run cuda-run.cpp)

# These are empty. They have the names and the symbol versions that programs ask for.
file(CONFIGURE OUTPUT empty.c CONTENT "typedef int Empty;\n")
foreach(name cudart.so.12 cudart.so.13 cuda.so.1)
  file(CONFIGURE OUTPUT ${name}.map CONTENT "lib${name} {};\n")
  add_library(cuda-run-${name} SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
  target_link_libraries(cuda-run-${name} PRIVATE -Wl,--no-as-needed CUDARun)
  target_link_options(cuda-run-${name} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  set_target_properties(cuda-run-${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX "" LIBRARY_OUTPUT_DIRECTORY ${folder})
  add_dependencies(cuda-run cuda-run-${name})
endforeach()
