#include "emitters/cmake_old_names.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

constexpr string_view kRenamedFunction = R"cmake(
# Hands the switch of a former option on. A cache value moves, so the last -D wins under any name.
function(_tfconfig_renamed _old _new _notice)
  set(_given "^$|^No help, ")
  get_property(_old_doc CACHE ${_old} PROPERTY HELPSTRING)
  get_property(_new_doc CACHE ${_new} PROPERTY HELPSTRING)
  set(_value "$CACHE{${_old}}")
  if(DEFINED CACHE{${_old}} AND "${_old_doc}" MATCHES "${_given}")
    message(DEPRECATION "${_notice}")
    if(NOT DEFINED CACHE{${_new}} OR NOT "${_new_doc}" MATCHES "${_given}")
      set(${_new} "${_value}" CACHE STRING "" FORCE)
    endif()
    unset(${_old} CACHE)
  elseif("${_old_doc}" MATCHES "[(]AUTO, ON or OFF[)]$")
    # The build folder is older than the new name.
    message(STATUS "${_notice}")
    if(NOT DEFINED CACHE{${_new}})
      set(${_new} "${_value}" CACHE STRING "" FORCE)
    endif()
    unset(${_old} CACHE)
  endif()
  if(DEFINED ${_old})
    message(DEPRECATION "${_notice}")
    if("${${_new}}" STREQUAL "$CACHE{${_new}}")
      set(${_new} "${${_old}}" PARENT_SCOPE)
    endif()
  endif()
  if(DEFINED TFCONFIG_SAVED_${_old} AND NOT DEFINED TFCONFIG_SAVED_${_new})
    set(TFCONFIG_SAVED_${_new} "${TFCONFIG_SAVED_${_old}}" PARENT_SCOPE)
  endif()
endfunction()

# Repeats the result under a former option, and keeps the switch there in case that name returns.
function(_tfconfig_repeat _old _new)
  set(${_old} ${${_new}} PARENT_SCOPE)
  set(_TFCONFIG_PARKED_${_old} "$CACHE{${_new}}" CACHE INTERNAL "")
endfunction()
)cmake";

constexpr string_view kRetiredFunction = R"cmake(
# Switching a retired feature on is an error. A value that an old build folder held is put aside.
function(_tfconfig_retired _name _option _message)
  set(_value "${_TFCONFIG_PARKED_${_option}}")
  set(_cure "")
  if(DEFINED ${_option})
    set(_value "${${_option}}")
    set(_cure "set ${_option} to OFF, or remove it with `cmake -U ${_option}`")
  elseif(NOT TFCONFIG_IGNORE_SAVED AND DEFINED TFCONFIG_SAVED_${_option})
    set(_value "${TFCONFIG_SAVED_${_option}}")
    set(_cure "it is set by .tf_configure.cmake: run `tfconfig reset ${_name}`")
  endif()
  string(TOUPPER "${_value}" _value)
  if(NOT _cure STREQUAL "" AND NOT _value MATCHES "^(OFF|0|NO|N|FALSE|AUTO|)$")
    set(_tfconfig_errors "${_tfconfig_errors} ${_message}\n   (${_cure})\n" PARENT_SCOPE)
  elseif(NOT _value MATCHES "^(AUTO)?$")
    message(DEPRECATION " ${_message}")
  endif()
  set(${_option} OFF PARENT_SCOPE)
endfunction()
)cmake";

constexpr char kOldMacro[] = R"cmake(if($0)
  list(APPEND TFCONFIG_DEFINES $1=1)
else()
  list(APPEND TFCONFIG_DEFINES $1=0)
endif()
)cmake";

}  // namespace

CmakeOldNames MakeCmakeOldNames(const Catalogue& catalogue) {
  CmakeOldNames parts;
  for (const Feature& feature : catalogue.features) {
    const std::string& option = feature.names.cmake;
    for (const std::string& old : OldSpellings(feature, &FeatureNames::cmake)) {
      absl::StrAppend(&parts.before_options, "_tfconfig_renamed(", old, " ", option, " ",
                      CmakeString(RenamedText(old, option)), ")\n");
      absl::StrAppend(&parts.after_results, "_tfconfig_repeat(", old, " ", option, ")\n");
    }
    for (const std::string& old : OldSpellings(feature, &FeatureNames::c_macro)) {
      absl::SubstituteAndAppend(&parts.after_results, kOldMacro, option, old);
    }
  }
  for (const Retired& retired : catalogue.retired) {
    absl::StrAppend(&parts.after_options, "_tfconfig_retired(", retired.name, " ",
                    retired.names.cmake, " ", CmakeString(RetiredText(retired)), ")\n");
  }
  parts.functions = absl::StrCat(parts.before_options.empty() ? "" : kRenamedFunction,
                                 parts.after_options.empty() ? "" : kRetiredFunction);
  return parts;
}

}  // namespace tfconfig
