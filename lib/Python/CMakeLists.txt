# The library of the Python package: the C API with an LLVM of its own.

set(package ${PROJECT_BINARY_DIR}/python/nvptx_ext)
add_library(NVPTXExtPython SHARED EXCLUDE_FROM_ALL Extras.cpp $<TARGET_OBJECTS:NVPTXExtCommand>)
link_own_llvm(NVPTXExtPython ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(NVPTXExtPython PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
install(TARGETS NVPTXExtPython LIBRARY DESTINATION nvptx_ext COMPONENT python EXCLUDE_FROM_ALL)

# That library has libNVVM's functions too. A wheel cannot hold a symbolic link, so this empty
# library stands for one: dlsym also searches what a library depends on.
file(CONFIGURE OUTPUT empty.c CONTENT "typedef int Empty;\n")
add_library(NVPTXExtPythonNVVM MODULE EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
target_link_libraries(NVPTXExtPythonNVVM PRIVATE -Wl,--no-as-needed NVPTXExtPython)
# cuda.bindings takes a library that is loaded already, if it has the name of NVIDIA's.
target_link_options(NVPTXExtPythonNVVM PRIVATE LINKER:-soname,libnvvm.so.4)
set_target_properties(NVPTXExtPythonNVVM PROPERTIES OUTPUT_NAME nvvm
  LIBRARY_OUTPUT_DIRECTORY ${package}/nvvm BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/..)
install(TARGETS NVPTXExtPythonNVVM LIBRARY DESTINATION nvptx_ext/nvvm COMPONENT python EXCLUDE_FROM_ALL)

install(DIRECTORY startup/ DESTINATION . COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)

# With these, the package can be imported from the build folder.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/nvptx_ext nvptx_ext/*.py)
configure_file(startup/_nvptx_ext_startup.py ${PROJECT_BINARY_DIR}/python/_nvptx_ext_startup.py COPYONLY)
foreach(source IN LISTS sources)
  configure_file(nvptx_ext/${source} ${package}/${source} COPYONLY)
endforeach()
