# Finds the libraries, in the forms that Debian and conda-forge ship them.

find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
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

find_package(Threads REQUIRED)
find_package(httplib CONFIG QUIET)
set(httplib_folder ${PROJECT_BINARY_DIR}/httplib)
if(NOT httplib_FOUND AND TFCONFIG_STATIC AND NOT EXISTS ${httplib_folder}/httplib.h)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/fetch-httplib ${httplib_folder}
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE cause)
  if(failed)
    message(WARNING "cpp-httplib's source could not be fetched, so its shared library is linked. "
      "That works, but cannot be packaged. -DTFCONFIG_STATIC=OFF chooses it without trying.\n${cause}")
  endif()
endif()
if(NOT httplib_FOUND AND TFCONFIG_STATIC AND EXISTS ${httplib_folder}/httplib.h)
  add_library(httplib::httplib INTERFACE IMPORTED)
  target_include_directories(httplib::httplib INTERFACE ${httplib_folder})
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
