# Headers take most of the time to compile, so each is parsed as few times as can be.
#
# -DTFCONFIG_BATCHES=OFF compiles each file alone, which editors need.

set(COMMON_HEADERS
  <algorithm> <chrono> <deque> <functional> <map> <memory> <optional> <set> <span> <string> <vector>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <absl/status/statusor.h>
  <absl/strings/str_cat.h> <absl/strings/str_join.h> <absl/strings/str_split.h>)

# Compiles the sources of each folder as one file, which makes their private names share a scope.
# Further arguments are headers to precompile, which pays only for a target with many folders.
function(compile_in_batches target)
  if(NOT TFCONFIG_BATCHES)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # The system's headers bring macros that would rename things in the files after them.
  list(FILTER sources EXCLUDE REGEX "/(windows[_a-z]*|listener)[.]cc$")
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    string(REGEX MATCH "^(emitters/|engine/(syntax|builds|lint)/[^/]+/|[^/]+/([^/]+/)?)" folder
      "${path}")
    string(MAKE_C_IDENTIFIER "${folder}" batch)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
  endforeach()
  if(ARGN)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()
