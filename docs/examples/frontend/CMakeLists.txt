cmake_minimum_required(VERSION 3.21)
project(frontend C CXX)

# With -DNVPTX_EXT_GIT=<url>, nvptx-ext is built here. Otherwise it is installed,
# and found through CMAKE_PREFIX_PATH.
if(NVPTX_EXT_GIT)
  include(FetchContent)
  FetchContent_Declare(NVPTXExt GIT_REPOSITORY ${NVPTX_EXT_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(NVPTXExt)
else()
  find_package(NVPTXExt REQUIRED)
endif()

add_executable(frontend frontend.cpp)
target_link_libraries(frontend PRIVATE NVPTXExt::NVPTXExt)
