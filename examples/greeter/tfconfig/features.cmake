# Generated with tfconfig 0.2.0 from tfconfig.yaml as tfconfig/features.cmake. Do not edit.

# Include this file after project().
include_guard()
cmake_policy(PUSH)
cmake_policy(VERSION 3.16)

# The functions from here to the table of features are the same in every project.
#
# An option's cache entry holds its result. Beside it, _TFCONFIG_REQUEST_<option> holds what the user
# asked for, and _TFCONFIG_RESULT_<option> what was last written, so that a change can be seen.

macro(_tfconfig_begin _way_to_saved)
  foreach(_tfconfig_list options entries errors)
    set(_tfconfig_${_tfconfig_list} "")
  endforeach()
  set(_tfconfig_own_help "[(](ON, OFF or AUTO|AUTO, ON or OFF)[)]$")
  string(MD5 _tfconfig_module "${CMAKE_CURRENT_LIST_FILE}")
  set(_tfconfig_earlier_entries "")
  if(DEFINED CACHE{_TFCONFIG_OPTIONS_${_tfconfig_module}})
    set(_tfconfig_earlier_entries "$CACHE{_TFCONFIG_OPTIONS_${_tfconfig_module}}")
  endif()

  # What `tfconfig enable` and `disable` saved. The glob makes a build notice the file's arrival.
  get_filename_component(_tfconfig_saved "${CMAKE_CURRENT_LIST_DIR}/${_way_to_saved}" ABSOLUTE)
  if(NOT CMAKE_SCRIPT_MODE_FILE)
    string(REGEX REPLACE "[][*?]" "[\\0]" _tfconfig_pattern "${_tfconfig_saved}")
    file(GLOB _tfconfig_found CONFIGURE_DEPENDS "${_tfconfig_pattern}")
  endif()
  include("${_tfconfig_saved}" OPTIONAL)

  get_filename_component(_tfconfig_root "${_tfconfig_saved}" DIRECTORY)
  set(_tfconfig_status VERBOSE)
  set(_tfconfig_notice VERBOSE)
  if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR OR _tfconfig_root STREQUAL CMAKE_SOURCE_DIR)
    set(_tfconfig_status STATUS)
    set(_tfconfig_notice DEPRECATION)
  endif()
endmacro()

# The processor that the compiler builds for: "unknown" if it is none of these, and empty if there is
# no compiler to ask. CMAKE_SYSTEM_PROCESSOR misses -m32, --target and a cross compiler given by name.
function(_tfconfig_ask_compiler _result)
  set(${_result} "" PARENT_SCOPE)
  if(CMAKE_CXX_COMPILER_LOADED)
    set(_source "${CMAKE_BINARY_DIR}/CMakeFiles/tfconfig/cpu.cc")
  elseif(CMAKE_C_COMPILER_LOADED)
    set(_source "${CMAKE_BINARY_DIR}/CMakeFiles/tfconfig/cpu.c")
  else()
    return()
  endif()
  set(_text "#if 0\n")
  foreach(_row "arm64:__aarch64__ || _M_ARM64 || _M_ARM64EC" "x86_64:__x86_64__ || _M_X64"
      "x86:__i386__ || _M_IX86" "arm:__arm__ || _M_ARM" "ppc64le:__powerpc64__ && __LITTLE_ENDIAN__"
      "s390x:__s390x__" "riscv64:__riscv && __LP64__" "wasm32:__wasm32__" "wasm64:__wasm64__")
    string(REGEX REPLACE "_[_A-Za-z0-9]+( |$)" "defined(\\0)" _test "${_row}")
    string(REGEX REPLACE "^([^:]+):(.*)" "#elif \\2\n#error tfconfig_cpu=\\1\n" _test "${_test}")
    string(APPEND _text "${_test}")
  endforeach()
  string(APPEND _text "#else\n#error tfconfig_cpu=unknown\n#endif\n")
  file(WRITE "${_source}" "${_text}")
  get_directory_property(_flags COMPILE_OPTIONS)
  string(REGEX REPLACE "[$]<[$]<COMPILE_LANGUAGE:C(XX)?(,[A-Z]+)*>:([^$>]*)>" "\\3" _flags "${_flags}")
  list(FILTER _flags INCLUDE REGEX "^(-m32|-m64|--target=.*)$")
  if(CMAKE_BUILD_TYPE)
    set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
  endif()
  try_compile(_TFCONFIG_COMPILED "${CMAKE_BINARY_DIR}/CMakeFiles/tfconfig" "${_source}"
    COMPILE_DEFINITIONS ${_flags} OUTPUT_VARIABLE _log)
  unset(_TFCONFIG_COMPILED CACHE)
  if(_log MATCHES "tfconfig_cpu=([a-z0-9_]+)")
    set(${_result} ${CMAKE_MATCH_1} PARENT_SCOPE)
  endif()
endfunction()

# The further arguments are NAME=REGEX. Gives the first name whose regex matches, or else "other".
function(_tfconfig_look_up _result _text)
  set(${_result} other PARENT_SCOPE)
  foreach(_row IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.*)" _row "${_row}")
    set(_name ${CMAKE_MATCH_1})
    if(_text MATCHES "^(${CMAKE_MATCH_2})$")
      set(${_result} ${_name} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Sets _tfconfig_on_<name> for each OS and CPU. USES says which of the two the conditions name.
function(_tfconfig_platform)
  cmake_parse_arguments(PARSE_ARGV 0 "" "" "" "USES;SYSTEMS;CPUS")
  if(_USES AND NOT DEFINED CMAKE_SYSTEM_NAME AND NOT CMAKE_SCRIPT_MODE_FILE)
    message(FATAL_ERROR " Include this file after project(): until then the platform is not known.")
  endif()
  foreach(_variable CMAKE_SYSTEM_NAME CMAKE_SYSTEM_PROCESSOR)
    string(APPEND ${_variable} "")
  endforeach()
  set(_may_be_wrong FALSE)
  _tfconfig_look_up(_os "${CMAKE_SYSTEM_NAME}" ${_SYSTEMS})
  if(_os STREQUAL "android" AND ANDROID_ABI)
    set(_processor "${ANDROID_ABI}")
  elseif(_os STREQUAL "android" AND CMAKE_ANDROID_ARCH_ABI)
    set(_processor "${CMAKE_ANDROID_ARCH_ABI}")
  elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(_processor "${CMAKE_OSX_ARCHITECTURES}")
  elseif(CMAKE_VS_PLATFORM_NAME)
    set(_processor "${CMAKE_VS_PLATFORM_NAME}")
  else()
    set(_processor "${CMAKE_SYSTEM_PROCESSOR}")
    set(_may_be_wrong TRUE)
  endif()
  string(TOLOWER "${_processor}" _processor)
  _tfconfig_look_up(_cpu "${_processor}" ${_CPUS})
  # A CPU that the catalogue has added can be finer than what the compiler tells.
  if(_may_be_wrong AND _cpu MATCHES "^(x86_64|arm64|arm|x86|ppc64le|s390x|riscv64|other)$"
      AND ("cpu" IN_LIST _USES OR _tfconfig_status STREQUAL "STATUS"))
    _tfconfig_ask_compiler(_processor)
    if(_processor)
      _tfconfig_look_up(_cpu ${_processor} ${_CPUS})
    endif()
  endif()
  foreach(_row IN LISTS _SYSTEMS _CPUS)
    string(REGEX REPLACE "=.*" "" _name "${_row}")
    set(_tfconfig_on_${_name} FALSE PARENT_SCOPE)
  endforeach()
  set(_tfconfig_on_${_os} TRUE PARENT_SCOPE)
  set(_tfconfig_on_${_cpu} TRUE PARENT_SCOPE)
  set(_tfconfig_platform ${_os}_${_cpu} PARENT_SCOPE)
endfunction()

# ON, OFF or AUTO for a value, and empty if it is none of them.
function(_tfconfig_switch _result _value)
  string(TOUPPER "${_value}" _value)
  if(_value MATCHES "^(ON|1|YES|Y|TRUE)$")
    set(_value ON)
  elseif(_value MATCHES "^(OFF|0|NO|N|FALSE|IGNORE|NOTFOUND|.*-NOTFOUND|)$")
    set(_value OFF)
  elseif(NOT _value STREQUAL "AUTO")
    set(_value "")
  endif()
  set(${_result} "${_value}" PARENT_SCOPE)
endfunction()

# Whether a normal variable of this name hides the cache, as one that a parent project set does.
function(_tfconfig_is_hidden _result _option)
  set(${_result} FALSE PARENT_SCOPE)
  if(DEFINED CACHE{${_option}})
    set(_value "$CACHE{${_option}}")
    set_property(CACHE ${_option} PROPERTY VALUE "<from the cache>")
    if(NOT "${${_option}}" STREQUAL "<from the cache>")
      set(${_result} TRUE PARENT_SCOPE)
    endif()
    set_property(CACHE ${_option} PROPERTY VALUE "${_value}")
  elseif(DEFINED ${_option})
    set(${_result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Whether other code, such as a parent project, declared the entry: in this run, or before this
# subproject came into the build folder.
function(_tfconfig_is_declared_above _result _option)
  set(_stored "")
  if(EXISTS "${CMAKE_BINARY_DIR}/CMakeCache.txt")
    file(READ "${CMAKE_BINARY_DIR}/CMakeCache.txt" _stored)
    string(REPLACE "\n//" "" _stored "${_stored}")
  endif()
  string(FIND "${_stored}" "_BINARY_DIR:STATIC=${CMAKE_CURRENT_BINARY_DIR}\n" _known_at)
  set(${_result} FALSE PARENT_SCOPE)
  if(NOT _stored MATCHES "\n${_option}:" OR _stored MATCHES "OFF or AUTO[)]\n${_option}:"
      OR (_known_at EQUAL -1 AND _tfconfig_status STREQUAL "VERBOSE"
        AND NOT DEFINED CACHE{_TFCONFIG_RESULT_${_option}}))
    set(${_result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Sets _request to what one cache entry asks for, and _is_new if that has changed since the last run.
function(_tfconfig_read_entry _option _default)
  set(_request AUTO)
  set(_is_new FALSE)
  if(DEFINED CACHE{_TFCONFIG_REQUEST_${_option}})
    set(_request "$CACHE{_TFCONFIG_REQUEST_${_option}}")
  elseif(DEFINED CACHE{_TFCONFIG_PARKED_${_option}})
    set(_request "$CACHE{_TFCONFIG_PARKED_${_option}}")
  endif()
  if(NOT DEFINED CACHE{${_option}})
    if(DEFINED CACHE{_TFCONFIG_RESULT_${_option}})
      set(_request AUTO)  # It was removed with -U.
    endif()
  else()
    set(_value "$CACHE{${_option}}")
    get_property(_help CACHE ${_option} PROPERTY HELPSTRING)
    set(_is_shared FALSE)
    if("${_help}" MATCHES "^No help, ")
      set(_is_new TRUE)  # -D and presets replace the help, even if the value stays the same.
    elseif(NOT "${_help}" MATCHES "${_tfconfig_own_help}")
      _tfconfig_is_declared_above(_is_shared ${_option})
    endif()
    if(_is_shared)
      set(_TFCONFIG_SHARED_${_option} ON CACHE INTERNAL "")
      set(_is_new TRUE)
    elseif(DEFINED CACHE{_TFCONFIG_RESULT_${_option}} AND NOT "${_help}" MATCHES "ON or OFF[)]$")
      if(NOT _value STREQUAL "$CACHE{_TFCONFIG_RESULT_${_option}}")
        set(_is_new TRUE)
      endif()
    elseif(NOT DEFINED CACHE{_TFCONFIG_REQUEST_${_option}} OR DEFINED CACHE{_TFCONFIG_RESULT_${_option}})
      # tfconfig 0.1 kept the request itself here. An earlier option() left its default, or a request.
      _tfconfig_switch(_switch "${_value}")
      if(_option IN_LIST _tfconfig_earlier_entries OR "${_help}" MATCHES "${_tfconfig_own_help}"
          OR NOT _switch STREQUAL _default)
        set(_request "${_value}")
      endif()
    endif()
    if(_is_new)
      set(_request "${_value}")
    endif()
  endif()
  set(_request "${_request}" PARENT_SCOPE)
  set(_is_new ${_is_new} PARENT_SCOPE)
endfunction()

# Declares a feature and reads its switch. A parent project's variable beats a request in the cache,
# which beats .tf_configure.cmake. `_names` is the option and its former names. The default follows.
function(_tfconfig_feature _name _names _help)
  list(GET _names 0 _option)
  set(_wanted "${ARGN}")
  set(_default OFF)
  if(${_wanted})
    set(_default ON)
  endif()
  set(_is_decided FALSE)
  set(_from_parent "")
  set(_saved "")
  get_property(_option_help CACHE ${_option} PROPERTY HELPSTRING)
  foreach(_entry IN LISTS _names)
    _tfconfig_read_entry(${_entry} ${_default})
    _tfconfig_is_hidden(_is_hidden ${_entry})
    if(DEFINED _tfconfig_is_resolved_${_entry})
      set(_is_hidden TRUE)  # By the catalogue of a parent project.
    endif()
    # A former name counts if it has just been set, or if the build folder is older than the new one.
    if(_entry STREQUAL _option OR (NOT _is_decided AND (_is_new OR (DEFINED CACHE{${_entry}}
        AND NOT DEFINED CACHE{${_option}} AND NOT DEFINED CACHE{_TFCONFIG_RESULT_${_option}}))))
      set(_asked "${_request}")
      set(_is_decided ${_is_new})
    elseif(NOT _is_decided AND DEFINED CACHE{_TFCONFIG_RESULT_${_entry}} AND NOT DEFINED CACHE{${_entry}}
        AND "${_option_help}" MATCHES "OFF or AUTO[)]$")
      set(_asked AUTO)  # The former name was removed with -U.
    endif()
    set(_tfconfig_is_hidden_${_entry} ${_is_hidden} PARENT_SCOPE)
    if(_is_hidden AND _from_parent STREQUAL "")
      set(_from_parent ${_entry})
    endif()
    if(DEFINED TFCONFIG_SAVED_${_entry} AND _saved STREQUAL "" AND NOT TFCONFIG_IGNORE_SAVED)
      set(_saved "${TFCONFIG_SAVED_${_entry}}")
    endif()
    if(NOT _entry STREQUAL _option AND (_is_new OR _is_hidden OR _TFCONFIG_SHARED_${_entry}))
      message(${_tfconfig_notice} "${_entry} is now called ${_option}")
    endif()
  endforeach()

  _tfconfig_switch(_request "${_asked}")
  set(_value "${_asked}")
  set(_source "${_option} in the cache")
  if(_TFCONFIG_SHARED_${_option})
    string(APPEND _source ", which other code declares too")
  endif()
  if(NOT _request STREQUAL "" AND NOT _from_parent STREQUAL "")
    set(_value "${${_from_parent}}")
    set(_source "the variable ${_from_parent}, from a parent project or earlier code")
  elseif(_request STREQUAL "AUTO" AND NOT _saved STREQUAL "")
    set(_value "${_saved}")
    set(_source ".tf_configure.cmake")
  endif()
  _tfconfig_switch(_switch "${_value}")
  if(_switch STREQUAL "")
    message(FATAL_ERROR " ${_option} takes AUTO, ON or OFF, not '${_value}' (from ${_source})")
  endif()
  foreach(_field name names help wanted request switch source)
    set(_tfconfig_${_field}_${_option} "${_${_field}}" PARENT_SCOPE)
  endforeach()
  set(_tfconfig_options ${_tfconfig_options} ${_option} PARENT_SCOPE)
  set(_tfconfig_entries ${_tfconfig_entries} ${_names} PARENT_SCOPE)
  string(COMPARE EQUAL ${_switch} ON _is_on)
  set(_tfconfig_asked_${_option} ${_is_on} PARENT_SCOPE)
  unset(_tfconfig_limit_${_option} PARENT_SCOPE)
endfunction()

# If the condition that follows holds, the feature is off for that reason, or else an error.
function(_tfconfig_limit _option _reason _error)
  if(NOT DEFINED _tfconfig_limit_${_option} AND (${ARGN}))
    set(_tfconfig_limit_${_option} "${_reason}" PARENT_SCOPE)
    if(_tfconfig_asked_${_option})
      set(_tfconfig_errors
        "${_tfconfig_errors} ${_error}\n   (it is set by ${_tfconfig_source_${_option}})\n" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Puts a result into the cache. Like option(), it leaves the entry to whoever came first: a parent's
# variable may last only for this folder, and a sibling's catalogue may have the same option.
function(_tfconfig_store _option _entry _value)
  get_property(_is_taken GLOBAL PROPERTY _tfconfig_has_stored_${_entry})
  _tfconfig_switch(_stored "${_value}")
  if(DEFINED CACHE{${_entry}})
    _tfconfig_switch(_stored "$CACHE{${_entry}}")
  endif()
  if(_is_taken OR (_tfconfig_is_hidden_${_entry} AND NOT _stored STREQUAL "AUTO"))
    return()
  endif()
  set_property(GLOBAL PROPERTY _tfconfig_has_stored_${_entry} TRUE)
  set(_help "${_tfconfig_help_${_option}} (ON, OFF or AUTO)")
  if(_TFCONFIG_SHARED_${_entry} AND DEFINED CACHE{${_entry}})
    get_property(_their_help CACHE ${_entry} PROPERTY HELPSTRING)
    if(NOT "${_their_help}" MATCHES "^No help, ")
      set(_help "${_their_help}")
    endif()
  endif()
  set(${_entry} ${_value} CACHE BOOL "${_help}" FORCE)
  set_property(CACHE ${_entry} PROPERTY STRINGS)
  set(_TFCONFIG_RESULT_${_entry} ${_value} CACHE INTERNAL "")
  set(_TFCONFIG_REQUEST_${_entry} ${_tfconfig_request_${_option}} CACHE INTERNAL "")
  unset(_TFCONFIG_PARKED_${_entry} CACHE)
  if(NOT _entry STREQUAL _option)
    mark_as_advanced(${_entry})
  endif()
endfunction()

# Works the feature out, and gives each of its names the result.
function(_tfconfig_resolve _option)
  set(_value ${_tfconfig_switch_${_option}})
  set(_reason "set by ${_tfconfig_source_${_option}}")
  if(_value STREQUAL "AUTO")
    set(_value OFF)
    set(_reason "off by default")
    if(DEFINED _tfconfig_limit_${_option})
      set(_reason "${_tfconfig_limit_${_option}}")
    elseif(${_tfconfig_wanted_${_option}})
      set(_value ON)
      set(_reason "on by default")
    endif()
  endif()
  set(_tfconfig_reason_${_option} "${_reason}" PARENT_SCOPE)
  foreach(_entry IN LISTS _tfconfig_names_${_option})
    _tfconfig_store(${_option} ${_entry} ${_value})
    set(_tfconfig_is_resolved_${_entry} TRUE PARENT_SCOPE)
    # A needless variable would hide a later set(... CACHE ... FORCE).
    if(NOT "${${_entry}}" STREQUAL _value)
      set(${_entry} ${_value} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Takes the options of features that are gone out of the cache, so that a leftover if() finds them
# off. Their requests stay, in case the features come back.
function(_tfconfig_drop_old_entries)
  foreach(_option IN LISTS _tfconfig_earlier_entries)
    if(_option IN_LIST _tfconfig_entries)
      continue()
    endif()
    get_property(_help CACHE ${_option} PROPERTY HELPSTRING)
    if(DEFINED CACHE{${_option}} AND "${_help}" MATCHES "${_tfconfig_own_help}")
      _tfconfig_read_entry(${_option} OFF)
      set(_TFCONFIG_REQUEST_${_option} "${_request}" CACHE INTERNAL "")
      unset(${_option} CACHE)
      message(${_tfconfig_status} "${_option} is no longer a feature: removed from the cache")
    else()
      unset(_TFCONFIG_REQUEST_${_option} CACHE)
    endif()
    unset(_TFCONFIG_RESULT_${_option} CACHE)
  endforeach()
  set(_TFCONFIG_OPTIONS_${_tfconfig_module} "${_tfconfig_entries}" CACHE INTERNAL "")
endfunction()

# Switching a retired feature on is an error. A request that an old build folder holds only warns.
function(_tfconfig_retired _name _option _message)
  set(_cure "")
  if(DEFINED ${_option})
    set(_value "${${_option}}")
    set(_cure "set ${_option} to OFF, or remove it with `cmake -U ${_option}`")
  elseif(NOT TFCONFIG_IGNORE_SAVED AND DEFINED TFCONFIG_SAVED_${_option})
    set(_value "${TFCONFIG_SAVED_${_option}}")
    set(_cure "it is set by .tf_configure.cmake: run `tfconfig reset ${_name}`")
  else()
    _tfconfig_read_entry(${_option} OFF)
    set(_value "${_request}")
  endif()
  _tfconfig_switch(_switch "${_value}")
  if(NOT _cure STREQUAL "" AND NOT _switch MATCHES "^(OFF|AUTO)$")
    set(_tfconfig_errors "${_tfconfig_errors} ${_message}\n   (${_cure})\n" PARENT_SCOPE)
  elseif(NOT _switch STREQUAL "AUTO")
    message(${_tfconfig_notice} " ${_message}")
  else()
    unset(${_option} CACHE)
  endif()
  set(${_option} OFF PARENT_SCOPE)
endfunction()

# It is an error if the condition that follows holds.
function(_tfconfig_rule _error)
  if(${ARGN})
    set(_tfconfig_errors "${_tfconfig_errors} ${_error}\n" PARENT_SCOPE)
  endif()
endfunction()

function(_tfconfig_note_use _variable _access)
  if(_access STREQUAL "READ_ACCESS" AND DEFINED _tfconfig_module)
    set_property(GLOBAL PROPERTY _tfconfig_uses_macros_${_tfconfig_module} TRUE)
  endif()
endfunction()

# Runs when the folder ends. Code that has changed an option since then has not changed its C macro.
function(_tfconfig_check_macros)
  get_directory_property(_records _tfconfig_macros)
  foreach(_record IN LISTS _records)
    string(REGEX MATCH "^([^ ]+) ([^ ]+) (.*=([01]))" _record "${_record}")
    get_property(_is_used GLOBAL PROPERTY _tfconfig_uses_macros_${CMAKE_MATCH_1})
    if(_is_used AND DEFINED _tfconfig_is_resolved_${CMAKE_MATCH_2} AND
        ((${CMAKE_MATCH_2} AND NOT CMAKE_MATCH_4) OR (CMAKE_MATCH_4 AND NOT ${CMAKE_MATCH_2})))
      message(FATAL_ERROR " ${CMAKE_MATCH_2} was changed after its catalogue was included, but"
        " TFCONFIG_DEFINES has ${CMAKE_MATCH_3}.\n Set it before the include().")
    endif()
  endforeach()
endfunction()

# Prints the summary, and stops if there were errors. The further arguments are OPTION=C_MACRO.
function(_tfconfig_finish _title _width)
  message(${_tfconfig_status} "${_title} on ${_tfconfig_platform}:")
  string(REPEAT " " ${_width} _padding)
  foreach(_option IN LISTS _tfconfig_options)
    string(SUBSTRING "${_tfconfig_name_${_option}}${_padding}" 0 ${_width} _name)
    string(SUBSTRING "${${_option}} " 0 3 _value)
    message(${_tfconfig_status} "  ${_name}  ${_value}  ${_tfconfig_reason_${_option}}")
  endforeach()
  set(_defines "")
  foreach(_pair IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.*)" _pair "${_pair}")
    set(_define ${CMAKE_MATCH_2}=0)
    if(${CMAKE_MATCH_1})
      set(_define ${CMAKE_MATCH_2}=1)
    endif()
    list(APPEND _defines ${_define})
    set_property(DIRECTORY APPEND PROPERTY _tfconfig_macros "${_tfconfig_module} ${CMAKE_MATCH_1} ${_define}")
  endforeach()
  set(TFCONFIG_DEFINES "${_defines}" PARENT_SCOPE)
  if(_defines AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.19 AND NOT CMAKE_SCRIPT_MODE_FILE)
    variable_watch(TFCONFIG_DEFINES _tfconfig_note_use)
    cmake_language(DEFER CALL _tfconfig_check_macros)
  endif()
  if(NOT _tfconfig_errors STREQUAL "")
    message(FATAL_ERROR "${_tfconfig_errors}`tfconfig enable` and `disable` find switches that hold.")
  endif()
endfunction()

# The table of features.
_tfconfig_begin(../.tf_configure.cmake)
_tfconfig_platform(USES os
  SYSTEMS
    "linux=Linux"
    "windows=Windows"
    "macos=Darwin"
    "android=Android"
    "ios=iOS"
    "freebsd=FreeBSD"
  CPUS
    "x86_64=x86_64|amd64|x64"
    "arm64=arm64|aarch64|arm64-v8a"
    "arm=arm|armv6l|armv7|armv7-a|armv7l|armv8l|armhf|armeabi|armeabi-v7a"
    "x86=x86|i386|i486|i586|i686|win32"
    "ppc64le=ppc64le|ppc64el|powerpc64le"
    "s390x=s390x"
    "riscv64=riscv64")

_tfconfig_feature(unicode "GREETER_ENABLE_UNICODE" "Characters beyond ASCII" FALSE)
_tfconfig_feature(frame "GREETER_ENABLE_FRAME" "A frame around the greeting" FALSE)
_tfconfig_feature(shout "GREETER_ENABLE_SHOUT" "Capital letters" FALSE)
_tfconfig_feature(polite "GREETER_ENABLE_POLITE" "A closing courtesy" TRUE)
_tfconfig_drop_old_entries()

_tfconfig_limit(GREETER_ENABLE_UNICODE "not available on windows"
  "unicode cannot be enabled: unicode is not available on windows"
  _tfconfig_on_windows)
_tfconfig_resolve(GREETER_ENABLE_UNICODE)
_tfconfig_limit(GREETER_ENABLE_FRAME "off by default"
  "frame cannot be enabled: frame requires unicode"
  NOT GREETER_ENABLE_UNICODE)
_tfconfig_resolve(GREETER_ENABLE_FRAME)
_tfconfig_limit(GREETER_ENABLE_SHOUT "off by default"
  "shout cannot be enabled: shout conflicts with polite"
  _tfconfig_asked_GREETER_ENABLE_POLITE)
_tfconfig_resolve(GREETER_ENABLE_SHOUT)
_tfconfig_limit(GREETER_ENABLE_POLITE "conflicts with shout"
  "polite cannot be enabled: polite conflicts with shout"
  _tfconfig_asked_GREETER_ENABLE_SHOUT OR GREETER_ENABLE_SHOUT)
_tfconfig_resolve(GREETER_ENABLE_POLITE)

_tfconfig_finish("Features of greeter" 7
  GREETER_ENABLE_UNICODE=GREETER_ENABLE_UNICODE
  GREETER_ENABLE_FRAME=GREETER_ENABLE_FRAME
  GREETER_ENABLE_SHOUT=GREETER_ENABLE_SHOUT
  GREETER_ENABLE_POLITE=GREETER_ENABLE_POLITE)
cmake_policy(POP)
