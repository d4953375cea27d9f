cmake_minimum_required(VERSION 3.22)
project(tfconfig VERSION 0.1.0 LANGUAGES CXX)

option(TFCONFIG_TESTS "Build the tests" OFF)
option(TFCONFIG_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF) # gnu++20 defines a macro named `linux`.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/generated.cmake)

add_library(tfconfig_warnings INTERFACE)
target_compile_options(tfconfig_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TFCONFIG_WERROR}>:-Werror>)
# GCC 12 reports overlaps in std::string's operator+ that cannot happen (GCC bug 105329).
target_compile_options(tfconfig_warnings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

# A layer is a folder. Each links only the layer below it.
function(add_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/service/http/listener[.]cc$") # See cmake/programs.cmake.
  add_library(tfconfig_${folder} STATIC ${sources})
  target_include_directories(tfconfig_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(tfconfig_${folder} PRIVATE tfconfig_warnings ${ARGN})
endfunction()

add_layer(engine ${YAML_TARGET} cadical utfcpp PUBLIC tfconfig_generated ${ABSEIL_TARGETS})
if(WIN32)
  target_link_libraries(tfconfig_engine PRIVATE shlwapi)
endif()
add_layer(emitters PUBLIC tfconfig_engine)
add_layer(service dtl PUBLIC tfconfig_emitters)

include(cmake/programs.cmake)

if(TFCONFIG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
