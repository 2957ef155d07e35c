# wrap carries the host part as text, since the user's compiler builds it.
file(GLOB files CONFIGURE_DEPENDS HostPart/*)
list(APPEND files ${PROJECT_SOURCE_DIR}/include/nvptx-ext/TensorMap.h
  ${PROJECT_SOURCE_DIR}/lib/Device/BlockStateSize.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} contents)
  string(APPEND entries "{\"${name}\", R\"file(${contents})file\"},\n")
endforeach()
file(CONFIGURE OUTPUT HostPartFiles.inc CONTENT "@entries@" @ONLY)

# Only so that our warnings and linters see it.
add_library(NVPTXExtHostPart OBJECT HostPart/HostPart.cpp)
set_target_properties(NVPTXExtHostPart PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_include_directories(NVPTXExtHostPart PRIVATE ${PROJECT_SOURCE_DIR}/include/nvptx-ext ../Device)
