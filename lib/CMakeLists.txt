# One set of objects goes into both the plugin and the library.
add_library(NVPTXExtObjects OBJECT
  Convert/Converter.cpp
  Convert/Elements.cpp
  Convert/EmulateMiniFloat.cpp
  Convert/EmulateWide.cpp
  Convert/WordMath.cpp
  Host/Carrier.cpp
  Host/CodeGenPipeline.cpp
  Host/DelegatingSelector.cpp
  Host/HostTarget.cpp
  Host/InstrTable.cpp
  Host/OptimizerPipeline.cpp
  IR/ConstantFold.cpp
  IR/Diagnostic.cpp
  IR/Intrinsics.cpp
  IR/NVVMIntrinsics.cpp
  IR/Spelling.cpp
  ISel/Selector.cpp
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
  Transforms/AdoptLibCalls.cpp
  Transforms/Annotate.cpp
  Transforms/DeferErrors.cpp
  Transforms/ErrorCall.cpp
  Transforms/FoldConversion.cpp
  Transforms/Lower.cpp
  Transforms/LowerConversion.cpp
  Transforms/LowerRemainder.cpp
  Transforms/NibbleCasts.cpp
  Transforms/UpgradeConversions.cpp)
add_dependencies(NVPTXExtObjects NVPTXExtTableGen)
set_target_properties(NVPTXExtObjects PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(NVPTXExtObjects PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(NVPTXExtObjects SYSTEM PUBLIC
  ${PROJECT_BINARY_DIR}/include/nvptx-ext/TableGen)
target_link_libraries(NVPTXExtObjects PUBLIC NVPTXExtLLVMHeaders)

add_library(NVPTXExt STATIC $<TARGET_OBJECTS:NVPTXExtObjects>)
target_include_directories(NVPTXExt INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(NVPTXExt SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(NVPTXExt INTERFACE ${NVPTX_EXT_LLVM_LIBS})

# The plugin links no LLVM: it uses the one in the process that loads it.
add_library(NVPTXExtPlugin MODULE Host/LlcVerifier.cpp Plugin/Plugin.cpp)
target_link_libraries(NVPTXExtPlugin PRIVATE NVPTXExtObjects)
set_target_properties(NVPTXExtPlugin PROPERTIES
  PREFIX ""
  OUTPUT_NAME NVPTXExt
  CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(NVPTXExtPlugin PRIVATE NVPTX_EXT_VERSION="${PROJECT_VERSION}")
