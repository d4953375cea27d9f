# Finds the libraries, in the forms that Debian and conda-forge ship them.

find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()

set(ABSEIL_TARGETS
  absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::statusor absl::str_format
  absl::strings)
if(TARGET yaml-cpp::yaml-cpp)
  set(YAML_TARGET yaml-cpp::yaml-cpp)
else()
  set(YAML_TARGET yaml-cpp)
endif()

# For libraries that ship no CMake package, or none with their headers alone.
function(import_headers name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} utf8cpp REQUIRED)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

import_headers(beast boost/beast.hpp)
target_compile_definitions(beast INTERFACE BOOST_ASIO_NO_DEPRECATED)
if(WIN32)
  target_link_libraries(beast INTERFACE ws2_32 mswsock)
endif()
import_headers(utfcpp utf8.h)
import_headers(cadical cadical.hpp)
find_library(cadical_LIBRARY cadical REQUIRED)
target_link_libraries(cadical INTERFACE ${cadical_LIBRARY})

find_package(re2 CONFIG QUIET)
if(NOT re2_FOUND)
  find_library(re2_LIBRARY re2 REQUIRED)
  find_path(re2_INCLUDE_DIR re2/re2.h REQUIRED)
  add_library(re2::re2 UNKNOWN IMPORTED)
  set_target_properties(re2::re2 PROPERTIES
    IMPORTED_LOCATION ${re2_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${re2_INCLUDE_DIR})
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

# Loading makes and frees many small objects, which jemalloc does faster than the C library.
add_library(tfconfig_allocator INTERFACE IMPORTED)
find_library(jemalloc_LIBRARY libjemalloc_pic.a)
if(TFCONFIG_STATIC AND jemalloc_LIBRARY AND NOT TFCONFIG_SANITIZERS)
  target_link_libraries(tfconfig_allocator INTERFACE ${jemalloc_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
endif()

# Debian's CMake packages name shared objects, although archives lie beside them.
function(prefer_archive target)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY" OR type STREQUAL "EXECUTABLE")
    return()
  endif()
  get_target_property(location ${target} LOCATION)
  string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${location}")
  if(NOT EXISTS "${archive}")
    return()
  endif()
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${archive}")
  foreach(configuration NONE RELEASE)
    set_target_properties(${target} PROPERTIES IMPORTED_LOCATION_${configuration} "${archive}")
  endforeach()
endfunction()

if(TFCONFIG_STATIC)
  get_directory_property(imported IMPORTED_TARGETS)
  foreach(target IN LISTS imported)
    prefer_archive(${target})
  endforeach()
  # Beside shared C++ libraries, a second copy of the C++ runtime would not be safe.
  get_target_property(protobuf_file protobuf::libprotobuf LOCATION)
  if(protobuf_file MATCHES "[.]a$" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_link_options(-static-libstdc++ -static-libgcc)
  endif()
endif()
