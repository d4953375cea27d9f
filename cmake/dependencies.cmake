# The libraries, as targets.

find_package(Threads REQUIRED)
add_library(tfconfig_allocator INTERFACE IMPORTED)

set(ABSEIL_TARGETS
  absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::statusor absl::str_format
  absl::strings)

# For libraries that ship no CMake package, or none with their headers alone.
function(import_headers name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} utf8cpp REQUIRED)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

if(TFCONFIG_LIBRARY_SOURCES)
  include(cmake/libraries_from_source.cmake)
else()
  include(cmake/installed_libraries.cmake)
endif()

import_headers(utfcpp utf8.h)
import_headers(beast boost/beast.hpp)
target_compile_definitions(beast INTERFACE BOOST_ASIO_NO_DEPRECATED)
if(WIN32)
  target_compile_definitions(beast INTERFACE BOOST_SYSTEM_USE_UTF8)
  target_link_libraries(beast INTERFACE ws2_32 mswsock)
endif()

# yaml-cpp makes several calls between its files for each byte that it reads. Compiled as one file,
# it has them inlined.
if(TFCONFIG_YAML_SOURCE)
  file(GLOB yaml_sources ${TFCONFIG_YAML_SOURCE}/src/*.cpp)
  list(FILTER yaml_sources EXCLUDE REGEX "/(convert|emit[a-z]*|memory|node[a-z_]*|parse)[.]cpp$")
  set(YAML_TARGET tfconfig_yaml)
  add_library(tfconfig_yaml STATIC ${yaml_sources})
  target_include_directories(tfconfig_yaml SYSTEM PUBLIC ${TFCONFIG_YAML_SOURCE}/include)
  target_compile_options(tfconfig_yaml PRIVATE $<$<CONFIG:Release>:-O3>)
  # A third of loading is one small recursive function with a switch. These have it inlined into
  # itself and spare it an indirect jump, which takes a sixth off the whole.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(tfconfig_yaml PRIVATE
      -fno-jump-tables -fno-bit-tests -freorder-blocks-algorithm=simple
      --param=max-inline-insns-recursive=4000 --param=min-inline-recursive-probability=0
      --param=max-inline-insns-single=1000 --param=inline-unit-growth=300)
  endif()
  set_target_properties(tfconfig_yaml PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
