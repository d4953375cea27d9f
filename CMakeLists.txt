cmake_minimum_required(VERSION 3.22)
project(tfconfig VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "one catalogue of optional features for Bazel and CMake")

option(TFCONFIG_TESTS "Build the tests" OFF)
option(TFCONFIG_WERROR "Treat compiler warnings as errors" OFF)
option(TFCONFIG_STATIC "Link libraries statically where archives exist" ON)
option(TFCONFIG_STATIC_LIBC "Link the C library too, for a program that runs on any Linux" OFF)
option(TFCONFIG_BATCHES "Compile the sources of a folder together" ON)
set(TFCONFIG_YAML_SOURCE "" CACHE PATH "The source of yaml-cpp, to compile in for a faster program")
set(TFCONFIG_LIBRARY_SOURCES "" CACHE PATH "The sources of all libraries, to compile and not find them")
set(TFCONFIG_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF) # gnu++20 defines a macro named `linux`.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/dependencies.cmake)
if(TFCONFIG_SANITIZERS)
  include(cmake/sanitizers.cmake)
endif()
include(cmake/compile_time.cmake)
include(cmake/generated.cmake)

add_library(tfconfig_warnings INTERFACE)
target_compile_options(tfconfig_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TFCONFIG_WERROR}>:-Werror>)
# GCC 12 reports overlaps in std::string's operator+ that cannot happen (GCC bug 105329).
target_compile_options(tfconfig_warnings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

# A layer is a folder. Each links only the layer below it.
function(add_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(tfconfig_${folder} STATIC ${sources})
  target_include_directories(tfconfig_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(tfconfig_${folder} PRIVATE tfconfig_warnings ${ARGN})
endfunction()

add_layer(engine ${YAML_TARGET} cadical re2::re2 utfcpp Threads::Threads
  PUBLIC tfconfig_generated ${ABSEIL_TARGETS})
target_compile_definitions(tfconfig_engine PUBLIC TFCONFIG_VERSION="${PROJECT_VERSION}")
add_layer(emitters PUBLIC tfconfig_engine)
add_layer(service beast PUBLIC tfconfig_emitters)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(tfconfig ${cli_sources})
target_link_libraries(tfconfig PRIVATE tfconfig_service tfconfig_warnings CLI11::CLI11 tfconfig_allocator)

compile_in_batches(tfconfig_engine ${COMMON_HEADERS})
compile_in_batches(tfconfig_emitters)
compile_in_batches(tfconfig_service)
compile_in_batches(tfconfig)
if(WIN32)
  include(cmake/windows.cmake)
elseif(TFCONFIG_STATIC_LIBC)
  target_link_options(tfconfig PRIVATE -static-pie)
endif()

include(cmake/install.cmake)

if(TFCONFIG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
