// The part of the CMake module that is the same for every catalogue.
#pragma once

#include "engine/base/text.h"

namespace tfconfig {

// .tf_configure.cmake sets this prefix plus an option's name.
inline constexpr string_view kSavedSwitchPrefix = "TFCONFIG_SAVED_";

// A preset sets this, so that one user's saved switches do not change a profile.
inline constexpr string_view kIgnoreSavedVariable = "TFCONFIG_IGNORE_SAVED";

inline constexpr string_view kCmakeFunctions = R"cmake(
# Declares a feature's cache entry and reads its switch: AUTO, ON or OFF. A parent project's
# variable beats a cache value other than AUTO, which beats .tf_configure.cmake.
function(_tfconfig_option _name _option _macro _help)
  get_property(_cached CACHE ${_option} PROPERTY VALUE)
  if(NOT DEFINED CACHE{${_option}})
    set(_cached "${_TFCONFIG_PARKED_${_option}}")
  endif()
  unset(_TFCONFIG_PARKED_${_option} CACHE)
  string(TOUPPER "${_cached}" _upper)
  if(_upper STREQUAL "" OR _upper STREQUAL "AUTO")
    set(_cached AUTO)
  endif()

  # A parent project may have declared the entry. It then stays the parent's.
  get_property(_type CACHE ${_option} PROPERTY TYPE)
  get_property(_doc CACHE ${_option} PROPERTY HELPSTRING)
  if("${_doc}" MATCHES "^$|^No help, |[(]AUTO, ON or OFF[)]$" OR _type STREQUAL "UNINITIALIZED")
    set(_type STRING)
    set(_doc "${_help} (AUTO, ON or OFF)")
  endif()

  # Only while there is no cache entry can a parent's variable be told from it.
  unset(${_option} CACHE)
  if(DEFINED ${_option})
    set(_value "${${_option}}")
    set(_source "the variable ${_option} of a parent project")
  elseif(NOT TFCONFIG_IGNORE_SAVED AND _cached STREQUAL "AUTO" AND DEFINED TFCONFIG_SAVED_${_option})
    set(_value "${TFCONFIG_SAVED_${_option}}")
    set(_source ".tf_configure.cmake")
  else()
    set(_value "${_cached}")
    set(_source "${_option} in the cache")
  endif()
  set(${_option} "${_cached}" CACHE ${_type} "${_doc}")
  set_property(CACHE ${_option} PROPERTY STRINGS AUTO ON OFF)

  string(TOUPPER "${_value}" _switch)
  if(_switch MATCHES "^(ON|1|YES|Y|TRUE)$")
    set(_switch ON)
  elseif(_switch MATCHES "^(OFF|0|NO|N|FALSE)$")
    set(_switch OFF)
  elseif(_switch MATCHES "^(AUTO)?$")
    set(_switch AUTO)
  else()
    message(FATAL_ERROR " ${_option} takes AUTO, ON or OFF, not '${_value}' (from ${_source})")
  endif()
  set(_tfconfig_switch_${_option} ${_switch} PARENT_SCOPE)
  set(_tfconfig_source_${_option} "${_source}" PARENT_SCOPE)
  set(_tfconfig_name_${_option} ${_name} PARENT_SCOPE)
  set(_tfconfig_macro_${_option} ${_macro} PARENT_SCOPE)
  set(_tfconfig_options ${_tfconfig_options} ${_option} PARENT_SCOPE)
endfunction()

# Sets a feature's variable: to `_default`, for the given reason, unless its switch is set. A fourth
# argument is the error to raise if it is switched on.
function(_tfconfig_resolve _option _default _reason)
  set(_value ${_tfconfig_switch_${_option}})
  if(_value STREQUAL "AUTO")
    set(_value ${_default})
  else()
    set(_reason "set by ${_tfconfig_source_${_option}}")
  endif()
  if(_value AND ARGC GREATER 3)
    set(_tfconfig_errors "${_tfconfig_errors} ${ARGV3}\n   (it is ${_reason})\n" PARENT_SCOPE)
  endif()
  set(${_option} ${_value} PARENT_SCOPE)
  set(_tfconfig_reason_${_option} "${_reason}" PARENT_SCOPE)
endfunction()

# Takes the options of features that are gone out of the cache, where if() would read AUTO as true.
# Their values are kept, in case the features come back.
function(_tfconfig_park_old_options)
  string(MD5 _module "${CMAKE_CURRENT_LIST_FILE}")
  set(_list _TFCONFIG_OPTIONS_${_module})
  set(_gone ${${_list}})
  if(_gone AND _tfconfig_options)
    list(REMOVE_ITEM _gone ${_tfconfig_options})
  endif()
  foreach(_option IN LISTS _gone)
    get_property(_doc CACHE ${_option} PROPERTY HELPSTRING)
    if("${_doc}" MATCHES "[(]AUTO, ON or OFF[)]$")
      set(_TFCONFIG_PARKED_${_option} "$CACHE{${_option}}" CACHE INTERNAL "")
      unset(${_option} CACHE)
      message(STATUS "${_option} is no longer a feature: removed from the cache")
    endif()
  endforeach()
  set(${_list} "${_tfconfig_options}" CACHE INTERNAL "")
endfunction()

# Prints the summary, sets TFCONFIG_DEFINES, and stops if there were errors.
function(_tfconfig_finish _title _width)
  message(STATUS "${_title} on ${_tfconfig_os}_${_tfconfig_cpu}:")
  string(REPEAT " " ${_width} _padding)
  set(_defines "")
  foreach(_option IN LISTS _tfconfig_options)
    string(SUBSTRING "${_tfconfig_name_${_option}}${_padding}" 0 ${_width} _name)
    string(SUBSTRING "${${_option}} " 0 3 _value)
    message(STATUS "  ${_name}  ${_value}  ${_tfconfig_reason_${_option}}")
    if(${_option})
      list(APPEND _defines ${_tfconfig_macro_${_option}}=1)
    else()
      list(APPEND _defines ${_tfconfig_macro_${_option}}=0)
    endif()
  endforeach()
  set(TFCONFIG_DEFINES "${_defines}" PARENT_SCOPE)
  if(NOT _tfconfig_errors STREQUAL "")
    message(FATAL_ERROR "${_tfconfig_errors}`tfconfig enable` and `disable` find switches that hold.")
  endif()
endfunction()
)cmake";

// Sets _tfconfig_processor. Needs _tfconfig_os.
inline constexpr string_view kCmakeProcessor = R"cmake(
# Toolchains for Android, Apple and Visual Studio name the CPU in variables of their own.
if(_tfconfig_os STREQUAL "android" AND ANDROID_ABI)
  set(_tfconfig_processor "${ANDROID_ABI}")
elseif(_tfconfig_os STREQUAL "android" AND CMAKE_ANDROID_ARCH_ABI)
  set(_tfconfig_processor "${CMAKE_ANDROID_ARCH_ABI}")
elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(_tfconfig_processor "${CMAKE_OSX_ARCHITECTURES}")
elseif(CMAKE_VS_PLATFORM_NAME)
  set(_tfconfig_processor "${CMAKE_VS_PLATFORM_NAME}")
else()
  set(_tfconfig_processor "${CMAKE_SYSTEM_PROCESSOR}")
endif()
string(TOLOWER "${_tfconfig_processor}" _tfconfig_processor)
)cmake";

}  // namespace tfconfig
