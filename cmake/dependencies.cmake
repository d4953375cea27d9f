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

# For libraries that ship no CMake package.
function(import_headers name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} utf8cpp REQUIRED)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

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

# Sets NAME_source to the system's source package, unpacked. `otherwise` says what a failure costs.
function(fetch_source name otherwise)
  set(folder ${PROJECT_BINARY_DIR}/${name}-source)
  if(NOT EXISTS ${folder})
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/fetch-source ${name} ${folder}
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE cause)
    if(failed)
      message(WARNING "${name}'s source could not be fetched, so the installed library is linked. "
        "${otherwise} -DTFCONFIG_STATIC=OFF chooses it without trying.\n${cause}")
      return()
    endif()
  endif()
  set(${name}_source ${folder} PARENT_SCOPE)
endfunction()

# yaml-cpp makes several calls between its files for each byte that it reads. Compiled as one file,
# it has them inlined.
if(TFCONFIG_STATIC AND EXISTS /etc/debian_version AND yaml-cpp_DIR MATCHES "^/usr/lib/")
  fetch_source(yaml-cpp "Large catalogues then load more slowly.")
endif()
if(yaml-cpp_source)
  file(GLOB yaml_sources ${yaml-cpp_source}/src/*.cpp)
  list(FILTER yaml_sources EXCLUDE REGEX "/(convert|emit[a-z]*|memory|node[a-z_]*|parse)[.]cpp$")
  set(YAML_TARGET tfconfig_yaml)
  add_library(tfconfig_yaml STATIC ${yaml_sources})
  target_include_directories(tfconfig_yaml SYSTEM PUBLIC ${yaml-cpp_source}/include)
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

find_package(httplib CONFIG QUIET)
# Debian builds it only as a shared library that needs OpenSSL, zlib and brotli.
if(NOT httplib_FOUND AND TFCONFIG_STATIC)
  fetch_source(cpp-httplib "That works, but cannot be packaged.")
endif()
if(cpp-httplib_source)
  add_library(httplib::httplib INTERFACE IMPORTED)
  target_include_directories(httplib::httplib INTERFACE ${cpp-httplib_source})
elseif(NOT httplib_FOUND)
  # The header of a shared one must see the macros that it was built with.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cpp_httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::cpp_httplib)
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
