// The CMake module. It reads each switch from the cache, but resolves it into a normal variable,
// so that an old build folder follows a changed default.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "emitters/cmake_old_names.h"
#include "emitters/cmake_runtime.h"
#include "emitters/emitters.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

using Kind = Condition::Kind;

constexpr char kReadSavedSwitches[] = R"cmake(
# What `tfconfig enable` and `disable` saved. The glob makes a build notice the file's arrival.
get_filename_component(_tfconfig_saved "$${CMAKE_CURRENT_LIST_DIR}/$0" ABSOLUTE)
if(NOT CMAKE_SCRIPT_MODE_FILE)
  string(REGEX REPLACE "[][*?]" "[\\0]" _tfconfig_pattern "$${_tfconfig_saved}")
  file(GLOB _tfconfig_found CONFIGURE_DEPENDS "$${_tfconfig_pattern}")
endif()
include("$${_tfconfig_saved}" OPTIONAL)
)cmake";

// The condition is simplified. AND does not bind tighter than OR in CMake, so all is bracketed.
std::string Expression(const Catalogue& catalogue, const Condition& condition) {
  const PlatformTable& table = catalogue.platforms;
  const auto operands = [&](string_view separator) {
    return absl::StrJoin(condition.operands, separator, [&](std::string* out, const Condition& c) {
      const bool is_compound = c.kind == Kind::kAnd || c.kind == Kind::kOr || c.kind == Kind::kRow;
      absl::StrAppend(out, is_compound ? "(" : "", Expression(catalogue, c),
                      is_compound ? ")" : "");
    });
  };
  switch (condition.kind) {
    case Kind::kFeature: return catalogue.features[condition.id].names.cmake;
    case Kind::kSwitchedOn:
      return absl::StrCat("_tfconfig_switch_", catalogue.features[condition.id].names.cmake,
                          " STREQUAL \"ON\"");
    case Kind::kOs:
      return absl::StrCat("_tfconfig_os STREQUAL \"", table.systems[condition.id].name, "\"");
    case Kind::kCpu:
      return absl::StrCat("_tfconfig_cpu STREQUAL \"", table.cpus[condition.id].name, "\"");
    case Kind::kRow: {
      const Platform platform = table.rows[condition.id].platform;
      return Expression(catalogue, AllOf({{Kind::kOs, platform.os}, {Kind::kCpu, platform.cpu}}));
    }
    case Kind::kNot: return absl::StrCat("NOT ", operands(""));
    case Kind::kAnd: return operands(" AND ");
    case Kind::kOr: return operands(" OR ");
    default: return condition.kind == Kind::kTrue ? "TRUE" : "FALSE";
  }
}

// An if/elseif/else chain, or just `otherwise` when there is no case.
class Cases {
 public:
  void Add(string_view expression, string_view statement) {
    absl::StrAppend(&text_, text_.empty() ? "if(" : "elseif(", expression, ")\n  ", statement,
                    "\n");
  }

  std::string Else(string_view otherwise) const {
    if (text_.empty()) return absl::StrCat(otherwise, "\n");
    return absl::StrCat(text_, "else()\n  ", otherwise, "\nendif()\n");
  }

 private:
  std::string text_;
};

std::string Detection(const std::vector<PlatformPart>& parts, string_view input,
                      string_view output) {
  Cases cases;
  for (const PlatformPart& part : parts) {
    if (part.cmake_names.empty()) continue;
    const std::string names =
        absl::StrReplaceAll(absl::StrJoin(part.cmake_names, "|"), {{".", "[.]"}});
    cases.Add(part.cmake_names.size() == 1
                  ? absl::StrCat(input, " STREQUAL \"", part.cmake_names[0], "\"")
                  : absl::StrCat(input, " MATCHES \"^(", names, ")$\""),
              absl::StrCat("set(", output, " ", part.name, ")"));
  }
  return cases.Else(absl::StrCat("set(", output, " other)"));
}

std::string Resolution(const Catalogue& catalogue, FeatureId id) {
  const Feature& feature = catalogue.features[id];
  const auto resolve = [&](string_view value, string_view reason, string_view more = "") {
    return absl::StrCat("_tfconfig_resolve(", feature.names.cmake, " ", value, " ",
                        CmakeString(reason), more, ")");
  };
  const Condition wanted = Simplified(feature.default_on.condition);
  Cases cases;
  for (const Demand& limit : LimitsOf(catalogue, id)) {
    const bool is_the_reason = wanted != Constant(false) || limit.kind == Demand::Kind::kPlatform;
    cases.Add(
        Expression(catalogue, Simplified(Broken(catalogue, limit))),
        resolve("OFF", is_the_reason ? LimitText(catalogue, limit, std::nullopt) : "off by default",
                "\n    " + CmakeString(BuildErrorText(catalogue, limit))));
  }

  const std::string on = resolve("ON", "on by default");
  if (wanted == Constant(true)) return cases.Else(on);
  if (wanted != Constant(false)) cases.Add(Expression(catalogue, wanted), on);
  return cases.Else(resolve("OFF", "off by default"));
}

}  // namespace

std::string EmitCmake(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  const CmakeOldNames old_names = MakeCmakeOldNames(catalogue);
  std::string text;
  // A second run would take the first one's results for a parent project's variables.
  if (!context.is_region) text = "# Include this file after project().\ninclude_guard()\n";
  const std::string way_to_saved =
      RelativePath(JoinPath("/", kLocalCmakeFile), JoinPath("/", ParentPath(context.path)));
  absl::StrAppend(
      &text, "cmake_policy(PUSH)\ncmake_policy(VERSION 3.16)\n", kCmakeFunctions,
      old_names.functions, absl::Substitute(kReadSavedSwitches, way_to_saved), "\n",
      Detection(catalogue.platforms.systems, "CMAKE_SYSTEM_NAME", "_tfconfig_os"), kCmakeProcessor,
      Detection(catalogue.platforms.cpus, "_tfconfig_processor", "_tfconfig_cpu"),
      "\nset(_tfconfig_options \"\")\nset(_tfconfig_errors \"\")\n", old_names.before_options);
  size_t width = 1;
  for (const Feature& feature : catalogue.features) {
    width = std::max(width, feature.name.size());
    absl::StrAppend(&text, "_tfconfig_option(", feature.name, " ", feature.names.cmake, " ",
                    feature.names.c_macro, " ",
                    CmakeString(feature.help.empty() ? feature.name : feature.help), ")\n");
  }
  absl::StrAppend(&text, "_tfconfig_park_old_options()\n", old_names.after_options);
  for (const FeatureId id : catalogue.order) {
    absl::StrAppend(&text, "\n", FeatureComment(catalogue.features[id]), Resolution(catalogue, id));
  }
  for (const Demand& rule : RulesOf(catalogue)) {
    absl::StrAppend(&text, "\nif(", Expression(catalogue, Simplified(Broken(catalogue, rule))),
                    ")\n  string(APPEND _tfconfig_errors \" \" ",
                    CmakeString(BuildErrorText(catalogue, rule)), " \"\\n\")\nendif()\n");
  }
  const std::string title =
      catalogue.project.empty() ? "Features" : "Features of " + catalogue.project;
  return absl::StrCat(text, "\n_tfconfig_finish(", CmakeString(title), " ", width, ")\n",
                      old_names.after_results, "cmake_policy(POP)\n");
}

}  // namespace tfconfig
