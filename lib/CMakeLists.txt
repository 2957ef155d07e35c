# Usage: add_objects(NAME SOURCE...)
function(add_objects name)
  add_library(${name} OBJECT ${ARGN})
  add_dependencies(${name} NVPTXExtTableGen)
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(${name} PRIVATE NVPTXExtInternals)
endfunction()

add_library(NVPTXExtInternals INTERFACE)
target_include_directories(NVPTXExtInternals INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(NVPTXExtInternals SYSTEM INTERFACE
  ${PROJECT_BINARY_DIR}/include/nvptx-ext/TableGen)
target_link_libraries(NVPTXExtInternals INTERFACE NVPTXExtLLVMHeaders)

# What the plugin and the libraries share.
add_objects(NVPTXExtCore
  ${NVPTX_EXT_HOST_SOURCES}
  Convert/Converter.cpp
  Convert/Elements.cpp
  Convert/EmulateMiniFloat.cpp
  Convert/EmulateScaled.cpp
  Convert/EmulateStochastic.cpp
  Convert/EmulateWide.cpp
  Convert/WordMath.cpp
  Host/Carrier.cpp
  Host/HostTarget.cpp
  Host/LowerPass.cpp
  Host/OptimizerPipeline.cpp
  Host/VersionRequest.cpp
  IR/ConstantFold.cpp
  IR/Diagnostic.cpp
  IR/Intrinsics.cpp
  IR/Loading.cpp
  IR/NVVMChecker.cpp
  IR/NVVMIntrinsics.cpp
  IR/Spelling.cpp
  MC/BlockWriter.cpp
  MC/InstPrinter.cpp
  MC/RemainderReduction.cpp
  MC/RemainderSequence.cpp
  Target/ConversionPlan.cpp
  Target/Forms.cpp
  Target/Legality.cpp
  Target/NVVMRules.cpp
  Target/OffloadArch.cpp
  Target/PTXTarget.cpp
  Target/PTXVersion.cpp
  Transforms/AdoptLibCalls.cpp
  Transforms/Annotate.cpp
  Transforms/DeferErrors.cpp
  Transforms/ErrorCall.cpp
  Transforms/FoldCalls.cpp
  Transforms/FoldRelu.cpp
  Transforms/Guards.cpp
  Transforms/InlineAsm.cpp
  Transforms/Lower.cpp
  Transforms/LowerConversion.cpp
  Transforms/LowerRemainder.cpp
  Transforms/NibbleCasts.cpp
  Transforms/UpgradeConversions.cpp)

add_objects(NVPTXExtAPI
  API/Builder.cpp
  API/CAPI.cpp
  API/Compile.cpp
  API/Extension.cpp
  API/Support.cpp
  API/TargetSpec.cpp
  Host/Machine.cpp)

add_objects(NVPTXExtEntryPoints Host/LlcHooks.cpp Plugin/Plugin.cpp)
target_compile_definitions(NVPTXExtEntryPoints PRIVATE NVPTX_EXT_VERSION="${PROJECT_VERSION}")

# The static library has the C++ and the C interface; the shared one exports only C's.
add_library(NVPTXExt STATIC $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtAPI>)
add_library(NVPTXExtC SHARED $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtAPI>)
target_link_libraries(NVPTXExt INTERFACE ${NVPTX_EXT_LLVM_LIBS})
target_link_libraries(NVPTXExtC PUBLIC ${NVPTX_EXT_LLVM_LIBS})
target_compile_features(NVPTXExt INTERFACE cxx_std_17)
set_target_properties(NVPTXExtC PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
foreach(library NVPTXExt NVPTXExtC)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(${library} SYSTEM INTERFACE "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
endforeach()

# The plugin links no LLVM: it uses the one in the process that loads it. See
# Plugin/CheckHost.cpp for why it does so through weak symbols.
add_library(NVPTXExtPluginCode STATIC
  $<TARGET_OBJECTS:NVPTXExtCore> $<TARGET_OBJECTS:NVPTXExtEntryPoints>)
set_target_properties(NVPTXExtPluginCode PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Plugin)
add_custom_command(TARGET NVPTXExtPluginCode POST_BUILD
  COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=_Z*4llvm* $<TARGET_FILE:NVPTXExtPluginCode>
  VERBATIM)
add_library(NVPTXExtPlugin MODULE Plugin/CheckHost.cpp)
target_link_libraries(NVPTXExtPlugin PRIVATE NVPTXExtLLVMHeaders
  -Wl,--whole-archive NVPTXExtPluginCode -Wl,--no-whole-archive)
set_target_properties(NVPTXExtPlugin PROPERTIES PREFIX "" OUTPUT_NAME NVPTXExt)

foreach(target NVPTXExt NVPTXExtC NVPTXExtPlugin)
  add_library(NVPTXExt::${target} ALIAS ${target})
endforeach()
