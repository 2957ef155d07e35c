# Usage: add_objects(NAME SOURCE...)
function(add_objects name)
  add_library(${name} OBJECT ${ARGN})
  add_dependencies(${name} NVPTXExtTableGen)
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD_CODE_AFTER_INCLUDE "#undef DEBUG_TYPE"
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(${name} PRIVATE NVPTXExtInternals)
endfunction()

add_library(NVPTXExtInternals INTERFACE)
target_include_directories(NVPTXExtInternals INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(NVPTXExtInternals SYSTEM INTERFACE
  ${PROJECT_BINARY_DIR}/include/nvptx-ext/TableGen)
target_link_libraries(NVPTXExtInternals INTERFACE NVPTXExtLLVMHeaders)
target_compile_definitions(NVPTXExtInternals INTERFACE NVPTX_EXT_VERSION="${PROJECT_VERSION}")

# A new source file needs no line here.
file(GLOB_RECURSE core CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  CodeGen/*.cpp Import/*.cpp IR/*.cpp Ops/*.cpp Passes/*.cpp Target/*.cpp Verify/*.cpp)
file(GLOB api CONFIGURE_DEPENDS API/*.cpp Retarget/*.cpp)
list(REMOVE_ITEM core CodeGen/Machine.cpp ${NVPTX_EXT_UNUSED_SOURCES})

# The plugin and the libraries share the first. The plugin's host may lack what the second calls.
add_objects(NVPTXExtCore ${core})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Device/Library.ll)
file(READ Device/Library.ll device_library)
file(CONFIGURE OUTPUT Device/DeviceLibrary.inc CONTENT "R\"ir(@device_library@)ir\"" @ONLY)
target_include_directories(NVPTXExtCore SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Device)
add_objects(NVPTXExtAPI ${api} CodeGen/Machine.cpp Compat/FatalHandler.cpp)

add_objects(NVPTXExtEntryPoints Hosts/Plugin/CheckHost.cpp Hosts/Plugin/LlcHooks.cpp Hosts/Plugin/Plugin.cpp)

# The static library has the C++ and the C interface; the shared one exports only C's.
add_library(NVPTXExt STATIC $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtAPI>)
add_library(NVPTXExtC SHARED $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtAPI>)
target_link_libraries(NVPTXExt INTERFACE ${NVPTX_EXT_LLVM_LIBS})
target_link_libraries(NVPTXExtC PUBLIC ${NVPTX_EXT_LLVM_LIBS})
target_compile_features(NVPTXExt INTERFACE cxx_std_17)
set_target_properties(NVPTXExtC PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON
  SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library NVPTXExt NVPTXExtC)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(${library} SYSTEM INTERFACE "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
endforeach()

# The plugin links no LLVM: it uses the one in the process that loads it.
add_library(NVPTXExtPlugin MODULE
  $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtEntryPoints>)
target_link_libraries(NVPTXExtPlugin PRIVATE ${CMAKE_DL_LIBS})
# Some toolchains bind at once by default. Hosts/Plugin/CheckHost.cpp says why we do not.
target_link_options(NVPTXExtPlugin PRIVATE LINKER:-z,lazy)
set_target_properties(NVPTXExtPlugin PROPERTIES PREFIX "" OUTPUT_NAME NVPTXExt)

# The Python package holds the command too, but for its main function.
file(GLOB command CONFIGURE_DEPENDS Hosts/Command/[A-Z]*.cpp Wrap/*.cpp)
add_objects(NVPTXExtCommand ${command})
add_subdirectory(Wrap)
target_include_directories(NVPTXExtCommand SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Wrap)
add_executable(nvptx-ext Hosts/Command/main.cpp $<TARGET_OBJECTS:NVPTXExtCommand>)
target_link_libraries(nvptx-ext PRIVATE NVPTXExt NVPTXExtInternals)
set_target_properties(nvptx-ext PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

foreach(target NVPTXExt NVPTXExtC NVPTXExtPlugin)
  add_library(NVPTXExt::${target} ALIAS ${target})
endforeach()

# Like NVPTXExt.so, this uses the MLIR and the LLVM of the process that loads it.
find_path(NVPTX_EXT_MLIR_INCLUDE_DIR mlir/Pass/Pass.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NVPTX_EXT_MLIR_INCLUDE_DIR AND LLVM_VERSION_MAJOR EQUAL 22 AND PROJECT_IS_TOP_LEVEL)
  add_library(NVPTXExtMLIR MODULE Hosts/MLIR/ArithBuilder.cpp Hosts/MLIR/ConvertArith.cpp Target/Formats.cpp)
  add_dependencies(NVPTXExtMLIR NVPTXExtTableGen)
  target_link_libraries(NVPTXExtMLIR PRIVATE NVPTXExtInternals)
  # Its names clash with LLVM's, which Formats.cpp uses.
  set_source_files_properties(Target/Formats.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(NVPTXExtMLIR PROPERTIES PREFIX "")
endif()

# Usage: link_own_llvm(TARGET EXPORTS_MAP)    For a library that any process can load.
function(link_own_llvm target exports)
  target_sources(${target} PRIVATE
    $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtAPI> $<TARGET_OBJECTS:NVPTXExtLibNVVM>)
  target_link_libraries(${target} PRIVATE NVPTXExtInternals ${NVPTX_EXT_STATIC_LLVM_LIBS})
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--version-script=${exports} LINKER:--gc-sections,--as-needed,--no-undefined,--strip-all)
  # In conda-forge's LLVM, GNU ld 2.40 would relax the push of an address into a call of it.
  target_link_options(${target} PRIVATE LINKER:--no-relax)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
endfunction()

if(PROJECT_IS_TOP_LEVEL AND TARGET LLVMNVPTXCodeGen)
  add_objects(NVPTXExtLibNVVM Hosts/LibNVVM/LibNVVM.cpp Hosts/LibNVVM/Program.cpp)
  # With the name and the version of NVIDIA's library, in a folder of its own.
  add_library(nvvm SHARED)
  link_own_llvm(nvvm ${CMAKE_CURRENT_SOURCE_DIR}/Hosts/LibNVVM/exports.map)
  set_target_properties(nvvm PROPERTIES SOVERSION 4 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/nvvm)
  add_subdirectory(Python)
elseif(SKBUILD)
  message(FATAL_ERROR "The Python package needs LLVM's static libraries, which ${LLVM_DIR} lacks.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(libraries DEPENDS nvptx-ext NVPTXExtPlugin NVPTXExt NVPTXExtC
    $<TARGET_NAME_IF_EXISTS:NVPTXExtMLIR> $<TARGET_NAME_IF_EXISTS:nvvm>)
endif()
