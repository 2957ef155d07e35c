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
  Asm/AdoptAsm.cpp
  Asm/AsmForms.cpp
  Asm/AsmLexer.cpp
  Asm/AsmParser.cpp
  Asm/AsmTranslator.cpp
  Backend/HostTarget.cpp
  Backend/LowerPass.cpp
  Backend/OptimizerPipeline.cpp
  Backend/VersionRequest.cpp
  Check/CheckCalls.cpp
  Check/CheckGlobals.cpp
  Check/CheckMemory.cpp
  Check/CheckSignatures.cpp
  Convert/ConversionFamilies.cpp
  Convert/ConversionPlan.cpp
  Convert/Converter.cpp
  Convert/Elements.cpp
  Convert/EmulateFixedPoint.cpp
  Convert/EmulateScaled.cpp
  Convert/EmulateStochastic.cpp
  Convert/EmulateWide.cpp
  Convert/FoldConversion.cpp
  Convert/FoldRelu.cpp
  Convert/LongAccesses.cpp
  Convert/LowerConversion.cpp
  Convert/NarrowToMiniFloat.cpp
  Convert/NibbleVectors.cpp
  Convert/OperandFacts.cpp
  Convert/Scattered.cpp
  Convert/WidenMiniFloat.cpp
  Convert/WordMath.cpp
  Headers/HeaderCalls.cpp
  Headers/Interpreter.cpp
  Headers/Probes.cpp
  IR/Carrier.cpp
  IR/ConstantFold.cpp
  IR/Diagnostic.cpp
  IR/Emulation.cpp
  IR/Intrinsics.cpp
  IR/Loading.cpp
  IR/NVVMChecker.cpp
  IR/NVVMIntrinsics.cpp
  IR/Scalarize.cpp
  IR/Typos.cpp
  Math/Approximations.cpp
  Math/LibDevice.cpp
  Math/MathFamily.cpp
  MC/BlockWriter.cpp
  MC/InstPrinter.cpp
  Remainder/FoldRemainder.cpp
  Remainder/LowerRemainder.cpp
  Remainder/RemainderFamily.cpp
  Remainder/RemainderReduction.cpp
  Remainder/RemainderSequence.cpp
  Standard/ArbitraryFormat.cpp
  Standard/Elementary.cpp
  Standard/IntegerConversion.cpp
  Standard/RoundedArithmetic.cpp
  Standard/Rounding.cpp
  Standard/Variants.cpp
  Target/Family.cpp
  Target/Formats.cpp
  Target/Forms.cpp
  Target/Legality.cpp
  Target/MathFunctions.cpp
  Target/NVVMRules.cpp
  Target/OffloadArch.cpp
  Target/PTXTarget.cpp
  Target/PTXVersion.cpp
  Target/Spellings.cpp
  Target/Toolkit.cpp
  Target/Vocabulary.cpp
  Transforms/Adopt.cpp
  Transforms/Annotate.cpp
  Transforms/DeferErrors.cpp
  Transforms/ErrorCall.cpp
  Transforms/Families.cpp
  Transforms/FoldCalls.cpp
  Transforms/Guards.cpp
  Transforms/InlineAsm.cpp
  Transforms/LinkLibDevice.cpp
  Transforms/Lower.cpp
  Transforms/Mistakes.cpp
  Transforms/NameTables.cpp
  Transforms/NVVMOperands.cpp
  Transforms/Unsupported.cpp)

add_objects(NVPTXExtAPI
  API/ApplyOptions.cpp
  API/Assemble.cpp
  API/Builder.cpp
  API/CAPI.cpp
  API/CCompile.cpp
  API/Compile.cpp
  API/CompileOptions.cpp
  API/DiagnosticLog.cpp
  API/Extension.cpp
  API/FatalErrors.cpp
  API/Support.cpp
  API/TargetSpec.cpp
  Backend/Machine.cpp
  Compat/FatalHandler.cpp)

add_objects(NVPTXExtEntryPoints Plugin/CheckHost.cpp Plugin/LlcHooks.cpp Plugin/Plugin.cpp)
target_compile_definitions(NVPTXExtEntryPoints PRIVATE NVPTX_EXT_VERSION="${PROJECT_VERSION}")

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
# Some toolchains bind at once by default. Plugin/CheckHost.cpp says why we do not.
target_link_options(NVPTXExtPlugin PRIVATE LINKER:-z,lazy)
set_target_properties(NVPTXExtPlugin PROPERTIES PREFIX "" OUTPUT_NAME NVPTXExt)

foreach(target NVPTXExt NVPTXExtC NVPTXExtPlugin)
  add_library(NVPTXExt::${target} ALIAS ${target})
endforeach()

# Like NVPTXExt.so, this uses the MLIR and the LLVM of the process that loads it.
find_path(NVPTX_EXT_MLIR_INCLUDE_DIR mlir/Pass/Pass.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NVPTX_EXT_MLIR_INCLUDE_DIR AND LLVM_VERSION_MAJOR EQUAL 22 AND PROJECT_IS_TOP_LEVEL)
  add_library(NVPTXExtMLIR MODULE MLIR/ArithBuilder.cpp MLIR/ConvertArith.cpp Target/Formats.cpp)
  add_dependencies(NVPTXExtMLIR NVPTXExtTableGen)
  target_link_libraries(NVPTXExtMLIR PRIVATE NVPTXExtInternals)
  target_compile_definitions(NVPTXExtMLIR PRIVATE NVPTX_EXT_VERSION="${PROJECT_VERSION}")
  # Its names clash with LLVM's, which Formats.cpp uses.
  set_source_files_properties(Target/Formats.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(NVPTXExtMLIR PROPERTIES PREFIX "")
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(Python)
  add_custom_target(libraries DEPENDS NVPTXExtPlugin NVPTXExt NVPTXExtC $<TARGET_NAME_IF_EXISTS:NVPTXExtMLIR>)
endif()
