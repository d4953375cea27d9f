# Finds the libraries, in the forms that Debian and conda-forge ship them.

find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()

find_package(yaml-cpp CONFIG REQUIRED)
if(TARGET yaml-cpp::yaml-cpp)
  set(YAML_TARGET yaml-cpp::yaml-cpp)
else()
  set(YAML_TARGET yaml-cpp)
endif()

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

# Loading makes and frees many small objects, which jemalloc does faster than the C library.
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
  if(protobuf_file MATCHES "[.]a$" AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TFCONFIG_STATIC_LIBC)
    add_link_options(-static-libstdc++ -static-libgcc)
  endif()
endif()
