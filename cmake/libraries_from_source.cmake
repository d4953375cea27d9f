# Compiles the libraries with the program, for a system that has no packages of them.
#
# TFCONFIG_LIBRARY_SOURCES has a folder for each, and in include/ those that are headers alone.

set(sources ${TFCONFIG_LIBRARY_SOURCES})
set(TFCONFIG_YAML_SOURCE ${sources}/yaml-cpp)
list(APPEND CMAKE_INCLUDE_PATH ${sources}/include)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # Their option() calls then yield to the variables below.
set(BUILD_TESTING OFF)
set(ABSL_PROPAGATE_CXX_STD ON)
set(RE2_BUILD_TESTING OFF)
set(protobuf_BUILD_PROTOC_BINARIES OFF)
set(protobuf_BUILD_TESTS OFF)
set(protobuf_INSTALL OFF)
set(protobuf_WITH_ZLIB OFF)
foreach(library absl protobuf re2)
  add_subdirectory(${sources}/${library} libraries/${library} EXCLUDE_FROM_ALL)
endforeach()

file(GLOB cadical_sources ${sources}/cadical/src/*.cpp)
list(FILTER cadical_sources EXCLUDE REGEX "/(c?cadical|ipasir|mobical)[.]cpp$") # Its programs.
add_library(cadical STATIC ${cadical_sources})
target_compile_definitions(cadical PRIVATE NBUILD NUNLOCKED)
target_include_directories(cadical INTERFACE ${sources}/cadical/src)

# Warnings in their code are not ours to mend.
foreach(target absl_config cadical libprotobuf re2)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(${target} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
endforeach()

import_headers(cli11 CLI/CLI.hpp)
add_library(CLI11::CLI11 ALIAS cli11)

# It runs on the machine that builds, and must be of the same release as the source.
find_program(PROTOC protoc REQUIRED)
add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${PROTOC})
