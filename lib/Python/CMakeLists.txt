# The library of the Python package: the C API with an LLVM of its own.

if(NOT TARGET LLVMNVPTXCodeGen)
  if(SKBUILD)
    message(FATAL_ERROR "The Python package needs LLVM's static libraries, which ${LLVM_DIR} lacks.")
  endif()
  return()
endif()

add_library(NVPTXExtPython MODULE EXCLUDE_FROM_ALL
  Vocabulary.cpp $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtAPI>)
target_link_libraries(NVPTXExtPython PRIVATE NVPTXExtInternals ${NVPTX_EXT_STATIC_LLVM_LIBS})
target_link_options(NVPTXExtPython PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER:--gc-sections,--as-needed,--no-undefined,--strip-all)
set(package ${PROJECT_BINARY_DIR}/python/nvptx_ext)
set_target_properties(NVPTXExtPython PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${package}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS NVPTXExtPython LIBRARY DESTINATION nvptx_ext COMPONENT python EXCLUDE_FROM_ALL)

# With these, the package can be imported from the build folder.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/nvptx_ext nvptx_ext/*.py)
foreach(source IN LISTS sources)
  configure_file(nvptx_ext/${source} ${package}/${source} COPYONLY)
endforeach()
